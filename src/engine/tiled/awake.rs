//! Lists the tiles that the next round must run, for `tiles` and for `sparse`.
//!
//! They are listed by number, which is their order in memory, so the CPU fetches them ahead. Waking
//! a tile only stores two bytes. It takes no branch, as the CPU could not predict one.

use std::mem;

use super::index::{Id, NO_TILE};

const GROUP: usize = 64;

#[derive(Default)]
pub struct Awake {
    pub ids: Vec<Id>,
    /// This has a 1 for each tile that has been woken for the next round.
    tiles: Vec<u8>,
    /// This has a 1 for each group with such a tile, so that sleeping groups are passed quickly.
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
    /// Makes room for the ids under `limit`.
    #[inline]
    pub fn make_room(&mut self, limit: usize) {
        if self.tiles.len() < limit {
            self.tiles.resize(limit.next_multiple_of(GROUP), 0);
            self.groups.resize(limit.div_ceil(GROUP).next_multiple_of(GROUP), 0);
        }
    }

    /// Wakes these tiles for the next round. Any of them may be `NO_TILE`.
    #[inline(always)]
    pub fn wake(&mut self, ids: impl IntoIterator<Item = Id>) {
        let tiles = &mut self.tiles[..];
        let groups = &mut self.groups[..];
        for id in ids {
            tiles[id as usize] = 1;
            groups[id as usize / GROUP] = 1;
        }
    }

    pub fn is_woken(&self, id: Id) -> bool {
        self.tiles[id as usize] == 1
    }

    /// Makes `ids` the tiles that have been woken since the last call.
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
