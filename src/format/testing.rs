//! What the formats' tests share.

use std::io::Read;

use anyhow::Result;
use rand::RngExt;
pub use rand::{SeedableRng, rngs::Xoshiro256PlusPlus as Rng};

use super::{Credits, Document, Format, Notation, ReadOptions, Reader, Subject, write};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::world::{Cells, Density, Grid, Layer, Size, Space, soup};

pub fn read_with(source: impl Read + Send, options: ReadOptions) -> Result<Vec<Document>> {
    Reader::new(Box::new(source), options).collect()
}

pub fn read_all(source: impl Read + Send) -> Result<Vec<Document>> {
    read_with(source, ReadOptions::default())
}

/// The message, with its causes, for an input that must be refused.
pub fn refusal(source: impl Read + Send) -> String {
    format!("{:#}", read_all(source).unwrap_err())
}

pub fn written(format: Format, pattern: &Pattern, credits: &Credits) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(&mut bytes, format, &Subject::of(pattern, credits, &Notation::default())).unwrap();
    bytes
}

/// The pattern that a document with a rule describes.
pub fn pattern_of(Document { cells, space, rule, generation, .. }: Document) -> Pattern {
    Pattern { cells, space: space.unwrap_or(Space::Plane), rule: rule.unwrap(), generation }
}

pub fn on_the_plane(cells: Cells) -> Pattern {
    Pattern { cells, space: Space::Plane, rule: Rule::LIFE, generation: 0 }
}

pub fn random_grid(width: u64, height: u64, density: f64, seed: u64) -> Grid {
    soup(Size::new(width, height), seed, Density::new(density).unwrap()).unwrap()
}

pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.random_range(0..choices.len())]
}

impl Document {
    pub(super) fn grid(&self) -> &Grid {
        let Layer::Grid(grid) = self.cells.live() else { panic!("{self:?} is not a grid") };
        grid
    }
}
