//! The board game Go: its rules, and its records.

mod board;
mod count;
mod game;
pub mod gtp;
pub mod picture;
mod point;
mod rules;
#[cfg(test)]
mod tests;

pub use board::Board;
pub use count::{Agreement, Count, Outcome};
pub use game::{Ending, Game, Illegal, Standing, Turn};
pub use point::{Colour, Move, PerColour, Point, Shape};
pub use rules::{Counting, Ko, Komi, RuleSet, Rules};
