//! The proofs that can be tried on one generation of a pattern, and the work that each is given.

use super::cycles::period_guess::PeriodGuess;
use super::cycles::search::most_times;
use super::growth::forecast::{Forecast, MULTIPLES};
use super::growth::output::Output;
use super::growth::proved::{Growth, GrowthEngine, common_period};
use super::growth::trails::Survey;
use super::lifespan::{Ash, Cycle, FinalState, cell_list, shift_after};
use super::objects::ash::{Attempt, Group};
use super::objects::object::Object;
use super::objects::orbit_cache::OrbitCache;
use super::work::{ProofFailure, Work, collect, if_proved, push};
use crate::engine::{CellList, EngineChoice, Settings, Simulation};
use crate::world::{Point, Stop};

/// An attempt takes this much work at most, unless it knows roughly what the objects are.
const MOST_WORK: u64 = 1 << 22;
/// A track is the union of this many generations, `TRACK_STEP` apart. That step is short enough to
/// keep a glider's track in one piece.
const TRACKED: u64 = 24;
const TRACK_STEP: u64 = 7;
const MOST_TRACKED_CELLS: usize = 1 << 17;

/// What the caller needs to know.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    Fate,
    Objects,
}

/// Tries proofs on the generation that a run has reached.
pub struct Prover<'a> {
    pub run: &'a mut Simulation,
    pub now: u64,
    pub settings: Settings,
    question: Question,
    orbit_cache: &'a mut OrbitCache,
    corner: Point,
    /// The live cells, relative to `corner`. This is `None` if the pattern is too large to take
    /// apart.
    cells: Option<CellList>,
}

/// The longer a pattern has run, the longer are the periods that an attempt waits for.
fn attempt<'a>(
    orbit_cache: &'a mut OrbitCache,
    age: u64,
    cells: &CellList,
    settings: Settings,
) -> Attempt<'a> {
    let bounded_age = age.clamp(256, 1 << 20);
    let left = (400 * bounded_age + 100 * cells.len() as u64).min(MOST_WORK);
    Attempt {
        orbit_cache,
        longest_period: bounded_age / 4,
        work: Work { left, monitor: settings.monitor },
        states: None,
    }
}

impl<'a> Prover<'a> {
    pub fn of(
        run: &'a mut Simulation,
        now: u64,
        question: Question,
        orbit_cache: &'a mut OrbitCache,
        settings: Settings,
    ) -> Result<Self, Stop> {
        let summary = run.summary();
        let corner = summary.live_box.unwrap_or_default().corner;
        let cells = cell_list(run, summary, corner)?;
        Ok(Self { run, now, settings, question, orbit_cache, corner, cells })
    }

    /// Tries to split the cells into objects with `find`, within the limits for a pattern of this
    /// `age`.
    fn ash(
        &mut self,
        age: u64,
        find: impl FnOnce(&mut Attempt, &CellList) -> Result<Vec<Object>, ProofFailure>,
    ) -> Result<Option<FinalState>, Stop> {
        let Some(cells) = &self.cells else { return Ok(None) };
        let objects =
            if_proved(find(&mut attempt(self.orbit_cache, age, cells, self.settings), cells))?;
        Ok(objects.map(|objects| {
            FinalState::Ash(Ash { objects, generation: self.now, corner: self.corner })
        }))
    }

    /// Tries to split the cells into objects, and looks only for short periods.
    pub fn short_period_ash(&mut self) -> Result<Option<FinalState>, Stop> {
        self.ash(0, |attempt, cells| attempt.ash(cells))
    }

    pub fn long_period_ash(&mut self) -> Result<Option<FinalState>, Stop> {
        self.ash(self.now, |attempt, cells| attempt.ash(cells))
    }

    /// Looks ahead at where the cells go, which keeps the pieces of a large oscillator together.
    pub fn ash_along_tracks(&mut self) -> Result<Option<FinalState>, Stop> {
        let Some(cells) = self.cells.as_ref().filter(|cells| cells.len() <= MOST_TRACKED_CELLS)
        else {
            return Ok(None);
        };
        let mut tracks = collect(cells.iter().copied())?;
        let settings = Settings { choice: EngineChoice::Tiles, ..self.settings };
        let mut ahead = Simulation::of(self.run.pattern()?, settings)?;
        for _ in 1..TRACKED {
            ahead.advance(TRACK_STEP)?;
            let summary = ahead.summary();
            let Some(later) = cell_list(&mut ahead, summary, self.corner)? else { return Ok(None) };
            later
                .iter()
                .filter(|&&cell| cells.position(cell).is_none())
                .try_for_each(|&cell| push(&mut tracks, cell))?;
        }
        let tracks = CellList::collect(tracks)?;
        self.ash(self.now, |attempt, cells| {
            attempt.work.left += 200 * cells.len() as u64;
            let groups = attempt.clusters_along(cells, &tracks)?;
            attempt.ash_from(cells, groups)
        })
    }

    /// Tries to prove that the pattern is one small gun or puffer, among objects that may lie far
    /// off.
    pub fn small_gun_or_puffer(&mut self) -> Result<Option<FinalState>, Stop> {
        let Some(cells) = &self.cells else { return Ok(None) };
        let found =
            if_proved(attempt(self.orbit_cache, self.now, cells, self.settings).growth(cells))?;
        Ok(found.map(|(engine, output)| self.growth(vec![engine], vec![None], Some(output))))
    }

    fn growth(
        &self,
        engines: Vec<GrowthEngine>,
        ash: Vec<Option<Object>>,
        output: Option<Output>,
    ) -> FinalState {
        FinalState::Grows(Growth {
            engines,
            ash,
            output,
            generation: self.now,
            corner: self.corner,
        })
    }

    pub fn has_leading_replicator(&mut self) -> Result<bool, Stop> {
        let Some(cells) = &self.cells else { return Ok(false) };
        let mut attempt = attempt(self.orbit_cache, 0, cells, self.settings);
        attempt.work.left = MOST_WORK;
        Ok(if_proved(attempt.has_leading_replicator(cells))? == Some(true))
    }

    /// Tries to prove that the cells repeat, or grow, with the period that their population shows.
    pub fn by_period(&mut self, guess: PeriodGuess) -> Result<Option<FinalState>, Stop> {
        if guess.gain == 0
            && self.question == Question::Fate
            && let Some(cycle) = self.cycle(guess)?
        {
            return Ok(Some(FinalState::Repeats(cycle)));
        }
        let Some(cells) = &self.cells else { return Ok(None) };
        let settings = self.settings;
        let mut pattern = self.run.pattern()?.try_clone()?;
        pattern.cells = pattern.cells.translated(Point::ORIGIN - self.corner)?;
        let Some(forecast) =
            if_proved(Forecast::prove(&pattern, cells, self.now, guess, settings))?
        else {
            return Ok(None);
        };
        if forecast.streams.is_empty() {
            return self.ash(self.now, |attempt, cells| ash_of_parts(attempt, cells, &forecast));
        }
        let work =
            Work { left: MOST_WORK / 4 + 200 * cells.len() as u64, monitor: settings.monitor };
        let mut attempt =
            Attempt { orbit_cache: self.orbit_cache, longest_period: 64, work, states: None };
        let survey = Survey { forecast: &forecast, pattern: &pattern, settings };
        let (engines, ash) =
            survey.engines_and_ash(&mut attempt, self.question == Question::Objects)?;
        let output = match self.question {
            Question::Fate => {
                if_proved(Output::of_streams(&forecast, common_period(&engines), &mut attempt))?
            }
            Question::Objects => None,
        };
        drop(attempt);
        Ok(Some(self.growth(engines, ash, output)))
    }

    /// Looks for the return of the whole pattern after a small multiple of the guessed period.
    fn cycle(&mut self, guess: PeriodGuess) -> Result<Option<Cycle>, Stop> {
        let first = self.run.summary();
        let settings = self.settings;
        let pattern = self.run.pattern()?;
        for period in MULTIPLES.map(|multiple| multiple * guess.period) {
            if period > 2 * self.now || first.population == 0 {
                break;
            } else if let Some(shift) = shift_after(pattern, period, settings)? {
                let times = most_times(period as i64, shift, |times| {
                    Ok(shift_after(pattern, period / times as u64, settings)?.is_some())
                })?;
                let shift = Point::new(shift.x / times, shift.y / times);
                return Ok(Some(Cycle {
                    generation: self.now,
                    period: period / times as u64,
                    shift,
                }));
            }
        }
        Ok(None)
    }
}

/// Takes each part of a forecast without streams as one object.
fn ash_of_parts(
    attempt: &mut Attempt,
    cells: &CellList,
    forecast: &Forecast,
) -> Result<Vec<Object>, ProofFailure> {
    // Every phase is kept, so this bounds the memory too.
    attempt.longest_period = forecast.period;
    attempt.work.left = 2 * MOST_WORK;
    let mut groups = Vec::<Group>::new();
    let count = forecast.parts.iter().map(|part| part.cells.len());
    if count.sum::<usize>() != cells.len()
        || CellList::collect(forecast.parts.iter().flat_map(|part| part.cells.iter().copied()))?
            != *cells
    {
        return Err(ProofFailure::Unproved);
    }
    for part in &forecast.parts {
        push(&mut groups, attempt.group(part.cells.iter().copied())?)?;
    }
    attempt.ash_from(cells, groups)
}
