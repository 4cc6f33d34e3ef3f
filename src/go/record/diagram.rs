//! Writes a position as bare rows, or as a diagram with all that is needed to play on from it.
//!
//! ```text
//!    A B C
//!  3 . . . 3
//!  2 .(X). 2
//!  1 . . . 1
//!    A B C
//! to move: White
//! ```

use std::io::{self, Write};

use super::{Record, fields};
use crate::go::{Board, BoardShape, Colour, Move, Point, Turn};
use crate::view::printable;

pub const TO_MOVE: &str = "to move";
pub const RULES: &str = "rules";
pub const KOMI: &str = "komi";
pub const HANDICAP: &str = "handicap";
pub const RESULT: &str = "result";

fn symbol(stone: Option<Colour>) -> char {
    stone.map_or('.', Colour::symbol)
}

pub fn write_rows(out: &mut dyn Write, board: &Board) -> io::Result<()> {
    let shape = board.shape();
    let mut text = String::new();
    for point in shape.points() {
        text.push(symbol(board.stone(point)));
        text.extend((point.column == shape.width() - 1).then_some('\n'));
    }
    out.write_all(text.as_bytes())
}

pub fn write_diagram(out: &mut dyn Write, record: &Record) -> io::Result<()> {
    out.write_all(draw_board(record, |text, _, symbol| text.push(symbol)).as_bytes())?;
    fields_of(record).try_for_each(|(key, text)| writeln!(out, "{key}: {}", printable(&text)))
}

/// The lines of the board and its coordinates. `paint` adds each point, given its plain symbol.
pub fn draw_board(record: &Record, mut paint: impl FnMut(&mut String, Point, char)) -> String {
    let board = record.game.board();
    let shape = record.game.shape();
    let stars = shape.star_points();
    let last = record.last_turn().map(|(_, turn)| turn.play);
    let is_last = |point| last == Some(Move::Play(point)) && board.stone(point).is_some();
    // Columns with names of two letters need more room.
    let is_wide = shape.width() > BoardShape::LONGEST_IN_GTP;
    let pitch = 2 + usize::from(is_wide);
    let names =
        (0..shape.width()).map(|column| format!("{:>pitch$}", BoardShape::column_name(column)));
    let names = format!("  {}\n", names.collect::<String>());

    let mut text = names.clone();
    for row in 0..shape.height() {
        let number = shape.row_number(row);
        text += &format!("{number:2}");
        let mut gap = ' ';
        for point in (0..shape.width()).map(|column| Point::new(column, row)) {
            if is_wide {
                text.push(std::mem::replace(&mut gap, ' '));
            }
            text.push(if is_last(point) { '(' } else { gap });
            let stone = board.stone(point);
            let is_star = stone.is_none() && stars.contains(&point);
            paint(&mut text, point, if is_star { '+' } else { symbol(stone) });
            gap = if is_last(point) { ')' } else { ' ' };
        }
        text += &format!("{gap}{number}\n");
    }
    text + &names
}

/// The keys and values that are written under the board.
fn fields_of(record: &Record) -> impl Iterator<Item = (&'static str, String)> {
    let game = &record.game;
    let shape = record.game.shape();
    let state = game.state;
    let [black, white] = game.state.prisoners.0;
    let last_move =
        |(number, Turn { colour, play })| format!("{number}, {colour} {}", shape.name(play));
    let names = |points: &[Point]| (!points.is_empty()).then(|| shape.point_names(points, ","));
    let all = [
        (TO_MOVE, Some(state.to_move.to_string())),
        (fields::LAST_MOVE, record.last_turn().map(last_move)),
        (fields::KO, names(state.ko.as_slice())),
        (fields::PASSES, (state.passes > 0).then(|| state.passes.to_string())),
        (fields::BUTTON, state.button.map(|colour| colour.to_string())),
        (fields::CAPTURES, Some(format!("Black {black}, White {white}"))),
        (fields::DEAD, names(&record.agreement.dead)),
        (fields::SEKI, names(&record.agreement.seki)),
        (RESULT, record.result()),
        ("Black", record.player(Colour::Black)),
        ("White", record.player(Colour::White)),
        (RULES, Some(game.rules.set.to_string())),
        (KOMI, Some(game.komi.to_string())),
        (HANDICAP, (game.handicap > 0).then(|| game.handicap.to_string())),
    ];
    let known = all.into_iter().filter_map(|(key, text)| Some((key, text?)));
    known.chain(fields::of_unusual_rules(game))
}
