//! A run that can be edited and rewound.
//!
//! Life cannot be run backwards, but it can be run again. So the past is kept as a list of the
//! edits and a few whole copies, called checkpoints, which lie closer together near the present.
//! Any earlier generation is found by replaying from the checkpoint before it.

use std::rc::Rc;
use std::time::{Duration, Instant};

use crate::engine::{Settings, Simulation};
use crate::pattern::{Generation, PasteMode, Pattern};
use crate::rule::Rule;
use crate::system::memory;
use crate::world::{Cells, Grid, Point, Space, Stop};

const MOST_CHECKPOINTS: usize = 32;

/// A run of this few generations is not worth a checkpoint of its own.
const SHORT_RUN: Generation = 64;

/// A replay that takes this long is not noticed.
const SHORT_REPLAY: Duration = Duration::from_millis(30);

#[derive(Clone, Debug)]
pub enum Edit {
    Toggle(Point),
    Clear,
    Paste(Rc<Cells>, Point),
    Space(Space),
    /// The rule is to run in this space. In a grid of another size the cells are centred.
    Rule(Rule, Space),
}

pub struct Timeline {
    present: Simulation,
    start: Generation,
    /// The checkpoints, oldest first. Each includes the edits made at its generation. The first is
    /// never dropped.
    checkpoints: Vec<Pattern>,
    /// These are oldest first. `applied` counts those made in `present`, and the rest are made
    /// again as a replay reaches them.
    edits: Vec<(Generation, Edit)>,
    applied: usize,
    /// How long `advance_a_while` may work before it keeps another checkpoint.
    until_checkpoint: Duration,
    settings: Settings,
}

impl Timeline {
    pub fn new(pattern: Pattern, settings: Settings) -> Self {
        Self {
            start: pattern.generation,
            present: Simulation::new(pattern, settings),
            checkpoints: Vec::new(),
            edits: Vec::new(),
            applied: 0,
            until_checkpoint: Duration::ZERO,
            settings,
        }
    }

    pub fn restart(&mut self, pattern: Pattern) {
        *self = Self::new(pattern, self.settings);
    }

    pub fn present(&mut self) -> Result<&Pattern, Stop> {
        self.making_room(|timeline| timeline.present.pattern().map(drop))?;
        self.present.pattern()
    }

    pub fn generation(&self) -> Generation {
        self.present.generation()
    }

    #[cfg(feature = "extras")]
    pub fn summary(&mut self) -> crate::world::Summary {
        self.present.summary()
    }

    /// How many cells count as alive, given how many are not in state 0.
    #[cfg(feature = "extras")]
    pub fn population(&mut self, all: crate::world::Summary) -> Result<u128, Stop> {
        let present = self.present()?;
        Ok(match present.rule.hides_marks() {
            true => present.counted()?.cells.summary().population,
            false => all.population,
        })
    }

    /// Runs all the way to `goal`, and calls `follow` after each slice of the work. An error from
    /// `follow` ends the run where it is.
    pub fn advance_to(
        &mut self,
        goal: Generation,
        follow: &mut dyn FnMut(&mut Simulation) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        while let left @ 1.. = goal - self.generation() {
            self.keep_checkpoint()?;
            // Ever shorter stages leave checkpoints near the end, where `rewind` will want them.
            let stage_end = if left > SHORT_RUN { goal - left / 8 } else { goal };
            while self.generation() < stage_end {
                self.run_slice(stage_end)?;
                follow(&mut self.present)?;
            }
        }
        Ok(())
    }

    /// Runs towards `goal` for some 20 ms. Checkpoints are spaced by the work between them, which
    /// is what a rewind will have to do again.
    #[cfg_attr(not(feature = "extras"), allow(dead_code, reason = "there is no viewer"))]
    pub fn advance_a_while(&mut self, goal: Generation) -> Result<(), Stop> {
        if goal > self.generation() && self.until_checkpoint.is_zero() {
            let start = Instant::now();
            self.keep_checkpoint()?;
            self.until_checkpoint = SHORT_REPLAY.max(10 * start.elapsed());
        }
        let start = Instant::now();
        self.run_slice(goal)?;
        self.until_checkpoint = self.until_checkpoint.saturating_sub(start.elapsed());
        Ok(())
    }

    /// A slice stops at the next edit that is to be replayed, and applies it.
    fn run_slice(&mut self, goal: Generation) -> Result<(), Stop> {
        let end = self.edits.get(self.applied).map_or(goal, |&(at, _)| goal.min(at));
        self.making_room(|timeline| {
            let left = (end - timeline.generation()).try_into().unwrap_or(u64::MAX);
            timeline.present.advance_a_while(left)
        })?;
        while let Some((at, edit)) = self.edits.get(self.applied).cloned()
            && at == self.generation()
        {
            self.making_room(|timeline| timeline.apply(&edit))?;
        }
        Ok(())
    }

    pub fn edit(&mut self, edit: Edit) -> Result<(), Stop> {
        memory::grow(&mut self.edits, 1, "the list of edits")?;
        self.making_room(|timeline| timeline.apply(&edit))?;
        self.edits.insert(self.applied - 1, (self.generation(), edit));
        Ok(())
    }

    /// Changes the rule, and keeps the space.
    #[cfg(any(test, feature = "extras"))]
    pub fn set_rule(&mut self, rule: Rule) -> Result<(), Stop> {
        let space = self.present()?.space;
        self.edit(Edit::Rule(rule, space))
    }

    /// Adds `cells`, with the corner of their live box at `at`.
    pub fn paste(&mut self, cells: Cells, at: Point) -> Result<(), Stop> {
        self.edit(Edit::Paste(cells.into(), at))
    }

    fn apply(&mut self, edit: &Edit) -> Result<(), Stop> {
        let mut pattern = self.present.pattern()?.try_clone()?;
        match *edit {
            Edit::Toggle(cell) => pattern.cells.toggle(cell)?,
            Edit::Space(space) => pattern.space = space,
            Edit::Paste(ref cells, at) => pattern.paste(cells, at, PasteMode::Or)?,
            Edit::Clear if pattern.cells.is_grid() && pattern.space.is_finite() => {
                pattern.cells = Grid::new(pattern.frame().size)?.into();
            }
            Edit::Clear => pattern.cells = Cells::default(),
            Edit::Rule(rule, space) => {
                pattern = self.with_rule(pattern, rule, space)?;
            }
        }
        pattern.check_cells()?;
        self.present = Simulation::new(pattern, self.settings);
        self.applied += 1;
        // A checkpoint of this generation would now be out of date.
        self.until_checkpoint = Duration::ZERO;
        Ok(())
    }

    /// Fails if `rule` cannot be run in `space`, or if a live cell would be lost.
    fn with_rule(&self, mut pattern: Pattern, rule: Rule, space: Space) -> Result<Pattern, Stop> {
        Simulation::check(space, rule, self.settings)?;
        if pattern.rule.hides_marks() && rule.marks().is_none() {
            pattern.cells = pattern.cells.odd_states()?;
        }
        let Space::Finite(size, _) = space else { return Ok(Pattern { space, rule, ..pattern }) };
        let frame = pattern.frame();
        let cells = pattern.cells.placed(size, size.centring(frame.size) - frame.corner)?;
        Ok(Pattern { cells, space, rule, ..pattern })
    }

    /// Goes back, but not past the start. Edits up to that generation are kept, and later ones are
    /// dropped. Says how many generations back that was.
    pub fn rewind(&mut self, generations: u64) -> Result<u64, Stop> {
        let now = self.generation();
        let target = self.restore_checkpoint(now.saturating_sub(generations.into()))?;
        self.advance_to(target, &mut |_| Ok(()))?;
        Ok((now - target) as u64)
    }

    /// Begins a rewind, by returning to the last checkpoint that is not after `target`. Gives the
    /// generation to advance to from there, which is never before the start.
    pub fn restore_checkpoint(&mut self, target: Generation) -> Result<Generation, Stop> {
        let target = target.max(self.start);
        if target < self.generation() {
            let restored = self.making_room(|Self { checkpoints, .. }| {
                checkpoints.retain(|pattern| pattern.generation <= target);
                checkpoints.last().expect("the start is kept").try_clone()
            })?;
            self.applied = self.edits.partition_point(|&(at, _)| at <= restored.generation);
            self.present = Simulation::new(restored, self.settings);
        }
        self.edits.truncate(self.edits.partition_point(|&(at, _)| at <= target));
        Ok(target)
    }

    /// Checkpoints only save time, so if `work` runs out of memory it is tried again without them.
    fn making_room<T>(&mut self, work: impl Fn(&mut Self) -> Result<T, Stop>) -> Result<T, Stop> {
        match work(self) {
            Err(Stop::OutOfMemory(_)) if self.checkpoints.len() > 1 => {
                self.checkpoints.truncate(1);
                work(self)
            }
            outcome => outcome,
        }
    }

    fn keep_checkpoint(&mut self) -> Result<(), Stop> {
        let now = self.generation();
        self.checkpoints.pop_if(|last| last.generation == now);
        let copy = match self.present()?.try_clone() {
            Err(Stop::OutOfMemory(_)) if now > self.start => return Ok(()),
            copy => copy?,
        };
        // The checkpoints may take a quarter of the memory budget.
        let room = u128::from(memory::budget() / 4) / copy.cells.bytes();
        self.checkpoints.push(copy);
        let count = self.checkpoints.len();
        if count as u128 > room.clamp(1, MOST_CHECKPOINTS as u128) {
            // Drop the checkpoint whose loss leaves the smallest gap relative to its age.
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
    use crate::engine::EngineChoice;
    use crate::rule::RuleString;
    use crate::world::{Density, Size, Topology, soup};

    fn advance_in_slices(timeline: &mut Timeline, goal: Generation) {
        while timeline.generation() < goal {
            timeline.advance_a_while(goal).unwrap();
        }
    }

    #[test]
    fn rewinding_finds_each_generation_as_it_was_left() {
        // The smaller budget has room for four checkpoints.
        for (seed, budget, most) in [(1, memory::DEFAULT_BUDGET, MOST_CHECKPOINTS), (2, 2048, 4)] {
            memory::with_budget(budget, || rewind_at_random(seed, most));
        }
    }

    #[test]
    fn checkpoints_give_way_when_memory_runs_out() {
        let grid = soup(Size::new(16, 16), 1, Density::HALF).unwrap();
        let pattern = Pattern::finite(grid, Topology::Torus, Rule::LIFE);
        let mut timeline = Timeline::new(pattern, Settings::of(EngineChoice::Reference));
        timeline.advance_to(100, &mut |_| Ok(())).unwrap();
        assert!(timeline.checkpoints.len() > 1);
        let needs_room = |timeline: &mut Timeline| {
            Ok(memory::check(timeline.checkpoints.len() as u128 * 1000, "the work")?)
        };
        memory::with_budget(1000, || timeline.making_room(needs_room)).unwrap();
        assert_eq!(timeline.rewind(1000).unwrap(), 100);
    }

    fn rewind_at_random(seed: u64, most: usize) {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let settings = Settings::of(EngineChoice::Reference);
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
                            .restore_checkpoint(last.generation.saturating_sub(asked as u128))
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
                2 if turn % 8 == 0 => {
                    timeline.edit(Edit::Clear).unwrap();
                    last.cells = Grid::new(Size::new(16, 16)).unwrap().into();
                    *every_generation.last_mut().unwrap() = last;
                }
                2 => {
                    let name = ["Life", "Seeds", "AntiLife"][turn % 3];
                    last.rule = name.parse::<RuleString>().unwrap().rule;
                    timeline.set_rule(last.rule).unwrap();
                    *every_generation.last_mut().unwrap() = last;
                }
                3..6 => {
                    let cell = Point::new(rng.random_range(0..16), rng.random_range(0..16));
                    timeline.edit(Edit::Toggle(cell)).unwrap();
                    last.cells.toggle(cell).unwrap();
                    *every_generation.last_mut().unwrap() = last;
                }
                _ => {
                    let generations = [1, 1, 2, 5, 70][rng.random_range(0..5)];
                    let goal = last.generation + generations;
                    if turn % 2 == 0 {
                        timeline.advance_to(goal, &mut |_| Ok(())).unwrap();
                    } else {
                        advance_in_slices(&mut timeline, goal);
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
