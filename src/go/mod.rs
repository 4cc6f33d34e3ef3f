//! The board game Go: its rules, and its records.

mod board;
mod count;
mod game;
pub mod gtp;
mod limits;
pub mod picture;
mod point;
mod record;
mod rules;
mod sgf;
#[cfg(test)]
mod tests;

pub use board::Board;
pub use count::{Agreement, Count, Outcome};
pub use game::{Ending, Game, Illegal, Turn};
pub use limits::Limit;
pub use point::{Colour, Move, PerColour, Point, Shape};
pub use record::{
    Options, Record, Source, draw_board, is_illegal_move, parse_points, write_diagram, write_rows,
};
pub use rules::{Counting, Ko, RuleSet, Rules, Score};
