//! Writes the text of a picture: the players above the board, and the status and comment below.

use std::io::{self, Write};

use super::board::MARGIN;
use super::figures::{Figure, Font};
use crate::go::{Colour, Record};
use crate::view::{cut, printable, wrapped, xml_text};

pub const HEADER_HEIGHT: i32 = 72;
const LINE_HEIGHT: i32 = 24;
const MOST_COMMENT_LINES: usize = 8;

/// These are generous estimates of the width of a Latin letter, in pixels.
const NAME_LETTER: i32 = 12;
const COMMENT_LETTER: i32 = 9;

pub const PLAIN: Font = Font { size: 15, colour: "#ece5d8", is_bold: false };
pub const STATUS: Font = Font { is_bold: true, ..PLAIN };
pub const ASIDE: Font = Font { size: 13, colour: "#aaa192", ..PLAIN };
const NAME: Font = Font { size: 18, ..STATUS };

pub type CaptionLine = (Font, String);

fn name(record: &Record, colour: Colour) -> String {
    record.player(colour).map_or_else(|| colour.to_string(), |name| printable(&name).into())
}

pub fn write_title(out: &mut dyn Write, record: &Record, moves: usize) -> io::Result<()> {
    let [black, white] = Colour::BOTH.map(|colour| xml_text(&name(record, colour)));
    writeln!(out, "<title>{black} vs {white}: {}</title>", xml_text(&record.status_after(moves)))
}

pub fn write_header(
    out: &mut dyn Write,
    record: &Record,
    moves: usize,
    width: i32,
) -> io::Result<()> {
    let game = record.game();
    let state = record.game().state_after(moves);
    let is_now = moves == game.turns().len();
    let is_over = is_now && (record.result().is_some() || game.ending().is_some());
    let sides = [(Colour::Black, MARGIN, 1, "start"), (Colour::White, width - MARGIN, -1, "end")];
    for (colour, edge, inwards, anchor) in sides {
        let stone = (edge + inwards * 24, HEADER_HEIGHT / 2);
        writeln!(out, r#"<g class="player">"#)?;
        Figure::Stone(colour).write(out, stone)?;
        if !is_over && state.to_move == colour {
            Figure::Turn.write(out, stone)?;
        }
        let name = cut(&name(record, colour), (width / 2 - MARGIN - 60) / NAME_LETTER);
        let mut captures = format!("{} captured", state.prisoners[colour]);
        if let Some(count) = record.count().filter(|_| is_now) {
            captures = format!("{} points, {captures}", count.score[colour]);
        }
        let x = edge + inwards * 56;
        let texts = [NAME.text((x, 33), anchor, &name), ASIDE.text((x, 53), anchor, &captures)];
        writeln!(out, "{}</g>", texts.concat())?;
    }
    Ok(())
}

/// How many letters fit in a line.
pub fn room(width: i32) -> i32 {
    (width - 2 * MARGIN) / COMMENT_LETTER
}

pub fn footer(record: &Record, width: i32) -> Vec<CaptionLine> {
    let comment = wrapped(&record.comment().unwrap_or_default(), room(width), MOST_COMMENT_LINES);
    let lines = [(STATUS, cut(&record.status_line(), room(width))), (ASIDE, record.rules_line())];
    lines.into_iter().chain(comment.into_iter().map(|line| (PLAIN, line))).collect()
}

pub fn height(footer: &[CaptionLine]) -> i32 {
    (footer.len() as i32 + i32::from(!footer.is_empty())) * LINE_HEIGHT
}

pub fn write_footer(
    out: &mut dyn Write,
    footer: &[CaptionLine],
    width: i32,
    top: i32,
) -> io::Result<()> {
    footer.iter().zip(1..).try_for_each(|((font, text), number)| {
        writeln!(out, "{}", font.text((width / 2, top + 6 + number * LINE_HEIGHT), "middle", text))
    })
}
