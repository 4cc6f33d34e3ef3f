//! A page that steps through a game. It holds the last position as a picture, and a hidden list
//! from which its script draws the earlier ones. Players' text is only ever the text of an element.

use std::io::{self, Write};

use super::figures::Figure;
use super::{board, frame};
use crate::go::sgf::in_page;
use crate::go::{Colour, Move, Point, Record};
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
    frame::write(out, record, moves, &[], |out| board::write_position(out, record))?;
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

/// An item for each position, last first. Its `stones` turn the one that came before it in the list
/// into its own: each is a place in the picture, and a colour or none.
fn write_positions(out: &mut dyn Write, record: &Record) -> io::Result<()> {
    let (game, mut comments) = (record.game(), record.comments_backwards());
    let (shape, length) = (game.shape(), game.turns().len());
    let last =
        Vec::from_iter(shape.points().filter_map(|at| Some((at, Some(game.board().stone(at)?)))));
    writeln!(out, r#"<ol id="positions">"#)?;
    for moves in (0..=length).rev() {
        let changes = if moves == length { &last } else { game.changes_of(moves) };
        write!(out, r#"<li data-stones=""#)?;
        for &(point, stone) in changes.iter().rev() {
            write!(
                out,
                "{}:{} ",
                place(point),
                stone.map(|it| it.to_string()).unwrap_or_default()
            )?;
        }
        let (state, turn) = (game.state_after(moves), record.last_of(moves));
        if let Some(Move::Play(point)) = turn.map(|(_, turn)| turn.play) {
            write!(out, r#"" data-last="{}"#, place(point))?;
        }
        state.ko.map_or(Ok(()), |point| write!(out, r#"" data-ko="{}"#, place(point)))?;
        let ([black, white], to_move) = (state.prisoners.0, state.to_move as usize);
        write!(out, r#"" data-captures="{black} {white}" data-turn="{to_move}">"#)?;
        write!(out, "<h1>{}</h1><p>", xml_text(&record.status_after(moves)))?;
        for line in comments.next().flatten().unwrap_or_default().lines() {
            writeln!(out, "{}", xml_text(&printable(&line.replace('\t', " "))))?;
        }
        writeln!(out, "</p></li>")?;
    }
    writeln!(out, "</ol>")
}
