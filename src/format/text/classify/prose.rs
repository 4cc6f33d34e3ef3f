//! Tells words from a row with typos. Words are skipped and a typo is an error, so doubt means typo.

use super::Class;
use crate::format::apgcode::is_code;
use crate::format::line_kind::without_indent_or_quote;
use crate::format::text::symbols::{Alphabet, number};

/// So much of a line's start shows whether it is words.
const JUDGED_BYTES: usize = 1 << 10;

fn start_of(text: &[u8]) -> std::borrow::Cow<'_, str> {
    String::from_utf8_lossy(&text[..text.len().min(JUDGED_BYTES)])
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| it.is_whitespace() || ",;\"".contains(it)).filter(|it| !it.is_empty())
}

/// How many of a text's marks could be cells, and how many could not.
#[derive(Default)]
struct Tally {
    cells: usize,
    others: usize,
    /// Two different letters are among the others. One letter alone may be somebody's live cell.
    has_two_letters: bool,
}

impl Tally {
    fn of(text: &str, alphabet: &Alphabet) -> Self {
        let mut tally = Self::default();
        let mut first_letter = None;
        for word in words(text) {
            let is_cell = |it: char| alphabet.state(it.encode_utf8(&mut [0; 4])).is_some();
            // The letters o and x are no cells in a word that starts with another letter.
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

pub fn class(text: &[u8], alphabet: &Alphabet) -> Option<Class> {
    if is_code(text.trim_ascii()) {
        return Some(Class::Prose { fields: None });
    }
    let text = start_of(text);
    let Tally { cells, others, has_two_letters } = Tally::of(&text, alphabet);
    let has_control = text.contains(|it: char| it.is_control() && it != '\t');
    let is_prose = has_two_letters && others > cells && !has_control;
    is_prose.then(|| Class::Prose { fields: fields_as_a_row(&text, alphabet) })
}

/// The fields of a line such as `#REF!,1,0` or `true flase`, in which some are cells or numbers.
fn fields_as_a_row(text: &str, alphabet: &Alphabet) -> Option<u32> {
    let fields = match text.contains([',', ';', '\t']) {
        true => Vec::from_iter(text.split([',', ';', '\t']).map(|it| it.trim_matches([' ', '"']))),
        false => Vec::from_iter(words(text)),
    };
    let is_cell = |field: &&str| alphabet.state(field).is_some() || number(field).is_some();
    (fields.iter().any(is_cell) && !text.contains([':', '='])).then_some(fields.len() as u32)
}

/// Whether the line starts with `#` and is a comment in any grid, even one drawn with `#`.
pub fn is_hash_comment(text: &[u8], alphabet: &Alphabet) -> bool {
    let [b'#', rest @ ..] = without_indent_or_quote(text) else { return false };
    let rest = start_of(rest);
    let rest = rest.trim_start_matches('#');
    let Tally { cells, others, has_two_letters } = Tally::of(rest, alphabet);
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
