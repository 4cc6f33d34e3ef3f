//! Finds the answers to a question one after another, each of them checked by running it.

use std::time::Instant;

use anyhow::{Result, ensure};

use super::clauses::Literal;
use super::counter::Counter;
use super::encoding::{Encoding, encode};
use super::question::Question;
use super::solver::Solver;
use crate::engine::{Monitor, Settings};
use crate::pattern::Pattern;
use crate::system::memory;
use crate::world::{Cells, Grid, Rect};

#[derive(Clone, Copy)]
pub struct Limits {
    pub deadline: Option<Instant>,
    pub settings: Settings,
}

/// Why a search ended with its question open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interruption {
    Timeout,
    Memory,
    Signal,
}

pub enum Outcome {
    Found(Pattern),
    /// It is proved that there is no further answer.
    NoMore,
    /// If the fewest cells were sought, the best answer so far comes with this.
    Stopped(Interruption, Option<Pattern>),
}

pub struct Answers<'a> {
    question: &'a Question,
    encoding: Encoding,
    solver: Solver,
    limits: Limits,
    /// These have a monitor of their own, so that an answer in hand is still checked after a signal.
    checking: Settings,
    /// The least population is wanted, and has yet to be found.
    seeks_fewest: bool,
}

impl Limits {
    fn reached(self) -> Option<Interruption> {
        if self.settings.monitor.check().is_err() {
            Some(Interruption::Signal)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Some(Interruption::Timeout)
        } else {
            // The solver cannot be refused memory, and may double what it has at one stroke.
            (memory::room() < memory::budget() / 2).then_some(Interruption::Memory)
        }
    }
}

impl<'a> Answers<'a> {
    pub fn new(question: &'a Question, seeks_fewest: bool, limits: Limits) -> Result<Self> {
        let solver = Solver::new(question.goal, move || limits.reached().is_some())?;
        let checking = Settings { monitor: Monitor::new(false), ..limits.settings };
        Ok(Self { question, encoding: encode(question)?, solver, limits, checking, seeks_fewest })
    }

    pub fn next(&mut self) -> Result<Outcome> {
        let mut cells = match self.solve(Literal::TRUE) {
            Ok(Some(cells)) => cells,
            Ok(None) => return Ok(Outcome::NoMore),
            Err(why) => return Ok(Outcome::Stopped(why, None)),
        };
        if std::mem::take(&mut self.seeks_fewest)
            && let Some(why) = self.lessen(&mut cells)?
        {
            return Ok(Outcome::Stopped(why, Some(self.checked_pattern(&cells)?)));
        }
        let Encoding { clauses, first } = &mut self.encoding;
        clauses.add(first.cells.iter().zip(&cells).map(|(cell, &is_alive)| cell.is(!is_alive)))?;
        self.checked_pattern(&cells).map(Outcome::Found)
    }

    /// Whether each cell of the first generation is alive, in some answer under the assumption.
    fn solve(&mut self, assumption: Literal) -> Result<Option<Vec<bool>>, Interruption> {
        self.limits.reached().map_or(Ok(()), Err)?;
        let found = self.solver.solve(&mut self.encoding.clauses, assumption);
        let found = found.ok_or_else(|| self.limits.reached().unwrap_or(Interruption::Memory))?;
        let cells = self.encoding.first.cells.iter();
        Ok(found.then(|| cells.map(|&cell| self.solver.value(cell)).collect()))
    }

    /// Replaces an answer with ever smaller ones, and holds all later answers to the least.
    fn lessen(&mut self, best: &mut Vec<bool>) -> Result<Option<Interruption>> {
        let count = |cells: &[bool]| cells.iter().filter(|&&is_alive| is_alive).count();
        let Encoding { clauses, first } = &mut self.encoding;
        let population = Counter::of_all(&first.cells, count(best) + 1, clauses)?;
        while count(best) > 0 {
            match self.solve(!population.at_least(count(best))) {
                Ok(Some(smaller)) => *best = smaller,
                Ok(None) => break,
                Err(why) => return Ok(Some(why)),
            }
        }
        self.encoding.clauses.add([!population.at_least(count(best) + 1)])?;
        Ok(None)
    }

    fn checked_pattern(&self, alive: &[bool]) -> Result<Pattern> {
        let Rect { corner, size } = self.encoding.first.region;
        let mut grid = Grid::new(size)?;
        let width = grid.width();
        (0..).zip(alive).for_each(|(at, &is_alive)| grid.set(at % width, at / width, is_alive));
        let cells = Cells::from(grid).translated(corner)?;
        let pattern =
            Pattern { cells, generation: self.question.first_generation(), ..self.question.given };
        ensure!(
            self.question.is_answer(&pattern, self.checking)?,
            "the solver's answer does not do what was asked, which is a fault in life; please report it"
        );
        Ok(pattern)
    }
}
