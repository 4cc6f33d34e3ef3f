//! The board game Go: its rules (`game`, `count`), its records (`sgf`, `record`), pictures of it
//! (`picture`) and the engines that play it (`gtp`).

mod board;
mod count;
mod format;
mod game;
pub mod gtp;
mod limits;
mod picture;
mod point;
mod record;
mod rule_names;
mod rules;
mod servers;
mod sgf;
#[cfg(test)]
mod tests;

pub use board::Board;
pub use count::{Agreement, Count, Outcome};
pub use format::Format;
pub use game::{Game, GameEnd, Turn};
pub use picture::MoveRange;
pub use point::{BoardShape, Colour, Move, PerColour, Point};
pub use record::{Options, ReadError, Record, RecordSource, draw_board};
pub use rules::{Counting, Ko, RuleSet, Rules, Score, Tax};
