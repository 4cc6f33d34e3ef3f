//! A page that steps through a game. It holds the last position as a picture, and a hidden list
//! from which its script draws the others, and the record itself.
//! Players' text is only ever the text of an element.

use std::io::{self, Write};

use super::figures::Figure;
use super::{board, frame, markup};
use crate::go::record::{Step, Walk};
use crate::go::sgf::in_page;
use crate::go::{BoardShape, Colour, Move, Point, Record};
use crate::view::{printable, xml_text};
use crate::world::WriteError;

const PAGE: &str = include_str!("page.html");
const MARKER: &str = "<!-- game -->\n";

pub fn write_page(out: &mut dyn Write, record: &Record, is_live: bool) -> Result<(), WriteError> {
    let (before, after) = PAGE.split_once(MARKER).expect("the page has its marker");
    out.write_all(before.as_bytes())?;
    if is_live {
        writeln!(out, r#"<noscript id="live"><meta http-equiv="refresh" content="1"></noscript>"#)?;
    }
    writeln!(out, "<main>")?;
    let moves = record.game().turns().len();
    frame::write(out, record, moves, &[], |out| markup::write_marked_position(out, record))?;
    writeln!(out, r#"<p id="rules">{}</p>"#, record.rules_line())?;
    write_positions(out, record)?;
    writeln!(out, r#"</main><svg id="figures" display="none">"#)?;
    let figures = Colour::BOTH.into_iter().flat_map(|it| [Figure::Stone(it), Figure::Last(it)]);
    figures.chain([Figure::Ko, Figure::Turn]).try_for_each(|it| it.write(out, (0, 0)))?;
    writeln!(out, "</svg>")?;
    in_page::embed(out, |out| record.write_sgf(out))?;
    Ok(out.write_all(after.as_bytes())?)
}

fn place(point: Point) -> String {
    let (x, y) = board::centre(point);
    format!("{x},{y}")
}

/// An item for each step of the walk through the record, in its order.
fn write_positions(out: &mut dyn Write, record: &Record) -> Result<(), WriteError> {
    writeln!(out, r#"<ol id="positions">"#)?;
    let mut walk = Walk::new(record);
    while let Some(step) = walk.next_step().map_err(WriteError::Refused)? {
        write_step(out, &step, record.game().shape())?;
    }
    Ok(writeln!(out, "</ol>")?)
}

/// Writes one step. Its `stones` are the changes from its parent's board, each a place in the
/// picture and a colour or none. Its parent is the latest earlier item whose `depth` is one less.
fn write_step(out: &mut dyn Write, step: &Step, shape: BoardShape) -> io::Result<()> {
    let class = if step.is_current { r#" id="current" class="shown""# } else { "" };
    write!(out, r#"<li{class} data-depth="{}" data-stones=""#, step.depth)?;
    for &point in &step.changed {
        let stone = step.board.stone(point).map(|colour| colour.to_string());
        write!(out, "{}:{} ", place(point), stone.unwrap_or_default())?;
    }
    if let Some(turn) = step.turn {
        write!(out, r#"" data-move="{} {}"#, turn.colour, shape.name(turn.play))?;
    }
    if let Some(Move::Play(point)) = step.last.map(|turn| turn.play) {
        write!(out, r#"" data-last="{}"#, place(point))?;
    }
    step.state.ko.map_or(Ok(()), |point| write!(out, r#"" data-ko="{}"#, place(point)))?;
    let [black, white] = step.state.prisoners.0;
    let to_move = step.state.to_move as usize;
    write!(out, r#"" data-captures="{black} {white}" data-turn="{to_move}">"#)?;
    write!(out, "<h1>{}</h1><p>", xml_text(&step.status))?;
    for line in step.comment.lines() {
        writeln!(out, "{}", xml_text(&printable(&line.replace('\t', " "))))?;
    }
    write!(out, "</p>")?;
    if !step.marks.is_empty() {
        write!(out, r#"<svg class="marks">"#)?;
        markup::write_marks(out, &step.marks, step.board)?;
        write!(out, "</svg>")?;
    }
    if let Some(view) = &step.view {
        write!(out, r#"<svg class="view">"#)?;
        markup::write_veil(out, view, shape)?;
        write!(out, "</svg>")?;
    }
    writeln!(out, "</li>")
}
