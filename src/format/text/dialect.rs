//! Works out a grid's characters and separators from its first MiB, without consuming any of it.

use anyhow::Result;

use super::profile::{Profile, two_numbers};
use super::symbol::{Alphabet, CellCharacters};
use crate::format::input::Input;
use crate::format::line_kind::{CommentKind, without_indent_or_quote};
use crate::format::notation::Separator;

/// How a grid is written, judged by its rows that have no stray character.
#[derive(Clone, Copy, Default)]
pub struct Dialect {
    /// Their measurements together: the greatest of each count, the first of each character.
    all: Profile,
    first: Option<Profile>,
    lengths_differ: bool,
    /// Under `--dead ' '` every blank is a cell, so that such output reads back exactly.
    blank_is_chosen: bool,
    /// The first line is a size line, though it could be a row.
    pub opens_with_size: bool,
}

impl Dialect {
    pub fn of(input: &mut Input, alphabet: Alphabet) -> Result<Self> {
        let mut dialect = Self { blank_is_chosen: alphabet.dead == Some(' '), ..Self::default() };
        // Whether these two kinds of line are rows depends on the other lines.
        let (mut numbers, mut lone_hash) = (None, None);
        let (mut offset, mut in_rows) = (0, false);
        while let Some(line) = input.peek_line(offset)? {
            offset += line.text.len() + 1;
            match CommentKind::of(line.text) {
                Some(comment) if in_rows && comment.opens_a_grid() => break,
                Some(_) => continue,
                None => {}
            }
            let profile = Profile::of(line.text, alphabet, dialect.characters());
            let is_blank = profile.reach == 0 && !(dialect.blank_is_chosen && profile.length > 0);
            if profile.strays > 0 || is_blank {
                // A row with a typo is refused later; only clean rows are evidence.
            } else if !in_rows
                && numbers.is_none()
                && profile.delimiter.is_none()
                && profile.cell_follows_blank
                && let Some(pair) = two_numbers(line.text)
            {
                numbers = Some((pair, profile));
                in_rows = profile.cells == 2;
            } else if is_lone_hash(line.text) {
                (lone_hash, in_rows) = (Some(profile), true);
            } else {
                dialect.add(profile);
                in_rows = true;
            }
            if line.is_cut {
                break;
            }
        }
        if let Some(profile) = lone_hash.filter(|_| !dialect.lone_hash_is_comment()) {
            dialect.add(profile);
        }
        if let Some(((a, b), profile)) = numbers {
            dialect.opens_with_size = dialect.first.is_some_and(|next| {
                let width = dialect.width_of(next);
                profile.cells != width && [a, b].contains(&(width as u64))
            });
            if !dialect.opens_with_size {
                dialect.add(profile);
            }
        }
        Ok(dialect)
    }

    fn add(&mut self, row: Profile) {
        self.lengths_differ |= self.first.get_or_insert(row).length != row.length;
        let all = &mut self.all;
        all.length = all.length.max(row.length);
        all.reach = all.reach.max(row.reach);
        all.cells = all.cells.max(row.cells);
        all.delimiters = all.delimiters.max(row.delimiters);
        all.characters.alive = all.characters.alive.or(row.characters.alive);
        all.characters.dead = all.characters.dead.or(row.characters.dead);
        all.delimiter = all.delimiter.or(row.delimiter);
        all.has_tab |= row.has_tab;
        all.has_quote |= row.has_quote;
        all.padded |= row.padded && row.cell_follows_blank;
        all.cells_touch |= row.cells_touch;
        all.cell_follows_blank |= row.cell_follows_blank;
    }

    pub fn has_rows(&self) -> bool {
        self.first.is_some()
    }

    pub fn characters(&self) -> CellCharacters {
        self.all.characters
    }

    pub fn separator(&self) -> Separator {
        let Profile { cells, characters, padded, .. } = self.all;
        let field = |delimiter| Separator::Field { delimiter, padded };
        match self.all.delimiter {
            Some(delimiter) => field(delimiter),
            // A sheet with one cell to a row has no delimiter between cells.
            None if cells <= 1 && self.all.has_tab && characters.dead.is_none() => field('\t'),
            None if cells <= 1 && self.all.has_quote => field(','),
            None if cells > 1 && characters.dead.is_some() && !self.all.cells_touch => {
                Separator::Blank
            }
            None => Separator::None,
        }
    }

    pub fn blanks_are_cells(&self) -> bool {
        self.all.characters.dead.is_none() && self.separator() == Separator::None
    }

    pub fn trailing_blanks_are_cells(&self) -> bool {
        self.blanks_are_cells()
            && (self.blank_is_chosen || !self.lengths_differ && self.all.cell_follows_blank)
    }

    /// How many cells a line of this profile would hold as a row.
    fn width_of(&self, profile: Profile) -> usize {
        match self.separator() {
            Separator::Field { .. } => profile.delimiters + 1,
            _ if self.trailing_blanks_are_cells() => profile.length,
            _ if self.blanks_are_cells() => profile.reach,
            _ => profile.cells + profile.strays,
        }
    }

    pub fn is_as_wide_as_rows(&self, profile: Profile) -> bool {
        self.width_of(profile) == self.width_of(self.all)
    }

    /// Whether a line of this many blanks is a row of dead cells.
    pub fn is_row_of_blanks(&self, length: usize) -> bool {
        length > 0
            && self.blanks_are_cells()
            && (length == self.width_of(self.all) || length == self.all.length)
    }

    /// Whether a line that starts with `#` is a comment, and not a row or a row with a typo.
    pub fn is_hash_comment(&self, text: &[u8], alphabet: Alphabet) -> bool {
        if is_lone_hash(text) {
            return self.lone_hash_is_comment();
        }
        let profile = Profile::of(text, alphabet, self.characters());
        let is_typo = self.hash_may_be_alive() && self.is_as_wide_as_rows(profile);
        profile.strays > usize::from(is_typo) && !self.is_row_with_bad_field(text, alphabet)
    }

    /// Whether a `#` comment is mostly this grid's cells, and so may be a row with several typos.
    pub fn resembles_a_row(&self, text: &[u8]) -> bool {
        let (characters, text) = (self.characters(), String::from_utf8_lossy(text));
        let own = text.chars().filter(|&character| characters.has(character)).count();
        characters.alive == Some('#') && 2 * own > text.chars().count() && !text.contains(' ')
    }

    /// Whether this is a spreadsheet's row in which one field, such as `#REF!`, is no cell.
    pub fn is_row_with_bad_field(&self, text: &[u8], alphabet: Alphabet) -> bool {
        let Separator::Field { delimiter, .. } = self.separator() else { return false };
        let fields = || text.split(|&byte| char::from(byte) == delimiter);
        let profiles = || fields().map(|field| Profile::of(field, alphabet, self.characters()));
        fields().count() == self.width_of(self.all)
            && profiles().filter(|field| field.strays > 0).count() == 1
            && profiles().any(|field| field.strays == 0 && field.cells == 1)
    }

    fn hash_may_be_alive(&self) -> bool {
        matches!(self.all.characters.alive, None | Some('#'))
    }

    fn lone_hash_is_comment(&self) -> bool {
        !self.hash_may_be_alive() && self.width_of(self.all) > 1
    }
}

fn is_lone_hash(text: &[u8]) -> bool {
    without_indent_or_quote(text).trim_ascii_end() == b"#" && text.starts_with(b"#")
}
