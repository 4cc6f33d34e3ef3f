//! Fits text into a column, by an estimate of its width.

use super::printable;

/// East Asian scripts and emoji are twice as wide.
fn width_of(symbol: char) -> u8 {
    if symbol >= '\u{2e80}' { 2 } else { 1 }
}

pub fn width(text: &str) -> usize {
    text.chars().map(|symbol| usize::from(width_of(symbol))).sum()
}

/// The start of `text` that fits the room of so many Latin letters, and the rest.
fn split_to_fit(text: &str, mut room: i32) -> (&str, &str) {
    let overflows = |symbol| {
        room -= i32::from(width_of(symbol));
        room < 0
    };
    text.split_at(text.find(overflows).unwrap_or(text.len()))
}

pub fn cut(text: &str, room: i32) -> String {
    match split_to_fit(text, room) {
        (all, "") => all.into(),
        _ => format!("{}…", split_to_fit(text, room - 1).0),
    }
}

/// At most `most` printable lines, broken at blanks where there are any.
pub fn wrapped(text: &str, room: i32, most: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let paragraph = printable(&paragraph.replace('\t', " ")).into_owned();
        let mut rest = paragraph.trim();
        while !rest.is_empty() && lines.len() <= most {
            let line = match split_to_fit(rest, room) {
                (all, "") => all,
                (start, _) => start.rsplit_once(' ').map_or(start, |(words, _)| words),
            };
            lines.push(line.into());
            rest = rest[line.len()..].trim_start();
        }
    }
    if lines.len() > most {
        lines.splice(most - 1.., ["…".into()]);
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_fitted_at_blanks_or_else_between_characters() {
        assert_eq!(
            wrapped("a fine move\n\n黒の勝ちです", 8, 4),
            ["a fine", "move", "黒の勝ち", "です"]
        );
        assert_eq!(wrapped("a b c", 1, 2), ["a", "…"]);
        assert_eq!([cut("Shusaku", 7), cut("Shusaku", 6)], ["Shusaku", "Shusa…"]);
    }
}
