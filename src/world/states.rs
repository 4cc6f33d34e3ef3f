//! Reads, builds and compares cells by their states, where one layer is not enough.

use super::{
    Cells, Combination, Layer, Point, Rect, Size, StateTree, Stop, Summary, Tree, TreeBuilder,
    low_bits,
};
use crate::system::memory::OutOfMemory;

/// A horizontal run of cells in one live state. Columns and rows count from a window's corner.
#[derive(Clone, Copy)]
pub struct Run {
    pub x: u64,
    pub y: u64,
    pub length: u64,
    pub state: u8,
}

impl Cells {
    /// Visits the live cells of a window in reading order. A run may go on in the next one.
    pub fn for_each_run<E: From<OutOfMemory>>(
        &self,
        window: Rect,
        mut visit: impl FnMut(Run) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut words = vec![0; self.digits().len()];
        self.view(window).for_each_live_row(|y, pieces| {
            for &(x, mut live) in pieces {
                let piece = Rect::new(window.corner.offset(x, y), Size::new(64, 1));
                let mut ends = !(live >> 1);
                for (word, digit) in words.iter_mut().zip(self.digits()) {
                    digit.view(piece).read_row(0, std::slice::from_mut(word));
                    ends |= *word ^ *word >> 1;
                }
                while live != 0 {
                    let first = live.trailing_zeros();
                    let length = (ends >> first).trailing_zeros() + 1;
                    let state = 1 + words
                        .iter()
                        .rfold(0, |number, word| 2 * number + (word >> first & 1) as u8);
                    visit(Run { x: x + u64::from(first), y, length: length.into(), state })?;
                    live &= !low_bits((first + length) as usize);
                }
            }
            Ok(())
        })
    }

    /// Writes the states of a window's live cells into rows that are `stride` apart.
    pub fn copy_states(
        &self,
        window: Rect,
        states: &mut [u8],
        stride: usize,
    ) -> Result<(), OutOfMemory> {
        self.for_each_run(window, |Run { x, y, length, state }| {
            states[y as usize * stride + x as usize..][..length as usize].fill(state);
            Ok(())
        })
    }

    /// The cells of a window, where they are.
    pub fn to_state_tree(&self, window: Rect, centre: Point) -> Result<StateTree, Stop> {
        let layers = self.layers().map(|layer| layer.view(window).to_tree(centre));
        StateTree::of_layers(layers.collect::<Result<_, _>>()?, centre)
    }

    pub fn of_state_tree(tree: &mut StateTree, states: u16) -> Result<Self, Stop> {
        Ok(Self::of_layers(
            tree.split_into_layers(Self::digits_for(states))?.into_iter().map(Layer::Tree),
        ))
    }

    /// The centre about which a tree of these cells is quickest to make.
    pub fn centre(&self) -> Point {
        let own = if let Layer::Tree(tree) = self.live() { tree.centre() } else { None };
        own.unwrap_or(Point::ORIGIN)
    }

    /// Returns the highest state of any cell, but never less than 1.
    pub fn highest_state(&self) -> Result<u8, Stop> {
        match self.digits() {
            [] => Ok(1),
            _ => Ok(self.to_state_tree(Rect::PLANE, self.centre())?.highest_state().max(1)),
        }
    }

    /// Lays two windows corner on corner, and finds the cells that live in both but in different
    /// states. It gives their number, and the first of them.
    pub fn recoloured(
        &self,
        window: Rect,
        other: &Self,
        other_window: Rect,
    ) -> Result<Option<(u128, Point)>, Stop> {
        let depth = self.digits().len().max(other.digits().len());
        if depth == 0 {
            return Ok(None);
        }
        let both =
            Rect::new(Point::ORIGIN, window.size).hull(Rect::new(Point::ORIGIN, other_window.size));
        let mut found = Layer::Tree(Tree::empty());
        for n in (0..=depth).rev() {
            let mut differing = Layer::Tree(Tree::empty());
            for (cells, window) in [(self, window), (other, other_window)] {
                if let Some(layer) = cells.layers().nth(n) {
                    differing.combine(layer.view(window), Point::ORIGIN, Combination::Xor)?;
                }
            }
            let how = if n > 0 { Combination::Or } else { Combination::Remove };
            found.combine(differing.view(both), Point::ORIGIN, how)?;
        }
        let Summary { population, live_box } = found.summary();
        let top_row = |live: Rect| {
            found.view(Rect::new(live.corner, Size::new(live.size.width, 1))).summary().live_box
        };
        Ok(live_box.and_then(top_row).map(|row| (population, row.corner)))
    }
}

/// Makes cells of runs that come in any order, and never overlap.
pub struct CellsBuilder {
    pub live: TreeBuilder,
    digits: Vec<TreeBuilder>,
}

impl CellsBuilder {
    pub fn new() -> Self {
        Self { live: TreeBuilder::new(), digits: Vec::new() }
    }

    /// Gives a state to cells that are brought to life through `live`, before or after.
    pub fn colour(&mut self, at: Point, length: u64, state: u8) -> Result<(), Stop> {
        let number = u32::from(state.saturating_sub(1));
        while number >> self.digits.len() != 0 {
            self.digits.push(TreeBuilder::new());
        }
        let mut set =
            self.digits.iter_mut().enumerate().filter(|(place, _)| number >> place & 1 == 1);
        set.try_for_each(|(_, digit)| digit.add_run(at, length))
    }

    pub fn add_run(&mut self, at: Point, length: u64, state: u8) -> Result<(), Stop> {
        if state > 0 {
            self.live.add_run(at, length)?;
        }
        self.colour(at, length, state)
    }

    pub fn finish(self) -> Result<Cells, Stop> {
        let layers =
            [self.live].into_iter().chain(self.digits).map(|it| it.finish().map(Layer::Tree));
        Ok(Cells::of_layers(layers.collect::<Result<Vec<_>, _>>()?))
    }
}
