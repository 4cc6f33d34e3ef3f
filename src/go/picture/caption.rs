//! The words around the board: the players above it, the state of play and the comment below.
//!
//! SVG does not break lines, so text is fitted by an estimate of its width.

use std::io::{self, Write};

use super::Scene;
use super::board::{MARGIN, put};
use crate::go::{Colour, Ending};
use crate::view::{printable, xml_text};

pub const HEADER_HEIGHT: i32 = 72;
const LINE_HEIGHT: i32 = 24;
const MOST_COMMENT_LINES: usize = 8;

/// Generous widths of a Latin letter.
const NAME_LETTER: i32 = 12;
const COMMENT_LETTER: i32 = 9;

/// A class in `style.svg`, and the text.
type Line = (&'static str, String);

fn name<'a>(scene: &'a Scene, colour: Colour) -> std::borrow::Cow<'a, str> {
    scene.names[colour].as_deref().map_or_else(|| colour.to_string().into(), printable)
}

pub fn write_title(out: &mut dyn Write, scene: &Scene) -> io::Result<()> {
    let [black, white] = Colour::BOTH.map(|colour| xml_text(&name(scene, colour)));
    writeln!(out, "<title>{black} vs {white}: {}</title>", xml_text(&state(scene)))
}

pub fn write_header(out: &mut dyn Write, scene: &Scene, width: i32) -> io::Result<()> {
    let sides = [(Colour::Black, MARGIN, 1, "start"), (Colour::White, width - MARGIN, -1, "end")];
    for (colour, edge, inwards, anchor) in sides {
        let stone = (edge + inwards * 24, HEADER_HEIGHT / 2);
        put(out, &format!("{colour}-stone"), stone)?;
        if result(scene).is_none()
            && scene.game.ending().is_none()
            && scene.game.standing.to_move == colour
        {
            put(out, "turn", stone)?;
        }
        let name = cut(&name(scene, colour), (width / 2 - MARGIN - 60) / NAME_LETTER);
        let mut tally = format!("{} captured", scene.game.standing.prisoners[colour]);
        if let Some(count) = scene.count {
            tally = format!("{} points, {tally}", count.score[colour]);
        }
        let x = edge + inwards * 56;
        for (class, y, text) in [("name", 33, name), ("aside", 53, tally)] {
            write_text(out, class, (x, y), anchor, &text)?;
        }
    }
    Ok(())
}

pub fn footer(scene: &Scene, width: i32) -> Vec<Line> {
    let (game, room) = (scene.game, (width - 2 * MARGIN) / COMMENT_LETTER);
    let terms = format!("{} rules, komi {}", game.rules.set, game.komi);
    let mut comment = wrapped(scene.comment.as_deref().unwrap_or_default(), room);
    if comment.len() > MOST_COMMENT_LINES {
        comment.truncate(MOST_COMMENT_LINES - 1);
        comment.push("…".into());
    }
    let lines = [("state", cut(&state(scene), room)), ("aside", terms)];
    lines.into_iter().chain(comment.into_iter().map(|line| ("comment", line))).collect()
}

pub fn height(footer: &[Line]) -> i32 {
    (footer.len() as i32 + 1) * LINE_HEIGHT
}

pub fn write_footer(out: &mut dyn Write, footer: &[Line], width: i32, top: i32) -> io::Result<()> {
    footer.iter().zip(1..).try_for_each(|((class, text), number)| {
        write_text(out, class, (width / 2, top + 6 + number * LINE_HEIGHT), "middle", text)
    })
}

fn write_text(
    out: &mut dyn Write,
    class: &str,
    (x, y): (i32, i32),
    anchor: &str,
    text: &str,
) -> io::Result<()> {
    let text = xml_text(text);
    writeln!(out, r#"<text class="{class}" x="{x}" y="{y}" text-anchor="{anchor}">{text}</text>"#)
}

fn result(scene: &Scene) -> Option<String> {
    scene.count.map(|count| count.outcome.to_string()).or(scene.result.clone())
}

fn state(scene: &Scene) -> String {
    let game = scene.game;
    let next = match (game.ending(), result(scene)) {
        (Some(Ending::Resignation(loser)), _) => format!("{loser} resigned"),
        (_, Some(result)) => format!("Result: {result}"),
        (Some(Ending::TwoPasses), None) => "Both passed".into(),
        (None, None) => format!("{} to move", game.standing.to_move),
    };
    let Some(last) = game.turns().next_back() else { return next };
    let (number, play) = (game.turns().len(), game.shape().name(last.play));
    format!("Move {number}: {} {play} · {next}", last.colour)
}

/// The start of `text` that fits the room of so many Latin letters, and the rest.
fn split_to_fit(text: &str, mut room: i32) -> (&str, &str) {
    let overflows = |symbol| {
        // East Asian scripts and emoji are twice as wide.
        room -= if symbol >= '\u{2e80}' { 2 } else { 1 };
        room < 0
    };
    text.split_at(text.find(overflows).unwrap_or(text.len()))
}

fn cut(text: &str, room: i32) -> String {
    match split_to_fit(text, room) {
        (all, "") => all.into(),
        _ => format!("{}…", split_to_fit(text, room - 1).0),
    }
}

/// Broken at blanks where there are any. Stops one line past the most that are shown.
fn wrapped(text: &str, room: i32) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let paragraph = printable(&paragraph.replace('\t', " ")).into_owned();
        let mut rest = paragraph.trim();
        while !rest.is_empty() && lines.len() <= MOST_COMMENT_LINES {
            let line = match split_to_fit(rest, room) {
                (all, "") => all,
                (start, _) => start.rsplit_once(' ').map_or(start, |(words, _)| words),
            };
            lines.push(line.into());
            rest = rest[line.len()..].trim_start();
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_fitted_at_blanks_or_else_between_characters() {
        assert_eq!(
            wrapped("a fine move\n\n黒の勝ちです", 8),
            ["a fine", "move", "黒の勝ち", "です"]
        );
        assert_eq!([cut("Shusaku", 7), cut("Shusaku", 6)], ["Shusaku", "Shusa…"]);
    }
}
