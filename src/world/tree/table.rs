//! A set that numbers its items in the order they came.
//!
//! The items lie in one array, so those made together are read together. The
//! index beside it has four bytes a slot: an item's number, and in the bits that
//! leaves over, more of its hash. So a miss seldom looks at any item at all.

use std::hint::black_box;

use anyhow::{Result, ensure};

use crate::world::Budget;

const FEWEST_SLOTS: usize = 64;
/// A node's number must leave a bit free, to tell leaves from branches.
const MOST_ITEMS: usize = (1 << 31) - 2;

pub trait Item: Copy {
    fn hash(&self) -> u64;
    fn is_same(&self, other: &Self) -> bool;
}

pub struct Table<T> {
    /// Item 0 is the one given at the start. It is not in the index, so a slot of 0 is free.
    pub items: Vec<T>,
    /// A power of two of them, probed in order, and at most three quarters full.
    slots: Vec<u32>,
}

impl<T: Item> Table<T> {
    pub fn new(first: T) -> Self {
        Self { items: vec![first], slots: vec![0; FEWEST_SLOTS] }
    }

    pub fn bytes(&self) -> usize {
        self.items.capacity() * size_of::<T>() + self.slots.len() * size_of::<u32>()
    }

    /// How many items can be added before the table must grow.
    #[inline]
    pub fn room(&self) -> usize {
        self.items.capacity().min(self.slots.len() / 4 * 3).saturating_sub(self.items.len())
    }

    /// The first slot to try, and the bits that an entry has beside its number.
    #[inline]
    fn locate(&self, item: &T) -> (usize, u32) {
        let (hash, mask) = (item.hash(), self.slots.len() - 1);
        ((hash >> 32) as usize & mask, hash as u32 & !(mask as u32))
    }

    /// The items' numbers, with 0 for any that is like item 0. There must be room for them all.
    ///
    /// A lookup waits for memory twice, for the index and for the item. Taking
    /// each step for all of them before the next lets those waits overlap.
    #[inline(always)]
    pub fn intern<const N: usize>(&mut self, items: [T; N]) -> [u32; N] {
        let mask = self.slots.len() - 1;
        let (mut places, mut numbers) = ([(0, 0); N], [0; N]);
        for n in 0..N {
            places[n] = self.locate(&items[n]);
            black_box(self.slots[places[n].0]);
        }
        for n in 0..N {
            let (mut slot, tag) = places[n];
            while (self.slots[slot] != 0) & ((self.slots[slot] ^ tag) as usize > mask) {
                slot = (slot + 1) & mask;
            }
            numbers[n] = self.slots[slot] & mask as u32;
            places[n].0 = slot;
            black_box(self.items[numbers[n] as usize]);
        }
        for n in 0..N {
            if !self.items[numbers[n] as usize].is_same(&items[n]) {
                numbers[n] = self.find_or_add(items[n], places[n]);
            }
        }
        numbers
    }

    #[inline]
    fn find_or_add(&mut self, item: T, (mut slot, tag): (usize, u32)) -> u32 {
        let mask = self.slots.len() - 1;
        if item.is_same(&self.items[0]) {
            return 0;
        }
        while self.slots[slot] != 0 {
            let number = self.slots[slot] ^ tag;
            if number as usize <= mask && self.items[number as usize].is_same(&item) {
                return number;
            }
            slot = (slot + 1) & mask;
        }
        let number = self.items.len() as u32;
        self.items.push(item);
        self.slots[slot] = tag | number;
        number
    }

    /// Makes room for at least `more` items, within what is left of the budget after `others` bytes.
    #[cold]
    pub fn grow(&mut self, more: usize, budget: Budget, others: usize) -> Result<()> {
        let (count, needed) = (self.items.len(), self.items.len() + more);
        ensure!(
            needed + count / 4 <= MOST_ITEMS,
            "the pattern has too many different parts to number"
        );
        let slots = (needed.div_ceil(3) * 4).next_power_of_two().max(self.slots.len());
        // Steps of a quarter waste little of a small budget, and a large array is remapped, not copied.
        let capacity = if needed > self.items.capacity() {
            needed + count / 4 + 32
        } else {
            self.items.capacity()
        };
        let bytes = others + capacity * size_of::<T>() + slots * size_of::<u32>();
        budget.check(bytes as u128, "the pattern")?;
        budget.reserve(&mut self.items, capacity as u128, "the pattern")?;
        if slots > self.slots.len() {
            budget.reserve(&mut self.slots, slots as u128, "the pattern")?;
            self.index(slots);
        }
        Ok(())
    }

    /// Builds the index afresh, after items have been dropped or changed.
    pub fn reindex(&mut self) {
        self.index(self.slots.len());
    }

    fn index(&mut self, slots: usize) {
        self.slots.clear();
        self.slots.resize(slots, 0);
        for number in 1..self.items.len() {
            let (mut slot, tag) = self.locate(&self.items[number]);
            while self.slots[slot] != 0 {
                slot = (slot + 1) & (slots - 1);
            }
            self.slots[slot] = tag | number as u32;
        }
    }
}
