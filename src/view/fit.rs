//! Measures, cuts and wraps text by the columns that it takes on a terminal.

use super::printable;

/// No emoji has more characters than this. The bound keeps a flood of combining marks from taking
/// quadratic time.
const MOST_CHARACTERS_A_COLUMN: usize = 8;

/// Without the feature `extras`, every character counts as one column.
pub fn width(text: &str) -> usize {
    #[cfg(feature = "extras")]
    return unicode_width::UnicodeWidthStr::width(text);
    #[cfg(not(feature = "extras"))]
    return text.chars().count();
}

/// Splits `text` after as much as fits in `room` columns. An emoji of several characters is
/// narrower than their sum, so each start is measured whole.
fn split_to_fit(text: &str, room: i32) -> (&str, &str) {
    let room = room.max(0) as usize;
    let ends = text.char_indices().map(|(at, character)| at + character.len_utf8());
    let ends = ends.take(MOST_CHARACTERS_A_COLUMN * room);
    text.split_at(ends.take_while(|&end| width(&text[..end]) <= room).last().unwrap_or(0))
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
            wrapped("a fine move\n\nSensational", 8, 4),
            ["a fine", "move", "Sensatio", "nal"]
        );
        assert_eq!(wrapped("a b c", 1, 2), ["a", "…"]);
        assert_eq!([cut("Shusaku", 7), cut("Shusaku", 6)], ["Shusaku", "Shusa…"]);
    }

    #[cfg(feature = "extras")]
    #[test]
    fn wide_scripts_emoji_and_combining_marks_take_their_true_width() {
        assert_eq!(wrapped("黒の勝ちです", 8, 4), ["黒の勝ち", "です"]);
        assert_eq!(
            ["e\u{301}", "⚪", "❤\u{fe0f}", "👩\u{200d}🔬", "ｱ"].map(width),
            [1, 2, 2, 2, 1]
        );
        assert_eq!(cut("e\u{301}👩\u{200d}🔬ab", 4), "e\u{301}👩\u{200d}🔬…");
    }
}
