//! Measures one line by itself, before the rest of the grid is taken into account.

use super::symbol::{Alphabet, CellCharacters, Symbol, same_letter};

/// The numbers of a line such as `4 6`, `4x6` or `4,6`.
pub fn two_numbers(text: &[u8]) -> Option<(u64, u64)> {
    if text.len() > 64 {
        return None;
    }
    let text = str::from_utf8(text).ok()?.trim().trim_end_matches([',', ';']);
    let (first, rest) = text.split_at(text.find(|it: char| !it.is_ascii_digit())?);
    let rest = rest.trim_start();
    let second = rest.strip_prefix(['x', 'X', '×', ',', ';']).unwrap_or(rest).trim_start();
    Some((first.parse().ok()?, second.parse().ok()?))
}

/// Whether a line with stray characters reads as words, and not as a row with typos.
pub fn is_title(text: &[u8], characters: CellCharacters, as_wide_as_rows: bool) -> bool {
    let text = String::from_utf8_lossy(text);
    let is_own =
        |it| [characters.alive, characters.dead].iter().flatten().any(|&own| same_letter(own, it));
    let marks = || text.chars().filter(|&it| !it.is_whitespace() && !",;\"".contains(it));
    let own = marks().filter(|&it| is_own(it)).count();
    let mut letters = marks().filter(|&it| it.is_alphabetic() && !is_own(it));
    let varied = letters.next().is_some_and(|first| letters.any(|it| !same_letter(first, it)));
    let has_word = text.split(|it: char| !it.is_alphabetic()).any(|run| run.chars().count() > 1);
    varied
        && (has_word || own == 0)
        && marks().count() - own >= own + usize::from(as_wide_as_rows)
        && !marks().any(char::is_control)
}

/// The measurements of a line taken as a row.
#[derive(Clone, Copy, Default)]
pub struct Profile {
    /// The length in characters.
    pub length: usize,
    /// The length without trailing blanks.
    pub reach: usize,
    pub cells: usize,
    pub strays: usize,
    pub characters: CellCharacters,
    /// The first comma or semicolon, or a tab between cells.
    pub delimiter: Option<char>,
    pub delimiters: usize,
    pub has_tab: bool,
    pub has_quote: bool,
    /// A blank follows a delimiter.
    pub padded: bool,
    pub cells_touch: bool,
    pub cell_follows_blank: bool,
}

impl Profile {
    /// `known` only saves time: most rows are made of characters already seen.
    pub fn of(text: &[u8], alphabet: Alphabet, known: CellCharacters) -> Self {
        if known.covers(text) {
            let cells = text.len();
            let cells_touch = cells > 1;
            return Self { length: cells, reach: cells, cells, cells_touch, ..Self::default() };
        }
        let mut profile = Self::default();
        let (mut previous, mut tab_after_cell) = (Symbol::Stray, false);
        for character in String::from_utf8_lossy(text).chars() {
            let is_known = known.has(character);
            let symbol = if is_known { Symbol::Alive } else { alphabet.symbol(character) };
            match symbol {
                Symbol::Alive | Symbol::Dead => {
                    if !is_known {
                        let CellCharacters { alive, dead } = &mut profile.characters;
                        if symbol == Symbol::Alive { alive } else { dead }.get_or_insert(character);
                    }
                    profile.cells += 1;
                    profile.cells_touch |= matches!(previous, Symbol::Alive | Symbol::Dead);
                    profile.cell_follows_blank |= previous == Symbol::Blank;
                    profile.delimiter = profile.delimiter.or(tab_after_cell.then_some('\t'));
                }
                Symbol::Delimiter if character == '\t' => {
                    profile.delimiters += 1;
                    profile.has_tab = true;
                    tab_after_cell = profile.cells > 0;
                }
                Symbol::Delimiter => {
                    profile.delimiters += 1;
                    profile.delimiter.get_or_insert(character);
                }
                Symbol::Blank => profile.padded |= previous == Symbol::Delimiter,
                Symbol::Quote => profile.has_quote = true,
                Symbol::Stray => profile.strays += 1,
            }
            profile.length += 1;
            if symbol != Symbol::Blank && character != '\t' {
                profile.reach = profile.length;
            }
            previous = symbol;
        }
        profile
    }
}
