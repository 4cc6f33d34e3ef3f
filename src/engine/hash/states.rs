//! HashLife for rules of more states, on a `StateTree`.
//!
//! A cell there is four bits wide, so a generation counts as four of the tree's. Only the base of
//! the recursion knows the difference.

use super::leap::Hash;
use crate::engine::effort::Effort;
use crate::engine::interface::{Activity, Cost, Engine, Registration};
use crate::engine::sample;
use crate::world::{Cells, Rect, Space, StateTree, Stop, Summary, Tree};

/// The longest leap whose length still fits in a word when it is counted in the tree's generations.
const LONGEST_LEAP: u64 = 1 << 60;

pub static ENTRY: Registration = Registration {
    name: "hash",
    supports: |space, rule| {
        space == Space::Plane && rule.states() > 2 && !rule.has_b0() && rule.depends_on_nine_cells()
    },
    grid_bytes: None,
    works_in_place: false,
    cost: Cost::Unknown,
    start: |task, cells| {
        let tree = cells.to_state_tree(Rect::PLANE, cells.centre())?;
        Ok(Box::new(States { hash: Hash::new(task), tree, states: task.rule.states() }))
    },
};

struct States {
    hash: Hash,
    tree: StateTree,
    states: u16,
}

impl States {
    fn live(&self) -> Summary {
        self.tree.summary(&mut self.hash.extents.borrow_mut())
    }
}

impl Engine for States {
    fn advance(&mut self, _: &mut Cells, most: u64, effort: &mut Effort) -> Result<u64, Stop> {
        let most = most.min(LONGEST_LEAP) << StateTree::FINER;
        let done = self.hash.leap(&mut self.tree.bits, most, effort).map_err(|stop| match stop {
            Stop::OutOfRange => Stop::refused("live cells would spread more than 2^60, which is as far as a rule of more than two states goes"),
            other => other,
        })?;
        let is_out = |live: Rect| !(live.corner.is_in_range() && live.last().is_in_range());
        if self.tree.is_far_out() && self.live().live_box.is_some_and(is_out) {
            return Err(Stop::OutOfRange);
        }
        Ok(done >> StateTree::FINER)
    }

    fn describe(&self) -> String {
        self.hash.description()
    }

    fn summary(&self, _: &Cells) -> Summary {
        self.live()
    }

    fn export(&mut self, cells: &mut Cells, _: Option<Tree>) -> Result<(), Stop> {
        Cells::of_state_tree(&mut self.tree, self.states).map(|exported| *cells = exported)
    }

    fn activity(&self, _: u64) -> Option<Activity> {
        Some(sample::of_summary(self.live()))
    }
}
