//! Runs a whole pattern alone on the plane until it comes back, for its period and its apgcode.
//!
//! This uses the fast engines, so it finds large and slow objects that lists of cells would not.

use anyhow::{bail, ensure};

use super::identity::code;
use super::object::largest_phase;
use crate::analysis::cycles::search::{
    SearchOutcome, Summarised, Verdict, first_return, holds_all_round,
};
use crate::analysis::work::Work;
use crate::engine::{CellList, EngineChoice, Settings, Simulation, StateList};
use crate::format::apgcode::Encoder;
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::world::{Cells, Grid, Point, Space, Stop, Summary, View};

/// The search for an apgcode gives up after this many generations, or this many updates of a cell.
pub const LONGEST_PERIOD: u64 = 100_000;
const MOST_WORK: u64 = 1 << 33;
/// A box of more cells would use up that work before any but the shortest period.
const LARGEST_BOX: u128 = 1 << 28;
/// An optional apgcode is left out if it takes more memory than this, whatever the budget.
const MOST_BYTES: u128 = 4 << 30;

const REMEDY: &str = "only a still life, oscillator or spaceship has an apgcode; \
    let the pattern settle with --gens, or write it with --to rle";

enum Naming {
    Code(String),
    DiesAt(u64),
    NotBackBy(u64),
}

/// The canonical code of the cells in this view.
pub fn apgcode(view: View, rule: Rule, settings: Settings) -> anyhow::Result<String> {
    ensure!(
        rule.is_plain(),
        "only rules of two states and range 1 are written as apgcodes, and {rule} is none; use --to rle"
    );
    ensure!(
        !rule.has_b0(),
        "under a B0 rule such as {rule} no object is alone, so none has an apgcode; use --to rle",
    );
    match name(view, rule, settings)? {
        Naming::Code(code) => Ok(code),
        Naming::DiesAt(age) => bail!("the pattern dies out in generation {age}, and {REMEDY}"),
        Naming::NotBackBy(age) => {
            bail!("the pattern does not come back within {age} generations, and {REMEDY}")
        }
    }
}

/// Like `apgcode`, but gives `None` for an object that is too large or too slow to name.
pub fn optional_apgcode(
    view: View,
    rule: Rule,
    settings: Settings,
) -> Result<Option<String>, Stop> {
    let Summary { population, live_box } = view.summary();
    let size = live_box.unwrap_or_default().size;
    let strips = rule.symmetries().largest_box(size) / 5;
    if Grid::bytes_for(size).max(population * size_of::<Point>() as u128 + strips) > MOST_BYTES {
        return Ok(None);
    }
    Ok(if let Naming::Code(code) = name(view, rule, settings)? { Some(code) } else { None })
}

/// The code of a pattern under a Generations rule, which is known to have this period and shift.
pub fn apgcode_with_states(
    pattern: &Pattern,
    period: u64,
    shift: Point,
    settings: Settings,
) -> Result<Option<String>, Stop> {
    /// No more cells than this are encoded, in all the phases together.
    const MOST_CELLS: u128 = 1 << 24;
    let Summary { population, live_box } = pattern.cells.summary();
    if population * u128::from(period) > MOST_CELLS
        || live_box.is_some_and(|live| live.size.cells() > LARGEST_BOX)
    {
        return Ok(None);
    }
    let mut encoder = Encoder::new(pattern.rule);
    holds_all_round(&mut Simulation::of(pattern, settings)?, period, |phase, _| {
        let list = StateList::of(CellList::of(phase.view())?, |cell| phase.cells.state(cell))?;
        encoder.add_phase(&list.cells, &list.states)?;
        Ok(true)
    })?;
    Ok(Some(code(encoder, period, shift, population as u64)))
}

fn name(view: View, rule: Rule, settings: Settings) -> Result<Naming, Stop> {
    let mut encoder = Encoder::new(rule);
    let Summary { population, live_box: Some(live) } = view.summary() else {
        return Ok(Naming::Code(code(encoder, 1, Point::ORIGIN, 0)));
    };
    let first = view.within(live);
    let work = Work { left: MOST_WORK, monitor: settings.monitor };
    let mut run = alone(first, rule, settings)?;
    let (period, shift) = match search(&mut run, first, LONGEST_PERIOD, u128::MAX, work)? {
        SearchOutcome::Found { period, shift } => (period, shift),
        SearchOutcome::GaveUp { generation } if run.summary.population == 0 => {
            return Ok(Naming::DiesAt(generation));
        }
        SearchOutcome::GaveUp { generation } => return Ok(Naming::NotBackBy(generation)),
    };
    holds_all_round(&mut run.simulation, period, |phase, _| {
        encoder.add_phase(&CellList::of(phase.view())?, &[])?;
        Ok(true)
    })?;
    Ok(Naming::Code(code(encoder, period, shift, population as u64)))
}

/// Looks for a return of all these cells within `cap` generations.
pub fn repetition(
    view: View,
    rule: Rule,
    cap: u64,
    settings: Settings,
) -> Result<SearchOutcome, Stop> {
    let Summary { population, live_box } = view.summary();
    let Some(live) = live_box.filter(|live| live.size.cells() <= LARGEST_BOX) else {
        return Ok(SearchOutcome::GaveUp { generation: 0 });
    };
    let first = view.within(live);
    let work = Work { left: 8 * MOST_WORK, monitor: settings.monitor };
    search(&mut alone(first, rule, settings)?, first, cap, largest_phase(population), work)
}

/// Runs until the cells are as in `first` again, anywhere, unless they pass `most_cells`.
fn search(
    run: &mut Summarised,
    first: View,
    longest: u64,
    most_cells: u128,
    mut work: Work,
) -> Result<SearchOutcome, Stop> {
    let population = run.summary.population;
    first_return(run, longest, &mut work, |Summarised { simulation, summary: now }, _| {
        let Some(live) = now.live_box.filter(|_| now.population <= most_cells) else {
            return Ok(Verdict::Hopeless);
        };
        let is_back = (now.population, live.size) == (population, first.size())
            && first.holds_no_more_than(simulation.pattern()?.cells.view(live))?;
        Ok(if is_back { Verdict::Back(live.corner) } else { Verdict::NotYet })
    })
}

/// Puts the view's cells on the plane by themselves, with its corner at the origin.
fn alone(view: View, rule: Rule, settings: Settings) -> Result<Summarised, Stop> {
    let corner = view.window().corner;
    let cells = Cells::from(view.to_tree(corner)?).translated(Point::ORIGIN - corner)?;
    let summary = cells.summary();
    let settings = Settings { choice: EngineChoice::Auto, ..settings };
    let pattern = Pattern { cells, space: Space::Plane, rule, generation: 0 };
    Ok(Summarised { simulation: Simulation::new(pattern, settings), summary })
}
