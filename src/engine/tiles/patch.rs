//! The tiles' cells, kept in pages that can be handed to a thread.

use std::ops::{Index, IndexMut};

use super::layout::{RIM, Span};
use crate::engine::kernel::{MOST_LANES, Square};

pub type Id = u32;

/// The patches in a page.
pub const PAGE: usize = 16;

/// A tile's cells.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Patch {
    /// Its own, inside an empty rim.
    pub square: Square,
    /// Its first and last `RIM` rows again. A neighbour finds them in one cache line, not six.
    pub hems: [[u64; MOST_LANES]; 2],
}

impl Patch {
    pub const EMPTY: Self = Self { square: Square::EMPTY, hems: [[0; MOST_LANES]; 2] };

    /// Copies the hems from the square.
    #[inline(always)]
    pub fn sew(&mut self, down: Span, lanes: usize) {
        for (hem, first) in self.hems.iter_mut().zip([RIM, down.length.into()]) {
            for (row, cells) in hem[..RIM].iter_mut().enumerate() {
                *cells = self.square.0[Square::word_of((first + row) % 64, lanes)];
            }
        }
    }
}

/// A patch for each id.
#[derive(Default)]
pub struct Pages(pub Vec<Box<[Patch; PAGE]>>);

impl Pages {
    /// Adds empty pages until it holds so many patches. `None` if the system refuses.
    pub fn cover(&mut self, patches: usize) -> Option<()> {
        while PAGE * self.0.len() < patches {
            let mut page = Vec::new();
            page.try_reserve_exact(PAGE).and(self.0.try_reserve(1)).ok()?;
            page.resize(PAGE, Patch::EMPTY);
            self.0.push(page.try_into().ok()?);
        }
        Some(())
    }
}

impl Index<Id> for Pages {
    type Output = Patch;

    #[inline(always)]
    fn index(&self, id: Id) -> &Patch {
        &self.0[id as usize / PAGE][id as usize % PAGE]
    }
}

impl IndexMut<Id> for Pages {
    #[inline(always)]
    fn index_mut(&mut self, id: Id) -> &mut Patch {
        &mut self.0[id as usize / PAGE][id as usize % PAGE]
    }
}
