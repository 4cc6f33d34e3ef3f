//! What a search is asked for, and the check that a pattern is an answer.

use anyhow::{Result, ensure};

use crate::engine::{Settings, Simulation};
use crate::format::UNKNOWN_STATE;
use crate::pattern::{Generation, Pattern};
use crate::rule::Rule;
use crate::world::{Point, Rect, Space, Symmetry, Topology};

pub struct Question {
    /// Its cells in `UNKNOWN_STATE` may be dead or alive.
    pub given: Pattern,
    /// The box that holds the answer, and every phase of a periodic one. A finite grid is its own box.
    pub region: Rect,
    pub goal: Goal,
    pub symmetry: Symmetry,
    pub most_cells: Option<u64>,
}

#[derive(Clone, Copy)]
pub enum Goal {
    /// The answer becomes the given cells in so many generations.
    Parent { generations: u64 },
    /// The answer has the given cells, and first comes back after `period`, having moved by `shift`.
    Periodic { period: u64, shift: Point },
}

impl Question {
    /// Refuses what cannot be searched.
    pub fn check(&self) -> Result<()> {
        let Pattern { rule, space, .. } = self.given;
        ensure!(
            rule.is_plain(),
            "a search needs a rule of two states and range 1, and {rule} is none"
        );
        ensure!(
            !matches!(space, Space::Tube(_)),
            "a search cannot run on a {}; give it two sides",
            space.name()
        );
        self.symmetry.check_size(self.region.size)?;
        if let Goal::Periodic { period, shift } = self.goal {
            ensure!(
                shift == Point::ORIGIN
                    || matches!(space, Space::Plane | Space::Finite(_, Topology::Torus)),
                "--move needs the plane or a torus"
            );
            ensure!(
                period % 2 == 0 || !self.flashes(),
                "under {rule} the background of the plane flashes, so --period must be even"
            );
        }
        Ok(())
    }

    pub fn generations(&self) -> u64 {
        let (Goal::Parent { generations } | Goal::Periodic { period: generations, .. }) = self.goal;
        generations
    }

    /// Whether the background is alive in every other generation.
    fn flashes(&self) -> bool {
        let Pattern { rule, space, .. } = self.given;
        space == Space::Plane && rule.has_live_background(true) != rule.has_live_background(false)
    }

    /// The generation of an answer. A parent that would come before generation 0 is numbered 0, or
    /// 1 if the background flashes and its generation is odd.
    pub fn first_generation(&self) -> Generation {
        let generation = self.given.generation;
        let Goal::Parent { generations } = self.goal else { return generation };
        let parity = (generation + Generation::from(generations)) % 2;
        generation.checked_sub(generations.into()).unwrap_or(if self.flashes() {
            parity
        } else {
            0
        })
    }

    /// The rule of the step from this age. On the plane it acts on the cells that differ from the
    /// background.
    pub fn rule_at(&self, age: u64) -> Rule {
        let Pattern { rule, space, .. } = self.given;
        let is_odd = (self.first_generation() + Generation::from(age)) % 2 == 1;
        let [now, next] =
            [is_odd, !is_odd].map(|it| space == Space::Plane && rule.has_live_background(it));
        rule.between_backgrounds(now, next)
    }

    /// Whether a given cell is alive, if that is known.
    pub fn known(&self, cell: Point) -> Option<bool> {
        Some(self.given.cells.state(cell)).filter(|&state| state != UNKNOWN_STATE).map(|it| it == 1)
    }

    /// The earlier returns that would make the period shorter, each with its shift. It is enough to
    /// divide the period by each of its prime factors.
    pub fn earlier_returns(&self) -> Vec<(u64, Point)> {
        let Goal::Periodic { period, shift } = self.goal else { return Vec::new() };
        let sides = match self.given.space {
            Space::Finite(size, _) if shift != Point::ORIGIN => [size.width, size.height],
            _ => [0, 0],
        };
        // A pattern that looks the same once it is shifted would not be seen to move.
        let mut all = Vec::from_iter((sides != [0, 0]).then_some((0, shift)));
        let is_prime = |number: u64| (2..number).all(|factor| !number.is_multiple_of(factor));
        for prime in (2..=period).filter(|&it| period.is_multiple_of(it) && is_prime(it)) {
            // On a torus, a shorter shift, taken that many times, may be the whole and some laps.
            let shorter = |whole: i64, side: u64| {
                let laps = 0..if side == 0 { 1 } else { prime as i64 };
                let totals = laps.map(move |laps| whole + laps * side as i64);
                totals.filter(move |it| it % prime as i64 == 0).map(move |it| it / prime as i64)
            };
            for x in shorter(shift.x, sides[0]) {
                all.extend(shorter(shift.y, sides[1]).map(|y| (period / prime, Point::new(x, y))));
            }
        }
        // The same cells on the other background are another pattern.
        all.retain(|(age, _)| age % 2 == 0 || !self.flashes());
        all
    }

    /// Runs a pattern forward on an engine, which shares nothing with the clauses, to see whether it
    /// reaches the goal. The symmetry and the limit on its population are not checked.
    pub fn is_answer(&self, pattern: &Pattern, settings: Settings) -> Result<bool> {
        let agrees = |phase: &Pattern| {
            let live = [phase, &self.given].map(|it| it.cells.summary().live_box);
            let mut cells = live.into_iter().flatten().flat_map(Rect::cells);
            cells.all(|cell| self.known(cell).is_none_or(|it| it == phase.cells.is_alive(cell)))
        };
        let mut run = Simulation::of(pattern, settings)?;
        let (period, shift) = match self.goal {
            Goal::Periodic { period, shift } => (period, shift),
            Goal::Parent { generations } => {
                run.advance(generations)?;
                return Ok(agrees(run.pattern()?));
            }
        };
        let is_moved =
            |now: &Pattern, by| now.cells.is_same_as(&pattern.try_clone()?.shifted(by)?.cells);
        let earlier = self.earlier_returns();
        for age in 0..=period {
            run.advance(age.min(1))?;
            let now = run.pattern()?;
            if now
                .cells
                .summary()
                .live_box
                .is_some_and(|live| self.region.overlap(live) != Some(live))
            {
                return Ok(false);
            }
            for &(_, by) in earlier.iter().filter(|(when, _)| *when == age) {
                if is_moved(now, by)? {
                    return Ok(false);
                }
            }
        }
        Ok(pattern.cells.summary().population > 0
            && agrees(pattern)
            && is_moved(run.pattern()?, shift)?)
    }
}
