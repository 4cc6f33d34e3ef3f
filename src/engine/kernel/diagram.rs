//! Runs any rule at all, as a decision diagram built from its table. It serves where the CPU cannot
//! look up bytes, and for rules that depend on few cells.
//!
//! Each node looks at one of the nine cells and passes on one of two lower
//! nodes, which on vectors is a single select. Equal nodes are shared, and the
//! order of the cells is searched for the fewest nodes. The diagram is then run
//! a node at a time over a block of rows, which spreads the cost of reading it.

use std::array;
use std::cell::Cell;

use super::{MOST_LANES, Strip, Vector};

const BLOCK: usize = 8;

/// A node's value for a block lives in a slot. Slots 0 and 1 are all dead and all alive.
type Slot = u8;

#[derive(Clone, Copy, PartialEq)]
struct Decision {
    if_dead: Slot,
    if_alive: Slot,
    result: Slot,
}

#[derive(Clone)]
pub struct DiagramCircuit {
    /// From the bottom up, each has a bit of the neighbourhood and the nodes that look at it.
    layers: Vec<(usize, Vec<Decision>)>,
    top: Slot,
    slots: usize,
}

thread_local! {
    /// The slots, kept between sweeps because a strip may be too short to pay for clearing them.
    static SCRATCH: Cell<Vec<u64>> = const { Cell::new(Vec::new()) };
}

impl DiagramCircuit {
    pub fn new(next: impl Fn(usize) -> bool) -> Self {
        let table: [bool; 512] = array::from_fn(next);
        let mut order = [4, 1, 3, 5, 7, 0, 2, 6, 8];
        let mut best = Self::in_order(&table, order);
        loop {
            let before = best.nodes();
            for (a, b) in (0..9).flat_map(|a| (0..a).map(move |b| (a, b))) {
                order.swap(a, b);
                let tried = Self::in_order(&table, order);
                if tried.nodes() < best.nodes() { best = tried } else { order.swap(a, b) }
            }
            if best.nodes() == before {
                return best;
            }
        }
    }

    pub fn nodes(&self) -> usize {
        self.layers.iter().map(|(_, nodes)| nodes.len()).sum()
    }

    /// Halves the table for each cell in turn. Each pair of entries becomes a node that chooses
    /// one.
    fn in_order(table: &[bool; 512], order: [usize; 9]) -> Self {
        let neighbourhood =
            |index: usize| (0..9).map(|place| (index >> place & 1) << order[place]).sum::<usize>();
        let mut entries: Vec<Slot> =
            (0..512).map(|index| Slot::from(table[neighbourhood(index)])).collect();
        let mut layers = Vec::new();
        let mut slots = 2;
        for bit in order {
            // A slot that no entry names any more is free again, which keeps the slots in the cache.
            let mut is_taken = [false; 256];
            entries.iter().for_each(|&slot| is_taken[usize::from(slot)] = true);
            let mut free = (2..=Slot::MAX).filter(|&slot| !is_taken[usize::from(slot)]);
            let mut nodes: Vec<Decision> = Vec::new();
            let choose = |&[if_dead, if_alive]: &[Slot; 2]| {
                let known = || {
                    nodes.iter().find(|node| (node.if_dead, node.if_alive) == (if_dead, if_alive))
                };
                if if_dead == if_alive {
                    return if_dead;
                } else if let Some(node) = known() {
                    return node.result;
                }
                let result = free.next().expect("a diagram of nine cells has at most 143 nodes");
                nodes.push(Decision { if_dead, if_alive, result });
                slots = slots.max(usize::from(result) + 1);
                result
            };
            entries = entries.as_chunks().0.iter().map(choose).collect();
            layers.extend((!nodes.is_empty()).then_some((bit, nodes)));
        }
        Self { layers, top: entries[0], slots }
    }

    #[inline(always)]
    pub fn sweep<V: Vector>(&self, proof: V::Proof, strip: &mut impl Strip<V>) {
        let mut scratch = SCRATCH.take();
        let words = self.slots * BLOCK * V::LANES;
        scratch.resize(scratch.len().max(words + MOST_LANES), 0);
        let start = super::aligned::first_boundary(&scratch);
        let slots = V::over(proof, &mut scratch[start..][..words]).as_chunks_mut::<BLOCK>().0;
        slots[0] = [V::splat(proof, 0); BLOCK];
        slots[1] = [V::splat(proof, !0); BLOCK];

        let rows = strip.rows();
        let mut cells = [strip.read(0); BLOCK + 2];
        cells[BLOCK] = strip.read(0);
        cells[BLOCK + 1] = strip.read(1);
        for first in (1..=rows).step_by(BLOCK) {
            let count = BLOCK.min(rows + 1 - first);
            (cells[0], cells[1]) = (cells[BLOCK], cells[BLOCK + 1]);
            for row in 0..count {
                cells[row + 2] = strip.read(first + row + 1);
            }
            for (bit, nodes) in &self.layers {
                let down = (8 - bit) / 3;
                let across = (8 - bit) % 3;
                let looked_at: [V; BLOCK] = array::from_fn(|row| cells[row + down][across]);
                for node in nodes {
                    let [if_dead, if_alive, result] =
                        [node.if_dead, node.if_alive, node.result].map(usize::from);
                    assert!(if_dead.max(if_alive).max(result) < slots.len());
                    for (row, cell) in looked_at.into_iter().enumerate() {
                        slots[result][row] = cell.select(slots[if_alive][row], slots[if_dead][row]);
                    }
                }
            }
            for (row, &next) in slots[usize::from(self.top)][..count].iter().enumerate() {
                strip.write(first + row, next);
            }
        }
        SCRATCH.set(scratch);
    }
}
