//! Draws a record's labels and symbols, and fades what its view leaves out.

use std::io::{self, Write};

use super::board::{self, PITCH, centre};
use super::figures::{Font, INK, STONE, WOOD};
use crate::go::record::{Mark, Marks, Symbol, View};
use crate::go::{Board, BoardShape, Record};
use crate::view::{cut, printable};

/// A longer label would cover the points beside it.
const LONGEST_LABEL: i32 = 6;

/// Draws the current position, and over it what the record marks there.
pub fn write_marked_position(out: &mut dyn Write, record: &Record) -> io::Result<()> {
    let game = record.game();
    board::write_position(out, record)?;
    write_marks(out, &record.marks(), game.board())?;
    record.view().map_or(Ok(()), |view| write_veil(out, &view, game.shape()))
}

pub fn write_marks(out: &mut dyn Write, marks: &Marks, board: &Board) -> io::Result<()> {
    for (&point, mark) in marks {
        let (x, y) = centre(point);
        let stone = board.stone(point);
        let colour = stone.map_or(INK, |stone| STONE[stone.opponent()]);
        // This hides the lines of the board, or the glint of a stone.
        let ground = stone.map_or(WOOD, |stone| STONE[stone]);
        let ground = format!(r#"<circle cx="{x}" cy="{y}" r="17" fill="{ground}"/>"#);
        let (class, shape) = match mark {
            Mark::Label(text) => ("label", label(text, (x, y), colour)),
            Mark::Symbol(symbol) => {
                let (class, path) = outline(*symbol, (x, y));
                let paint = format!(r#"fill="none" stroke="{colour}" stroke-width="2.5""#);
                (class, format!(r#"<path d="{path}" {paint}/>"#))
            }
        };
        writeln!(out, r#"<g class="{class}">{ground}{shape}</g>"#)?;
    }
    Ok(())
}

fn label(text: &str, (x, y): (i32, i32), colour: &'static str) -> String {
    let text = cut(&printable(&text.trim().replace(['\n', '\t'], " ")), LONGEST_LABEL);
    let width: i32 = text.chars().map(|symbol| if symbol < '\u{2e80}' { 1 } else { 2 }).sum();
    let size = (46 / width.max(1)).min(22);
    Font { size, colour, is_bold: true }.text((x, y + size * 7 / 20), "middle", &text)
}

/// The name of a symbol, and its path.
fn outline(symbol: Symbol, (x, y): (i32, i32)) -> (&'static str, String) {
    match symbol {
        Symbol::Triangle => ("triangle", format!("M{x} {}l11 19h-22z", y - 12)),
        Symbol::Square => ("square", format!("M{} {}h18v18h-18z", x - 9, y - 9)),
        Symbol::Circle => {
            ("circle", format!("M{} {y}a12 12 0 0 0 24 0a12 12 0 0 0 -24 0z", x - 12))
        }
        Symbol::Cross => ("cross", format!("M{} {}l18 18m0 -18l-18 18", x - 9, y - 9)),
    }
}

/// Lays a veil over each run of points that are out of view. The coordinates stay readable.
pub fn write_veil(out: &mut dyn Write, view: &View, shape: BoardShape) -> io::Result<()> {
    let points = Vec::from_iter(shape.points().filter(|&point| !view[shape.index(point)]));
    let mut path = String::new();
    for run in points.chunk_by(|a, b| a.row == b.row && a.column + 1 == b.column) {
        let (x, y) = centre(run[0]);
        let width = PITCH * run.len() as i32;
        path += &format!("M{} {}h{width}v{PITCH}h-{width}z", x - PITCH / 2, y - PITCH / 2);
    }
    if path.is_empty() {
        return Ok(());
    }
    writeln!(out, r#"<path class="veil" d="{path}" fill="{WOOD}" fill-opacity="0.88"/>"#)
}
