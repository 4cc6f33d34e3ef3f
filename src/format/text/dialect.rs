//! Works out a grid's symbols and separators from its first MiB, without consuming any of it.

use anyhow::Result;

use super::heading::PrintedHeading;
use super::map::{Alphabet, CellCharacters, Vocabulary, word_state};
use super::profile::{Profile, Spread, is_title, size_numbers};
use crate::format::input::{Input, LOOKAHEAD};
use crate::format::line_kind::{CommentKind, PAGE_BREAK, without_indent_or_quote};
use crate::format::notation::Separator;
use crate::format::{BlankLines, ReadOptions, peel};

/// At most this many lines of numbers may stand above a grid.
pub const MOST_SIZE_LINES: usize = 8;

/// More lines than this that start with a cell's word are not all titles.
const MOST_TITLE_WORDS: usize = 3;

/// How a grid is written, judged by its rows that have no stray symbol.
#[derive(Clone, Copy)]
pub struct Dialect {
    pub alphabet: Alphabet,
    /// This is there if the cells are words, and not characters.
    pub vocabulary: Option<Vocabulary>,
    /// The rows' measurements together, and those of the first.
    all: Profile,
    first: Option<Profile>,
    lengths: Spread,
    /// The length of the last line that had only blanks.
    blank_length: usize,
    rows: usize,
    /// Every blank is a cell if there is no dead character, as it is under `--dead ' '`.
    keeps_blanks: bool,
    /// So many lines of numbers above the rows give the size, though they could be rows.
    pub size_lines: usize,
    pub oddities: Oddities,
}

/// What was seen in lines that cannot be read as characters.
#[derive(Clone, Copy, Default)]
pub struct Oddities {
    pub lines: usize,
    /// Those of the lines that have no stray, but two characters for one state.
    mixed: usize,
    pub has_escape: bool,
    /// Those that start with a word which is a cell.
    words: usize,
}

impl Dialect {
    /// Cells are words if that makes rows of more lines than taking each character for a cell.
    pub fn of(input: &mut Input, options: ReadOptions, keeps_blanks: bool) -> Result<Self> {
        let (characters, vocabulary) =
            (Self::by(input, options, keeps_blanks, None)?, Vocabulary::of(options));
        if !(characters.oddities.words > 0 || vocabulary.has_long_choice()) {
            return Ok(characters);
        }
        let words = Self::by(input, options, keeps_blanks, Some(vocabulary))?;
        let is_part_of_choice =
            |alive: char| options.alive.is_some_and(|it| it.as_str().contains(alive));
        let clean_rows = if characters.all.cells == 0 {
            0
        } else {
            // Above words, a line such as `10` is a size and not a row of two cells.
            let sizes = words.size_lines.saturating_sub(characters.size_lines);
            characters.rows.saturating_sub(characters.oddities.mixed + sizes)
        };
        let is_better = match words.vocabulary.and_then(|it| it.long_symbol()) {
            None => clean_rows == 0 && characters.oddities.words > 0,
            Some(_) if vocabulary.has_long_choice() => {
                words.rows >= clean_rows
                    || characters.characters().alive.is_some_and(is_part_of_choice)
            }
            // Numbers such as 255 may stand beside a plain 0, but a word above plain rows is a title.
            Some(symbol) if symbol.as_bytes()[0].is_ascii_alphabetic() => clean_rows == 0,
            Some(_) => words.rows > clean_rows,
        };
        Ok(if is_better { words } else { characters })
    }

    fn by(
        input: &mut Input,
        options: ReadOptions,
        keeps_blanks: bool,
        vocabulary: Option<Vocabulary>,
    ) -> Result<Self> {
        let alphabet = Alphabet::of(options);
        let mut dialect = Self {
            alphabet,
            vocabulary,
            all: Profile::default(),
            first: None,
            lengths: Spread::default(),
            blank_length: 0,
            rows: 0,
            keeps_blanks: keeps_blanks
                || alphabet.dead == Some(' ')
                || options.blank_lines == Some(BlankLines::Rows),
            size_lines: 0,
            oddities: Oddities::default(),
        };
        // Whether these two kinds of line are rows depends on the other lines.
        let (mut numbers, mut lone_hash) = (Vec::new(), None);
        let (mut offset, mut in_rows, mut is_whole) = (0, false, true);
        while let Some(line) = input.peek_line(offset)? {
            let mut text = line.text;
            offset += text.len() + 1;
            is_whole = offset < LOOKAHEAD;
            let is_heading =
                |text| in_rows && (text == PAGE_BREAK || PrintedHeading::of(text).is_some());
            match CommentKind::of(text) {
                Some(comment) if in_rows && comment.opens_a_grid() || is_heading(text) => break,
                Some(_) => continue,
                None if line.is_cut && vocabulary.is_some() => text = &text[..whole_words(text)],
                None => {}
            }
            let is_above_rows =
                dialect.first.is_none() && lone_hash.is_none() && numbers.len() < MOST_SIZE_LINES;
            let size = is_above_rows.then(|| size_numbers(text)).flatten();
            let profile = match &mut dialect.vocabulary {
                Some(vocabulary) if size.is_none() => Profile::of_words(text, vocabulary),
                _ => dialect.profile(text),
            };
            if profile.strays > 0 && is_heading(text) {
                break;
            } else if profile.strays > 0 || profile.is_mixed {
                dialect.oddities.add(text, profile);
            }
            let could_be_row = profile.strays == 0 && profile.delimiter.is_none();
            if let Some(size) = size.filter(|size| {
                size.len() == 1 || could_be_row && profile.cell_follows_blank && numbers.is_empty()
            }) {
                in_rows |= profile.strays == 0 && (size.len() == 1 || profile.cells == 2);
                numbers.push((size, text.to_vec()));
            } else if profile.strays > 0 {
                // A row with a typo is refused later; only clean rows are evidence.
            } else if profile.reach == 0 && !(dialect.keeps_blanks && profile.length > 0) {
                let splits = in_rows && options.blank_lines == Some(BlankLines::Split);
                if splits && !dialect.is_row_of_blanks(profile.length) {
                    break;
                }
                dialect.blank_length = dialect.blank_length.max(profile.length);
            } else if vocabulary.is_none() && is_lone_hash(text) {
                (lone_hash, in_rows) = (Some(profile), true);
            } else {
                dialect.add(profile);
                if profile.reach == 0 {
                    dialect.blank_length = profile.length;
                }
                in_rows = true;
            }
            let is_surely_words = vocabulary.is_none() && dialect.oddities.words > MOST_TITLE_WORDS;
            if line.is_cut || is_surely_words {
                break;
            }
        }
        let is_row_of_digits =
            |(_, text): &(_, Vec<u8>)| text.len() > 1 && dialect.profile(text).strays == 0;
        let has_only_digits = !dialect.has_rows() && numbers.iter().any(is_row_of_digits);
        if let Some(profile) =
            lone_hash.filter(|_| !has_only_digits && !dialect.lone_hash_is_comment())
        {
            dialect.add(profile);
        }
        dialect.size_lines = dialect.count_size_lines(&numbers, is_whole);
        for (_, text) in &numbers[dialect.size_lines..] {
            let profile = match &mut dialect.vocabulary {
                Some(vocabulary) => Profile::of_words(text, vocabulary),
                None => Profile::of(text, alphabet, CellCharacters::default()),
            };
            if profile.strays == 0 {
                dialect.add(profile);
            }
        }
        Ok(dialect)
    }

    /// How many of the lines of numbers at the top are no rows. `is_whole` says that all rows were seen.
    fn count_size_lines(&self, lines: &[(Vec<u64>, Vec<u8>)], is_whole: bool) -> usize {
        let Some((_, last)) = lines.last() else { return 0 };
        let width =
            self.first.map_or_else(|| self.profile(last).cells, |first| self.width_of(first));
        if let [(pair, text)] = lines
            && pair.len() == 2
        {
            return usize::from(
                self.has_rows()
                    && self.profile(text).cells != width
                    && pair.contains(&(width as u64)),
            );
        }
        let CellCharacters { alive, dead } = self.characters();
        let is_in_digits = self.vocabulary.is_none()
            && alive.is_none_or(|it| it == '1')
            && dead.is_none_or(|it| it == '0');
        let is_odd = |text: &[u8]| {
            let profile = self.profile(text);
            let is_foreign = profile.strays > 0 && !is_in_digits || profile.is_mixed;
            let has_chosen = self.alphabet.alive.or(self.alphabet.dead).is_some();
            is_foreign && self.has_rows()
                || profile.cells + profile.strays != width && (profile.strays > 0 || !has_chosen)
        };
        let count = lines.iter().take_while(|(_, text)| is_odd(text)).count();
        let sides =
            Vec::from_iter(lines[..count].iter().flat_map(|(numbers, _)| numbers.iter().copied()));
        let height = (self.rows + lines.len() - count) as u64;
        let has_both_sides =
            sides.contains(&(width as u64)) && (!is_whole || sides.contains(&height));
        let is_no_row = |(_, text): &(_, Vec<u8>)| {
            let profile = self.profile(text);
            profile.strays > 0 || profile.is_mixed
        };
        if has_both_sides || lines[..count].iter().any(is_no_row) { count } else { 0 }
    }

    fn add(&mut self, row: Profile) {
        self.first.get_or_insert(row);
        self.lengths = self.lengths.join(Spread::of(row.length));
        self.all.absorb(row);
        self.rows += 1;
    }

    pub fn profile(&self, text: &[u8]) -> Profile {
        match self.vocabulary {
            Some(mut vocabulary) => Profile::of_words(text, &mut vocabulary),
            None => Profile::of(text, self.alphabet, self.characters()),
        }
    }

    /// Whether the rows have blanks that are neither even separators nor an even indent.
    pub fn has_uneven_blanks(&self) -> bool {
        let Profile { indent, gaps, delimiter, has_tab, length, .. } = self.all;
        let has_row_of_blanks = self.has_rows() && self.blank_length == length;
        delimiter.is_none()
            && !has_tab
            && (!indent.is_even() || !gaps.is_even() || has_row_of_blanks)
    }

    /// Whether each row ends in a delimiter that adds no column.
    pub fn rows_are_terminated(&self) -> bool {
        !self.all.is_unterminated
            && (self.all.characters.dead.is_some() || self.vocabulary.is_some())
    }

    /// Whether a line above the rows reads as words, and not as a row with typos.
    pub fn is_title(&self, text: &[u8], profile: Profile) -> bool {
        let is_as_wide = self.width_of(profile) == self.width_of(self.all);
        match self.vocabulary {
            Some(_) => {
                profile.strays > 2 * profile.cells
                    && (!is_as_wide || profile.cells == 0)
                    && is_title(text, self.characters(), false)
            }
            None => {
                profile.strays > 0
                    && is_title(text, self.characters(), is_as_wide)
                    && !self.is_row_with_bad_field(text)
            }
        }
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
        let has_dead_symbol = characters.dead.is_some() || self.vocabulary.is_some();
        match self.all.delimiter {
            Some(delimiter) => field(delimiter),
            // A sheet with one cell to a row has no delimiter between cells.
            None if cells <= 1 && self.all.has_tab && !has_dead_symbol => field('\t'),
            None if cells <= 1 && self.all.has_quote => field(','),
            None if cells > 1 && has_dead_symbol && !self.all.cells_touch => Separator::Blank,
            None => Separator::None,
        }
    }

    pub fn blanks_are_cells(&self) -> bool {
        self.all.characters.dead.is_none()
            && self.vocabulary.is_none()
            && self.separator() == Separator::None
    }

    pub fn trailing_blanks_are_cells(&self) -> bool {
        self.blanks_are_cells()
            && (self.keeps_blanks || self.lengths.is_even() && self.all.cell_follows_blank)
    }

    /// How many cells a line of this profile would hold as a row.
    fn width_of(&self, profile: Profile) -> usize {
        match self.separator() {
            Separator::Field { .. } => {
                profile.delimiters + usize::from(!self.rows_are_terminated())
            }
            _ if self.trailing_blanks_are_cells() => profile.length,
            _ if self.blanks_are_cells() => profile.reach,
            _ => profile.cells + profile.strays,
        }
    }

    /// Whether a line of this many blanks is a row of dead cells.
    pub fn is_row_of_blanks(&self, length: usize) -> bool {
        length > 0
            && self.blanks_are_cells()
            && (length == self.width_of(self.all) || length == self.all.length)
    }

    /// Whether a line that starts with `#` is a comment, and not a row or a row with a typo.
    pub fn is_hash_comment(&self, text: &[u8]) -> bool {
        if is_lone_hash(text) {
            return self.lone_hash_is_comment();
        } else if self.vocabulary.is_some() && !text.iter().any(u8::is_ascii_alphabetic) {
            return false;
        }
        let profile = self.profile(text);
        let is_typo = self.hash_may_be_alive() && self.width_of(profile) == self.width_of(self.all);
        profile.strays > usize::from(is_typo) && !self.is_row_with_bad_field(text)
    }

    /// Whether a `#` comment is mostly this grid's cells, and so may be a row with several typos.
    pub fn resembles_a_row(&self, text: &[u8]) -> bool {
        let (characters, text) = (self.characters(), String::from_utf8_lossy(text));
        let own = text.chars().filter(|&character| characters.has(character)).count();
        characters.alive == Some('#') && 2 * own > text.chars().count() && !text.contains(' ')
    }

    /// Whether this is a spreadsheet's row in which one field, such as `#REF!`, is no cell.
    fn is_row_with_bad_field(&self, text: &[u8]) -> bool {
        let Separator::Field { delimiter, .. } = self.separator() else { return false };
        let fields = || text.split(|&byte| char::from(byte) == delimiter);
        let profiles = || fields().map(|field| self.profile(field));
        fields().count() == self.width_of(self.all)
            && profiles().filter(|field| field.strays > 0).count() == 1
            && profiles().any(|field| field.strays == 0 && field.cells == 1)
    }

    fn hash_may_be_alive(&self) -> bool {
        self.vocabulary.is_none() && matches!(self.all.characters.alive, None | Some('#'))
    }

    fn lone_hash_is_comment(&self) -> bool {
        !self.hash_may_be_alive() && self.width_of(self.all) > 1
    }
}

fn is_lone_hash(text: &[u8]) -> bool {
    without_indent_or_quote(text).trim_ascii_end() == b"#" && text.starts_with(b"#")
}

impl Oddities {
    fn add(&mut self, text: &[u8], profile: Profile) {
        self.lines += 1;
        self.mixed += usize::from(profile.strays == 0);
        self.has_escape |= peel::has_escape(text);
        let mut words = text.split(|byte| b" \t,;\"".contains(byte)).filter(|word| word.len() > 1);
        let is_cell = |word| str::from_utf8(word).ok().and_then(word_state).is_some();
        self.words += usize::from(words.next().is_some_and(is_cell));
    }
}

/// How much of a line that was cut short can be read without the rest.
pub fn whole_words(text: &[u8]) -> usize {
    let last_gap = text.iter().rposition(|byte| b" \t,;".contains(byte));
    last_gap.map_or(text.len(), |at| at + 1)
}
