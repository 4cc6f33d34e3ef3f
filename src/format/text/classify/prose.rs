//! Tells prose from a row with typos. Prose is skipped but a typo is an error, so a doubtful line
//! is treated as a typo.

use super::whole_number;
use crate::format::apgcode::is_code;
use crate::format::line_kind::without_indent_or_quote;
use crate::format::text::symbols::{Alphabet, number};

/// This many bytes at the start of a line are enough to tell whether it is prose.
const JUDGED_BYTES: usize = 1 << 10;

fn start_of(text: &[u8]) -> std::borrow::Cow<'_, str> {
    String::from_utf8_lossy(&text[..text.len().min(JUDGED_BYTES)])
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| it.is_whitespace() || ",;\"".contains(it)).filter(|it| !it.is_empty())
}

/// Counts the visible characters that could be cells, and those that could not.
#[derive(Default)]
struct MarkCount {
    cells: usize,
    others: usize,
    /// The non-cells include two different letters. A single letter may be an unusual live symbol.
    has_two_letters: bool,
}

impl MarkCount {
    fn of(text: &str, alphabet: &Alphabet) -> Self {
        let mut tally = Self::default();
        let mut first_letter = None;
        for word in words(text) {
            let is_cell = |it: char| alphabet.state(it.encode_utf8(&mut [0; 4])).is_some();
            // The letters o and x do not count as cells in a word that starts with another letter.
            let mut is_in_word = !word.starts_with(is_cell);
            for character in word.chars() {
                is_in_word &= character.is_alphabetic();
                if is_cell(character) && !is_in_word {
                    tally.cells += 1;
                    continue;
                }
                tally.others += 1;
                if character.is_alphabetic() && !is_cell(character) {
                    let letter = character.to_ascii_lowercase();
                    tally.has_two_letters |= *first_letter.get_or_insert(letter) != letter;
                }
            }
        }
        tally
    }
}

/// A line of words. It may yet be a row with words in it, if it has as many cells as the other rows.
#[derive(Clone, Copy, Default)]
pub struct Prose {
    /// The number of fields in the line, if at least half of them are cells.
    pub fields: Option<u32>,
    /// The cells before its first word and after its last, as in `.O. // top` and `Board: .O.`.
    edges: [u32; 2],
}

impl Prose {
    pub(super) fn of(text: &[u8], alphabet: &Alphabet) -> Option<Self> {
        if is_code(text.trim_ascii()) {
            return Some(Self::default());
        }
        let text = start_of(text);
        let MarkCount { cells, others, has_two_letters } = MarkCount::of(&text, alphabet);
        let has_control = text.contains(|it: char| it.is_control() && it != '\t');
        let words = Vec::from_iter(words(&text));
        let edges = [cells_at(words.iter(), alphabet), cells_at(words.iter().rev(), alphabet)];
        let is_prose = has_two_letters && others > cells && !has_control;
        is_prose.then(|| Self { fields: fields_as_a_row(&text, alphabet), edges })
    }

    /// Whether the line could be a row of `cells` cells. `fields` is given if the rows have gaps.
    pub fn may_be_row(self, cells: u32, fields: Option<u32>) -> bool {
        cells > 1 && self.edges.contains(&cells) || self.fields.is_some() && self.fields == fields
    }
}

/// Counts the cells at the start of these words. A lone number is taken for a count, not cells.
fn cells_at<'a>(words: impl Iterator<Item = &'a &'a str>, alphabet: &Alphabet) -> u32 {
    let is_cell = |it: char| alphabet.state(it.encode_utf8(&mut [0; 4])).is_some();
    match Vec::from_iter(words.take_while(|word| word.chars().all(is_cell)))[..] {
        [word] if whole_number(word.as_bytes()).is_some() => 0,
        ref drawn => drawn.iter().map(|word| word.chars().count() as u32).sum(),
    }
}

/// The fields of a line such as `#REF!,1,0` or `true flase`, in which some are cells or numbers.
fn fields_as_a_row(text: &str, alphabet: &Alphabet) -> Option<u32> {
    let fields = match text.contains([',', ';', '\t']) {
        true => Vec::from_iter(text.split([',', ';', '\t']).map(|it| it.trim_matches([' ', '"']))),
        false => Vec::from_iter(words(text)),
    };
    let is_pair = fields.len() == 2;
    let is_cell =
        |field: &&&str| alphabet.state(field).is_some() || is_pair && number(field).is_some();
    let filled = fields.iter().filter(|field| !field.is_empty()).count();
    (2 * fields.iter().filter(is_cell).count() >= filled && !text.contains([':', '=']))
        .then_some(fields.len() as u32)
}

/// Whether the line starts with `#` and is a comment in any grid, even one drawn with `#`.
pub fn is_hash_comment(text: &[u8], alphabet: &Alphabet) -> bool {
    let [b'#', rest @ ..] = without_indent_or_quote(text) else { return false };
    let rest = start_of(rest);
    let rest = rest.trim_start_matches('#');
    let MarkCount { cells, others, has_two_letters } = MarkCount::of(rest, alphabet);
    let is_word_after_blank =
        matches!(rest.as_bytes(), [b' ', letter, ..] if letter.is_ascii_alphabetic());
    let is_tagged = matches!(rest.as_bytes(), [b'C' | b'c' | b'D' | b'N', b' ', ..]);
    let is_spreadsheet_error = rest.starts_with(|it: char| it.is_ascii_uppercase())
        && rest.contains([',', ';', '\t'])
        && fields_as_a_row(rest, alphabet).is_some();
    is_tagged
        || others > 0 && is_word_after_blank && (others > 1 || cells == 0)
        || others > cells && (has_two_letters || others > 3) && !is_spreadsheet_error
}

pub fn is_underline(text: &[u8]) -> bool {
    let marks = text.iter().filter(|byte| b"-=~+".contains(byte)).count();
    marks > 2 && text.iter().all(|byte| b"-=~+| ".contains(byte))
}

/// Whether the line is like `size = (3, 4)`: a name, and one pair of brackets with no string in it.
pub fn is_named_value(text: &[u8]) -> bool {
    let value = text.rsplit(|&byte| byte == b'=').next().unwrap_or_default();
    let count = |set: &[u8]| value.iter().filter(|byte| set.contains(byte)).count();
    text.len() <= JUDGED_BYTES
        && text.trim_ascii_start().first().is_some_and(u8::is_ascii_alphabetic)
        && [count(b"[({"), count(b"])}"), count(b"\"'")] == [1, 1, 0]
}
