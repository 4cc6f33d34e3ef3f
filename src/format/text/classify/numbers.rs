//! Recognises the lines of numbers around a grid: sizes, coordinates and rulers.

use crate::format::text::token::is_gap;

/// A line of whole numbers.
#[derive(Clone, Copy)]
pub struct Numbers {
    /// The first three numbers, or all of them if there are fewer.
    pub values: [i64; 3],
    pub count: usize,
    /// The line starts with an empty field, which a size or a count never does.
    pub is_inset: bool,
}

impl Numbers {
    pub(super) fn of(text: &[u8]) -> Option<Self> {
        let mut numbers = Self { values: [0; 3], count: 0, is_inset: has_corner(text) };
        for word in words(text) {
            let value = whole_number(word)?;
            if let Some(slot) = numbers.values.get_mut(numbers.count) {
                *slot = value;
            }
            numbers.count += 1;
        }
        (numbers.count > 0).then_some(numbers)
    }

    pub fn first(&self) -> &[i64] {
        &self.values[..self.count.min(3)]
    }

    pub fn pair(&self) -> Option<[i64; 2]> {
        self.first().try_into().ok()
    }
}

/// Parses an integer. Digits with a leading zero are refused, because they are adjacent cells.
pub fn whole_number(word: &[u8]) -> Option<i64> {
    match word.strip_prefix(b"-").unwrap_or(word) {
        b"0" | [b'1'..=b'9', ..] => str::from_utf8(word).ok()?.parse().ok(),
        _ => None,
    }
}

fn has_corner(text: &[u8]) -> bool {
    matches!(text.strip_prefix(b"\"\"").unwrap_or(text), [b',' | b';' | b'\t', ..])
}

fn words(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|&byte| is_gap(byte)).filter(|word| !word.is_empty())
}

/// A line that numbers the columns: `0 1 2`, `0123`, `V1,V2,V3` or `A,B,C`.
#[derive(Clone, Copy)]
pub struct Ruler {
    pub columns: usize,
    /// The ruler starts with an empty field or a blank, which stands above the row numbers.
    pub has_corner: bool,
    /// The first number, if the ruler is plain numbers with gaps and so could also be a line of a
    /// list.
    pub first_number: Option<i64>,
}

impl Ruler {
    /// The line above a matrix that R has printed: `[,1] [,2]`.
    pub(super) fn of_r(text: &[u8]) -> Self {
        let columns = text.iter().filter(|&&byte| byte == b'[').count();
        Self { columns, has_corner: true, first_number: None }
    }

    pub(super) fn of(text: &[u8]) -> Option<Self> {
        let has_corner = has_corner(text) || text.starts_with(b" ");
        let names = || text.split(|&it| is_gap(it) || it == b'|').filter(|name| !name.is_empty());
        let first = names().next().filter(|first| first[0].is_ascii_alphanumeric())?;
        let prefix = &first[..first.iter().position(u8::is_ascii_digit).unwrap_or(first.len())];
        let (columns, first_number) = if first == b"A" {
            let letters = (b'A'..=b'Z').map(Some).chain([None]);
            let is_in_order = names().zip(letters).all(|(name, letter)| name == letter.as_slice());
            (is_in_order.then(|| names().count())?, None)
        } else if first.starts_with(b"012") || first.starts_with(b"123") {
            let is_in_order = first.array_windows().all(|&[last, next]| {
                next.is_ascii_digit() && (last + 1 == next || [last, next] == *b"90")
            });
            ((is_in_order && names().count() == 1).then_some(first.len())?, None)
        } else {
            let start =
                whole_number(&first[prefix.len()..]).filter(|start| (0..2).contains(start))?;
            // Narrow columns have room for only the last digit.
            let is_in_order = names().zip(start..).all(|(name, column)| {
                let number = name.strip_prefix(prefix).and_then(whole_number);
                number == Some(column) || number == Some(column % 10)
            });
            let is_name = prefix.iter().all(|it| it.is_ascii_alphabetic() || *it == b'_');
            ((is_in_order && is_name).then(|| names().count())?, prefix.is_empty().then_some(start))
        };
        // Two plain numbers are more likely a row or a live cell.
        let fewest = if has_corner || !prefix.is_empty() { 2 } else { 3 };
        (columns >= fewest).then_some(Self { columns, has_corner, first_number })
    }
}

/// The sides that a line gives in a known order: `6x4`, `rows = 4` or `width: 6, height: 4`.
#[derive(Clone, Copy, Default)]
pub struct Sides {
    pub width: Option<u64>,
    pub height: Option<u64>,
    /// Only their order says which side is the width, and some people put the rows first.
    pub may_be_swapped: bool,
}

impl Sides {
    pub(super) fn of(text: &[u8]) -> Option<Self> {
        let text = str::from_utf8(text).ok().filter(|text| text.len() <= 64)?.to_lowercase();
        let is_filler = |it: char| it.is_whitespace() || ",;:=\"".contains(it);
        if let Some((width, height)) = text.split_once(['x', '×']) {
            let [width, height] = [width, height].map(|it| it.trim_matches(is_filler).parse().ok());
            return Some(Self { width: Some(width?), height: Some(height?), may_be_swapped: true });
        }
        let words = Vec::from_iter(text.split(is_filler).filter(|word| !word.is_empty()));
        let (pairs @ [_, ..], []) = words.as_chunks() else { return None };
        let mut sides = Self::default();
        for &[one, other] in pairs {
            let (name, number) = match other.parse() {
                Ok(number) => (one, number),
                Err(_) => (other, one.parse().ok()?),
            };
            match name {
                "width" | "cols" | "columns" | "ncols" => sides.width = Some(number),
                "height" | "rows" | "nrows" => sides.height = Some(number),
                _ => return None,
            }
        }
        Some(sides)
    }
}

const COLUMN_NAMES: [&str; 5] = ["x", "c", "j", "col", "column"];
const ROW_NAMES: [&str; 4] = ["y", "r", "i", "row"];

fn is_among(word: &[u8], names: &[&str]) -> bool {
    names.iter().any(|name| word.eq_ignore_ascii_case(name.as_bytes()))
}

/// Whether the line is just the names of the two columns of a list of cells.
pub(super) fn are_axes(text: &[u8]) -> bool {
    let [one, other] = Vec::from_iter(words(text).take(3))[..] else { return false };
    let are_in_order = |column, row| is_among(column, &COLUMN_NAMES) && is_among(row, &ROW_NAMES);
    are_in_order(one, other) || are_in_order(other, one)
}

/// Whether the line has a name for the row just before one for the column.
pub fn names_y_first(text: &[u8]) -> bool {
    let names =
        || text.split(|it| !it.is_ascii_alphanumeric()).filter(|name| !name.is_empty()).take(32);
    names()
        .zip(names().skip(1))
        .any(|(row, column)| is_among(row, &ROW_NAMES) && is_among(column, &COLUMN_NAMES))
}
