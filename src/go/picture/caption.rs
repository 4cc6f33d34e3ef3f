//! Writes the text of a picture: the players above the board, and the status and comment below.

use std::io::{self, Write};

use super::board::{MARGIN, draw_figure};
use crate::go::{Colour, Record};
use crate::view::{cut, printable, wrapped, xml_text};

pub const HEADER_HEIGHT: i32 = 72;
const LINE_HEIGHT: i32 = 24;
const MOST_COMMENT_LINES: usize = 8;

/// These are generous estimates of the width of a Latin letter, in pixels.
const NAME_LETTER: i32 = 12;
const COMMENT_LETTER: i32 = 9;

/// A class in `style.svg`, and the text.
type Line = (&'static str, String);

fn name(record: &Record, colour: Colour) -> String {
    record.player(colour).map_or_else(|| colour.to_string(), |name| printable(&name).into())
}

pub fn write_title(out: &mut dyn Write, record: &Record) -> io::Result<()> {
    let [black, white] = Colour::BOTH.map(|colour| xml_text(&name(record, colour)));
    writeln!(out, "<title>{black} vs {white}: {}</title>", xml_text(&record.status_line()))
}

pub fn write_header(out: &mut dyn Write, record: &Record, width: i32) -> io::Result<()> {
    let sides = [(Colour::Black, MARGIN, 1, "start"), (Colour::White, width - MARGIN, -1, "end")];
    for (colour, edge, inwards, anchor) in sides {
        let stone = (edge + inwards * 24, HEADER_HEIGHT / 2);
        draw_figure(out, &format!("{colour}-stone"), stone)?;
        if record.result().is_none()
            && record.game().ending().is_none()
            && record.game().state.to_move == colour
        {
            draw_figure(out, "turn", stone)?;
        }
        let name = cut(&name(record, colour), (width / 2 - MARGIN - 60) / NAME_LETTER);
        let mut captures = format!("{} captured", record.game().state.prisoners[colour]);
        if let Some(count) = record.count() {
            captures = format!("{} points, {captures}", count.score[colour]);
        }
        let x = edge + inwards * 56;
        for (class, y, text) in [("name", 33, name), ("aside", 53, captures)] {
            write_text(out, class, (x, y), anchor, &text)?;
        }
    }
    Ok(())
}

pub fn footer(record: &Record, width: i32) -> Vec<Line> {
    let room = (width - 2 * MARGIN) / COMMENT_LETTER;
    let comment = wrapped(&record.comment().unwrap_or_default(), room, MOST_COMMENT_LINES);
    let lines = [("state", cut(&record.status_line(), room)), ("aside", record.rules_line())];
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
