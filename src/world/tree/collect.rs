//! Garbage collection. Survivors move down in order, so nodes made together stay together.

use super::store::{NO_FUTURE, Node, Store};

/// Whether garbage collection keeps the cached futures of the nodes that survive.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    Futures,
    CellsOnly,
}

impl Store {
    /// Drops every node that `roots` do not lead to. The rest are renumbered, in `roots` too,
    /// and the function returned gives any other node's new number, if it survived.
    pub fn collect(
        &mut self,
        roots: &mut [&mut [Node]],
        keep: Keep,
    ) -> impl Fn(Node) -> Option<Node> + use<> {
        let mut kept = [self.branches.items.len(), self.leaves.items.len()].map(Survivors::new);
        roots
            .iter()
            .flat_map(|list| list.iter())
            .for_each(|&root| self.mark(root, keep, &mut kept));
        kept.iter_mut().for_each(Survivors::count);
        kept[0].retain(&mut self.branches.items);
        kept[1].retain(&mut self.leaves.items);
        let renumbered = move |node: Node| {
            Some(node.renumbered(kept[usize::from(node.is_leaf())].rank(node.number())?))
        };
        let survivor = |node| renumbered(node).expect("a marked node");
        for branch in &mut self.branches.items {
            branch.quarters = branch.quarters.map(survivor);
            branch.future = branch.known_future().and_then(&renumbered).unwrap_or(NO_FUTURE);
        }
        roots.iter_mut().flat_map(|list| list.iter_mut()).for_each(|root| *root = survivor(*root));
        self.branches.reindex();
        self.leaves.reindex();
        renumbered
    }

    /// Quarters and futures are a level lower, so this goes no deeper than the tree.
    fn mark(&self, node: Node, keep: Keep, kept: &mut [Survivors; 2]) {
        if kept[usize::from(node.is_leaf())].insert(node.number()) && !node.is_leaf() {
            let future = self.future(node).filter(|_| keep == Keep::Futures);
            self.quarters(node)
                .into_iter()
                .chain(future)
                .for_each(|next| self.mark(next, keep, kept));
        }
    }
}

/// The numbers that outlive a collection: for each 64 of them a bit each, and how many came before.
struct Survivors(Vec<(u64, u32)>);

impl Survivors {
    /// The empty node always survives.
    fn new(count: usize) -> Self {
        let mut survivors = Self(vec![(0, 0); count.div_ceil(64)]);
        survivors.insert(0);
        survivors
    }

    fn contains(&self, number: usize) -> bool {
        self.0[number / 64].0 >> (number % 64) & 1 == 1
    }

    /// Whether it is new.
    fn insert(&mut self, number: usize) -> bool {
        let is_new = !self.contains(number);
        self.0[number / 64].0 |= 1 << (number % 64);
        is_new
    }

    fn count(&mut self) {
        let mut total = 0;
        for (bits, before) in &mut self.0 {
            *before = total;
            total += bits.count_ones();
        }
    }

    /// A survivor's new number.
    fn rank(&self, number: usize) -> Option<u32> {
        let (bits, before) = self.0[number / 64];
        self.contains(number).then(|| before + (bits & ((1 << (number % 64)) - 1)).count_ones())
    }

    fn retain<T>(&self, items: &mut Vec<T>) {
        let mut numbers = 0..;
        items.retain(|_| numbers.next().is_some_and(|number| self.contains(number)));
    }
}
