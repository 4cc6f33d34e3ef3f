//! A run that can be edited and rewound.
//!
//! Life cannot be run backwards, but it can be run again. So the past is kept
//! as a few whole copies, thick near the present and thin far from it, and a
//! list of the edits. Any earlier generation is the copy before it, replayed.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::engine::{Settings, Simulation};
use crate::system::memory;
use crate::world::{Generation, Pattern, Point, Space, Summary};

const MOST_CHECKPOINTS: usize = 32;

/// So few generations that a checkpoint among them would not pay.
const SHORT_RUN: u64 = 64;

/// So little work that doing it again is not noticed.
const SHORT_REPLAY: Duration = Duration::from_millis(30);

#[derive(Clone, Copy, Debug)]
pub enum Edit {
    Toggle(Point),
    Space(Space),
}

pub struct Timeline {
    present: Simulation,
    start: Generation,
    /// Oldest first, each as its generation was left, edits included. The start is never dropped.
    checkpoints: Vec<Pattern>,
    /// In the order they were made.
    edits: Vec<(Generation, Edit)>,
    /// The edits that a replay has yet to reach.
    to_redo: VecDeque<(Generation, Edit)>,
    /// The work that `advance_a_while` may do before it keeps another.
    until_checkpoint: Duration,
    settings: Settings,
}

impl Timeline {
    pub fn new(pattern: Pattern, settings: Settings) -> Self {
        let start = pattern.generation;
        let present = Simulation::new(pattern, settings);
        let (checkpoints, edits, to_redo, until_checkpoint) = Default::default();
        Self { present, start, checkpoints, edits, to_redo, until_checkpoint, settings }
    }

    pub fn present(&mut self) -> Result<&Pattern> {
        Ok(self.present.pattern()?)
    }

    pub fn generation(&self) -> Generation {
        self.present.generation()
    }

    #[cfg_attr(not(all(unix, feature = "extras")), allow(dead_code, reason = "for the viewer"))]
    pub fn summary(&mut self) -> Summary {
        self.present.summary()
    }

    pub fn engine(&self) -> Option<String> {
        self.present.description()
    }

    /// `follow` is shown the run between its slices.
    pub fn advance(
        &mut self,
        mut generations: u64,
        follow: &mut dyn FnMut(&mut Simulation),
    ) -> Result<()> {
        while generations > 0 {
            self.keep_checkpoint()?;
            // Ever shorter legs leave checkpoints near the end, where `rewind` will want them.
            let kept_back = if generations > SHORT_RUN { generations / 8 } else { 0 };
            while generations > kept_back {
                generations -= self.present.advance_a_while(generations - kept_back)?;
                follow(&mut self.present);
            }
        }
        Ok(())
    }

    pub fn edit(&mut self, edit: Edit) -> Result<()> {
        let mut pattern = self.present.pattern()?.try_clone()?;
        match edit {
            Edit::Toggle(cell) => pattern.cells.toggle(cell)?,
            Edit::Space(space) => pattern.space = space,
        }
        self.edits.push((pattern.generation, edit));
        // A checkpoint of this generation would now be out of date.
        self.until_checkpoint = Duration::ZERO;
        self.present = Simulation::new(pattern, self.settings);
        Ok(())
    }

    /// Returns to an earlier generation as it was left, or to the start if that is nearer.
    /// Says how many generations back that was.
    pub fn rewind(&mut self, generations: u64) -> Result<u64> {
        let now = self.present.generation();
        let target = now.saturating_sub(generations.into()).max(self.start);
        if target == now {
            return Ok(0);
        }
        self.fall_back(target)?;
        while let Some((at, edit)) = self.to_redo.pop_front() {
            self.advance_to(at)?;
            self.edit(edit)?;
        }
        self.advance_to(target)?;
        Ok((now - target) as u64)
    }

    /// The quick half of a rewind: returns to the checkpoint before `target`, and leaves the replay
    /// to `advance_a_while`. Gives the generation to replay to, which is never before the start.
    pub fn fall_back(&mut self, target: Generation) -> Result<Generation> {
        let target = target.max(self.start);
        if target < self.generation() {
            let kept = self.checkpoints.partition_point(|pattern| pattern.generation <= target);
            let restored = self.checkpoints[kept - 1].try_clone()?;
            let edits_in_it = self.edits.partition_point(|&(at, _)| at <= restored.generation);
            self.checkpoints.truncate(kept);
            self.present = Simulation::new(restored, self.settings);
            self.edits.drain(edits_in_it..).rev().for_each(|edit| self.to_redo.push_front(edit));
        }
        self.to_redo.retain(|&(at, _)| at <= target);
        Ok(target)
    }

    /// Runs up to so many generations, for some 20 ms. Checkpoints are spaced by the work between
    /// them, which is what a rewind will have to do again.
    #[cfg_attr(not(all(unix, feature = "extras")), allow(dead_code, reason = "for the viewer"))]
    pub fn advance_a_while(&mut self, generations: u64) -> Result<()> {
        if generations > 0 && self.until_checkpoint.is_zero() {
            let start = Instant::now();
            self.keep_checkpoint()?;
            self.until_checkpoint = SHORT_REPLAY.max(10 * start.elapsed());
        }
        let to_edit =
            self.to_redo.front().and_then(|&(at, _)| (at - self.generation()).try_into().ok());
        let start = Instant::now();
        self.present.advance_a_while(generations.min(to_edit.unwrap_or(u64::MAX)))?;
        self.until_checkpoint = self.until_checkpoint.saturating_sub(start.elapsed());
        let now = self.generation();
        while let Some((_, edit)) = self.to_redo.pop_front_if(|&mut (at, _)| at == now) {
            self.edit(edit)?;
        }
        Ok(())
    }

    fn advance_to(&mut self, target: Generation) -> Result<()> {
        while self.present.generation() < target {
            let left = (target - self.present.generation()).try_into().unwrap_or(u64::MAX);
            self.advance(left, &mut |_| {})?;
        }
        Ok(())
    }

    fn keep_checkpoint(&mut self) -> Result<()> {
        let present = self.present.pattern()?.try_clone()?;
        let now = present.generation;
        // The past may take a quarter of the budget.
        let room = u128::from(memory::budget() / 4) / present.cells.bytes();
        self.checkpoints.pop_if(|last| last.generation == now);
        self.checkpoints.push(present);
        let count = self.checkpoints.len();
        if count as u128 > room.clamp(1, MOST_CHECKPOINTS as u128) {
            // The one least missed leaves the smallest gap for its age.
            let at = |index: usize| self.checkpoints[index].generation;
            let loss = |index| (at(index + 1) - at(index - 1)) as f64 / (now - at(index)) as f64;
            let least_missed = (1..count - 1).min_by(|&a, &b| loss(a).total_cmp(&loss(b)));
            self.checkpoints.remove(least_missed.unwrap_or(count - 1));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;
    use crate::engine::Choice;
    use crate::world::{Density, Rule, Size, Topology, soup};

    fn advance_in_slices(timeline: &mut Timeline, goal: Generation) {
        while timeline.generation() < goal {
            timeline.advance_a_while((goal - timeline.generation()) as u64).unwrap();
        }
    }

    #[test]
    fn rewinding_finds_each_generation_as_it_was_left() {
        // The smaller budget has room for four checkpoints.
        for (seed, budget, most) in [(1, memory::DEFAULT_BUDGET, MOST_CHECKPOINTS), (2, 2048, 4)] {
            memory::with_budget(budget, || rewind_at_random(seed, most));
        }
    }

    fn rewind_at_random(seed: u64, most: usize) {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let settings = Settings::of(Choice::Reference);
        let grid = soup(Size::new(16, 16), seed, Density::HALF).unwrap();
        let start = Pattern { generation: 5, ..Pattern::finite(grid, Topology::Torus, Rule::LIFE) };
        let copy = |pattern: &Pattern| pattern.try_clone().unwrap();
        let mut timeline = Timeline::new(copy(&start), settings);
        let mut every_generation = vec![start];
        for turn in 0..400 {
            let mut last = copy(every_generation.last().unwrap());
            match rng.random_range(0..10) {
                0 => {
                    let asked = rng.random_range(0..60);
                    let gone = asked.min(every_generation.len() - 1);
                    if turn % 2 == 0 {
                        assert_eq!(timeline.rewind(asked as u64).unwrap(), gone as u64);
                    } else {
                        let goal = timeline
                            .fall_back(last.generation.saturating_sub(asked as u128))
                            .unwrap();
                        advance_in_slices(&mut timeline, goal);
                    }
                    every_generation.truncate(every_generation.len() - gone);
                }
                1 => {
                    last.space = Space::Finite(
                        Size::new(16, 16),
                        [Topology::Bounded, Topology::Torus][turn % 2],
                    );
                    timeline.edit(Edit::Space(last.space)).unwrap();
                    *every_generation.last_mut().unwrap() = last;
                }
                2..6 => {
                    let cell = Point::new(rng.random_range(0..16), rng.random_range(0..16));
                    timeline.edit(Edit::Toggle(cell)).unwrap();
                    last.cells.toggle(cell).unwrap();
                    *every_generation.last_mut().unwrap() = last;
                }
                _ => {
                    let generations = [1, 1, 2, 5, 70][rng.random_range(0..5)];
                    if turn % 2 == 0 {
                        timeline.advance(generations, &mut |_| {}).unwrap();
                    } else {
                        advance_in_slices(&mut timeline, last.generation + u128::from(generations));
                    }
                    let mut simulation = Simulation::new(last, settings);
                    for _ in 0..generations {
                        simulation.advance(1).unwrap();
                        every_generation.push(copy(simulation.pattern().unwrap()));
                    }
                }
            }
            let expected = every_generation.last().unwrap();
            assert_eq!(timeline.present().unwrap(), expected, "seed {seed}, turn {turn}");
            assert!(timeline.checkpoints.len() <= most);
        }
    }
}
