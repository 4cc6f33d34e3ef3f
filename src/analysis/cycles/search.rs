//! Runs cells until they come back. Every search for a period, on any engine, is this one loop.

use crate::analysis::arithmetic::gcd;
use crate::analysis::work::{OVERHEAD, Work};
use crate::engine::{List, Simulation};
use crate::pattern::Pattern;
use crate::world::{Point, Size, Stop, Summary};

/// A narrower box takes as long to simulate as one of this side.
const LEAST_SIDE: u64 = 32;

/// Cells that can be stepped one generation at a time.
pub trait Steppable {
    /// Steps once, and gives the work that the next step will take.
    fn step(&mut self) -> Result<u64, Stop>;
}

impl Steppable for List {
    fn step(&mut self) -> Result<u64, Stop> {
        List::step(self).map(|()| self.cells.len() as u64 + OVERHEAD)
    }
}

/// A simulation with its latest summary, which is too slow to make twice in a generation.
pub struct Summarised {
    pub simulation: Simulation,
    pub summary: Summary,
}

impl Steppable for Summarised {
    fn step(&mut self) -> Result<u64, Stop> {
        self.simulation.advance(1)?;
        self.summary = self.simulation.summary();
        let Size { width, height } = self.summary.live_box.unwrap_or_default().size;
        Ok(width.max(LEAST_SIDE).saturating_mul(height.max(LEAST_SIDE)))
    }
}

/// The caller's judgement of one generation.
pub enum Verdict {
    /// The cells are back, this far from where they began.
    Back(Point),
    NotYet,
    Hopeless,
}

#[derive(Debug, PartialEq)]
pub enum SearchOutcome {
    Found { period: u64, shift: Point },
    GaveUp { generation: u64 },
}

/// Steps until `judge` ends the search, the work runs out or `longest` generations have passed.
pub fn first_return<R: Steppable>(
    run: &mut R,
    longest: u64,
    work: &mut Work,
    mut judge: impl FnMut(&mut R, u64) -> Result<Verdict, Stop>,
) -> Result<SearchOutcome, Stop> {
    for generation in 1..=longest {
        let cost = run.step()?;
        match judge(run, generation)? {
            Verdict::Back(shift) => return Ok(SearchOutcome::Found { period: generation, shift }),
            Verdict::NotYet if generation < longest && work.affords(cost)? => {}
            Verdict::NotYet | Verdict::Hopeless => return Ok(SearchOutcome::GaveUp { generation }),
        }
    }
    Ok(SearchOutcome::GaveUp { generation: 0 })
}

/// Goes once round a cycle of known period, and says whether `holds` at each generation.
pub fn holds_all_round(
    simulation: &mut Simulation,
    period: u64,
    mut holds: impl FnMut(&Pattern, u64) -> Result<bool, Stop>,
) -> Result<bool, Stop> {
    for generation in 1..=period {
        simulation.advance(1)?;
        if !holds(simulation.pattern()?, generation)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Counts how often something repeats within a `period` that is known to move it by `shift`.
/// `comes_back(n)` says whether it repeats after one nth of that period.
pub fn most_times(
    period: i64,
    shift: Point,
    mut comes_back: impl FnMut(i64) -> Result<bool, Stop>,
) -> Result<i64, Stop> {
    let all = gcd(period, gcd(shift.x, shift.y));
    let mut times = 1;
    let mut left = all;
    for prime in 2..=all {
        let mut fits = true;
        while left % prime == 0 {
            left /= prime;
            fits = fits && comes_back(times * prime)?;
            times *= if fits { prime } else { 1 };
        }
    }
    Ok(times)
}
