//! A set that numbers its items in the order they came.
//!
//! The items lie in one array, so those made together are read together. The
//! index beside it has four bytes a slot: an item's number, and in the bits that
//! leaves over, more of its hash. So a miss seldom looks at any item at all.

use crate::system::memory;
use crate::world::Stop;
use std::hint::select_unpredictable;

const FEWEST_GROUPS: usize = 4;
/// A node's number must leave a bit free, to tell leaves from branches.
const MOST_ITEMS: usize = (1 << 31) - 2;
const SLOTS: usize = 16;
/// This is a mean over the groups. If they were any fuller, too many would overflow into the next.
const MOST_SLOTS_USED: usize = 13;
/// This many lookups wait for memory together.
pub const BATCH: usize = 128;

/// The CPU's way of asking for memory ahead of its use, which only an engine knows.
pub trait Prefetch: Fn(*const u8) + Copy {}
impl<F: Fn(*const u8) + Copy> Prefetch for F {}

pub trait Hashed: Copy {
    fn hash(&self) -> u64;
    fn is_same(&self, other: &Self) -> bool;
}

/// A cache line of slots, filled from the first. It is searched whole, on vectors and with no branch.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct SlotGroup([u32; SLOTS]);

impl SlotGroup {
    /// Returns the item number in the slot with this tag. With no such slot, the result is too
    /// large to be an item number.
    #[inline(always)]
    fn find(&self, tag: u32) -> u32 {
        let mut least = u32::MAX;
        for slot in self.0 {
            least = least.min(slot ^ tag);
        }
        least
    }

    #[inline(always)]
    fn first_free(&mut self) -> Option<&mut u32> {
        let mut used = 0u32;
        for slot in self.0 {
            used += u32::from(slot != 0);
        }
        self.0.get_mut(used as usize)
    }
}

/// The first group to try, and the bits that a slot has beside its number.
#[derive(Clone, Copy, Default)]
struct Probe {
    group: u32,
    tag: u32,
}

pub struct NodeTable<T> {
    /// Item 0 is the one given at the start. It is not in the index, so a slot of 0 is free.
    pub items: Vec<T>,
    /// Their number is a power of two.
    groups: Vec<SlotGroup>,
}

impl<T: Hashed> NodeTable<T> {
    pub fn new(first: T) -> Self {
        Self { items: vec![first], groups: vec![SlotGroup::default(); FEWEST_GROUPS] }
    }

    pub fn bytes(&self) -> usize {
        self.items.capacity() * size_of::<T>() + self.groups.len() * size_of::<SlotGroup>()
    }

    /// How many items can be added before the table must grow.
    #[inline]
    pub fn room(&self) -> usize {
        let most = self.items.capacity().min(self.groups.len() * MOST_SLOTS_USED);
        most.saturating_sub(self.items.len())
    }

    /// The bits of a slot that hold its number.
    #[inline(always)]
    fn number_bits(&self) -> u32 {
        (self.groups.len() * SLOTS - 1) as u32
    }

    #[inline(always)]
    fn probe(&self, item: &T) -> Probe {
        let hash = item.hash();
        let group = (hash >> 32) as u32 & (self.groups.len() - 1) as u32;
        Probe { group, tag: hash as u32 & !self.number_bits() }
    }

    /// The item's number. There must be room for it.
    pub fn intern(&mut self, item: T) -> u32 {
        self.find_or_add(item, self.probe(&item))
    }

    #[inline(always)]
    pub fn address_of(&self, number: usize) -> *const u8 {
        self.items.as_ptr().wrapping_add(number).cast()
    }

    /// Like `intern` for the item of each key of a batch, but several times as quick.
    ///
    /// A lookup waits for memory twice, for the index and for the item. Taking each step
    /// for all of them before the next, with no branch to mispredict, overlaps those waits.
    #[inline(always)]
    pub fn intern_all<K: Copy>(
        &mut self,
        keys: &[K],
        item: impl Fn(K) -> T,
        prefetch: impl Prefetch,
    ) -> [u32; BATCH] {
        let mut probes = [Probe::default(); BATCH];
        let mut numbers = [0; BATCH];
        for (probe, &key) in probes.iter_mut().zip(keys) {
            *probe = self.probe(&item(key));
            prefetch(self.groups.as_ptr().wrapping_add(probe.group as usize).cast());
        }
        for (number, probe) in numbers.iter_mut().zip(&probes[..keys.len()]) {
            let found = self.groups[probe.group as usize].find(probe.tag);
            *number = select_unpredictable(found <= self.number_bits(), found, 0);
            // An item may lie across two lines.
            prefetch(self.address_of(*number as usize));
            prefetch(self.address_of(*number as usize + 1).wrapping_sub(1));
        }
        let mut misses = [0u8; BATCH];
        let mut count = 0;
        for (n, (&number, &key)) in numbers.iter().zip(keys).enumerate() {
            misses[count % BATCH] = n as u8;
            count += usize::from(!self.items[number as usize].is_same(&item(key)));
        }
        for n in misses[..count].iter().copied().map(usize::from) {
            numbers[n] = self.find_or_add(item(keys[n]), probes[n]);
        }
        numbers
    }

    #[inline(always)]
    fn find_or_add(&mut self, item: T, Probe { group, tag }: Probe) -> u32 {
        if item.is_same(&self.items[0]) {
            return 0;
        }
        let number_bits = self.number_bits();
        let last = self.groups.len() - 1;
        let mut index = group as usize;
        loop {
            let group = &mut self.groups[index];
            if group.find(tag) <= number_bits {
                for slot in &group.0 {
                    let number = slot ^ tag;
                    if number <= number_bits && self.items[number as usize].is_same(&item) {
                        return number;
                    }
                }
            }
            if let Some(slot) = group.first_free() {
                let number = self.items.len() as u32;
                *slot = tag | number;
                self.items.push(item);
                return number;
            }
            index = (index + 1) & last;
        }
    }

    /// Makes room for at least `more` items, for a store whose other table takes `others` bytes.
    #[cold]
    pub fn grow(&mut self, more: usize, others: usize) -> Result<(), Stop> {
        let count = self.items.len();
        let needed = self.items.len() + more;
        if needed + count / 4 > MOST_ITEMS {
            return Err(Stop::refused("the pattern has too many different parts to number"));
        }
        let groups = needed.div_ceil(MOST_SLOTS_USED).next_power_of_two().max(self.groups.len());
        // Steps of a quarter waste little of a small budget, and a large array is remapped, not copied.
        let capacity = if needed > self.items.capacity() {
            needed + count / 4 + 32
        } else {
            self.items.capacity()
        };
        let bytes = others + capacity * size_of::<T>() + groups * size_of::<SlotGroup>();
        memory::check(bytes as u128, "the pattern")?;
        memory::reserve(&mut self.items, capacity as u128, "the pattern")?;
        if groups > self.groups.len() {
            let mut larger = Vec::new();
            memory::reserve(&mut larger, groups as u128, "the pattern")?;
            self.groups = larger;
            self.index(groups);
        }
        Ok(())
    }

    /// Builds the index afresh, after items have been dropped or changed.
    pub fn reindex(&mut self) {
        self.index(self.groups.len());
    }

    fn index(&mut self, groups: usize) {
        self.groups.clear();
        self.groups.resize(groups, SlotGroup::default());
        // Counting the slots in use beside the index spares reading it.
        let mut used = vec![0u8; groups];
        for number in 1..self.items.len() {
            let Probe { group, tag } = self.probe(&self.items[number]);
            let mut index = group as usize;
            while usize::from(used[index]) == SLOTS {
                index = (index + 1) & (groups - 1);
            }
            self.groups[index].0[usize::from(used[index])] = tag | number as u32;
            used[index] += 1;
        }
    }
}
