//! The rules, held to known cases and counts, to a plain flood fill and to GNU Go.

mod cases;
mod counts;
mod flood_fill;
mod gnugo;

use super::game::Illegal;
use super::*;
use crate::world::{Size, Topology};

fn shape(width: u64, height: u64, topology: Topology) -> BoardShape {
    BoardShape::new(Size::new(width, height), topology).unwrap()
}

fn flat(side: u64) -> BoardShape {
    shape(side, side, Topology::Bounded)
}

fn game(shape: BoardShape, set: RuleSet, ko: Ko) -> Game {
    Game::new(shape, Rules { set, ko }, Score(0))
}

/// A move on every point, legal or not.
fn plays(shape: BoardShape) -> impl Iterator<Item = Move> {
    shape.points().map(Move::Play)
}

fn stones(game: &Game) -> Vec<Option<Colour>> {
    game.shape().points().map(|point| game.board().stone(point)).collect()
}
