//! The tiles that the next round must run.
//!
//! They are listed by number, which is their order in memory, so the CPU fetches them ahead.
//! Calling a tile only stores two bytes: there is no branch, for nothing could predict it.

use std::mem;

use super::map::NO_TILE;
use super::pages::Id;

const GROUP: usize = 64;

#[derive(Default)]
pub struct Awake {
    pub ids: Vec<Id>,
    /// 1 for each tile that is called for the next list.
    tiles: Vec<u8>,
    /// 1 for each group with such a tile, so that sleepers cost next to nothing to pass over.
    groups: Vec<u8>,
}

/// Clears a group of flags, and gives the places of those that were set.
#[inline(always)]
fn take(flags: &mut [u8; GROUP]) -> impl Iterator<Item = usize> + use<> {
    let mut bits = 0;
    for (index, &eight) in mem::replace(flags, [0; GROUP]).as_chunks().0.iter().enumerate() {
        // The product has the low bit of every byte in its top byte.
        bits |= u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * index);
    }
    std::iter::from_fn(move || {
        let place = (bits != 0).then_some(bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(place)
    })
}

impl Awake {
    /// Readies it for ids under `limit`.
    #[inline]
    pub fn make_room(&mut self, limit: usize) {
        if self.tiles.len() < limit {
            self.tiles.resize(limit.next_multiple_of(GROUP), 0);
            self.groups.resize(limit.div_ceil(GROUP).next_multiple_of(GROUP), 0);
        }
    }

    /// Calls these tiles, of which any may be `NO_TILE`.
    #[inline(always)]
    pub fn wake(&mut self, ids: impl IntoIterator<Item = Id>) {
        let (tiles, groups) = (&mut self.tiles[..], &mut self.groups[..]);
        for id in ids {
            (tiles[id as usize], groups[id as usize / GROUP]) = (1, 1);
        }
    }

    pub fn is_woken(&self, id: Id) -> bool {
        self.tiles[id as usize] == 1
    }

    /// Those that were called are now awake, and no others.
    #[inline(always)]
    pub fn list_woken(&mut self) {
        self.ids.clear();
        self.tiles[NO_TILE as usize] = 0;
        let tiles = self.tiles.as_chunks_mut().0;
        for (index, groups) in self.groups.as_chunks_mut().0.iter_mut().enumerate() {
            for group in take(groups).map(|group| GROUP * index + group) {
                for tile in take(&mut tiles[group]) {
                    self.ids.push((GROUP * group + tile) as Id);
                }
            }
        }
    }
}
