//! Runs some cells alone on the plane until they come back, and names them.

use anyhow::{Result, bail, ensure};

use super::names::code;
use super::object::largest_phase;
use super::shape::Shape;
use crate::engine::{Choice, Settings, Simulation};
use crate::format::apgcode::Encoder;
use crate::system::memory;
use crate::world::{Cells, Pattern, Point, Rule, Size, Space, Summary, View};

/// The search gives up after this many generations, or this many updates of a cell.
const LONGEST_PERIOD: u64 = 100_000;
const MOST_WORK: u128 = 1 << 33;
/// A box of more cells would use up that work before any but the shortest period.
const LARGEST_BOX: u128 = 1 << 28;
/// A narrower box takes as long to step as one of this side.
const LEAST_SIDE: u64 = 32;

const REMEDY: &str = "only a still life, oscillator or spaceship has an apgcode; \
    let the pattern settle with --gens, or write it with --to rle";

/// The canonical code of the cells in this view.
pub fn apgcode(view: View, rule: Rule, settings: Settings) -> Result<String> {
    ensure!(
        !rule.has_b0(),
        "under a B0 rule such as {rule} no object is alone, so none has an apgcode; use --to rle",
    );
    let mut encoder = Encoder::default();
    let Summary { population, live_box: Some(live) } = view.summary() else {
        return Ok(code(encoder, 1, Point::ORIGIN, 0));
    };
    let first = view.within(live);
    let limits = Limits { generations: LONGEST_PERIOD, work: MOST_WORK, population: u128::MAX };
    let (period, shift) = match first_return(first, rule, limits, settings)? {
        Search::Back { period, shift } => (period, shift),
        Search::Died(generation) => {
            bail!("the pattern dies out in generation {generation}, and {REMEDY}")
        }
        Search::GaveUp(generation) => {
            bail!("the pattern does not come back within {generation} generations, and {REMEDY}")
        }
    };

    let mut run = isolated(first, rule, settings)?;
    for _ in 0..period {
        let Summary { population, live_box } = run.summary();
        let live = live_box.unwrap_or_default();
        let bytes = population * size_of::<Point>() as u128 + live.size.cells() / 5;
        memory::check(bytes, "this apgcode")?;
        encoder.add_phase(Shape::of(run.pattern()?.cells.view(live))?.cells());
        run.advance(1)?;
    }
    Ok(code(encoder, period, shift, population as u64))
}

/// The period and displacement with which all these cells come back, if they are seen to within
/// `cap` generations. It finds the large and slow oscillators and ships that are hard to take apart.
pub fn repetition(
    view: View,
    rule: Rule,
    cap: u64,
    settings: Settings,
) -> Result<Option<(u64, Point)>> {
    let Summary { population, live_box } = view.summary();
    let Some(live) = live_box.filter(|live| live.size.cells() <= LARGEST_BOX) else {
        return Ok(None);
    };
    let limits =
        Limits { generations: cap, work: 8 * MOST_WORK, population: largest_phase(population) };
    Ok(match first_return(view.within(live), rule, limits, settings)? {
        Search::Back { period, shift } => Some((period, shift)),
        Search::Died(_) | Search::GaveUp(_) => None,
    })
}

struct Limits {
    generations: u64,
    work: u128,
    population: u128,
}

enum Search {
    Back { period: u64, shift: Point },
    Died(u64),
    GaveUp(u64),
}

/// Runs until the cells are as at `first` again, anywhere.
fn first_return(first: View, rule: Rule, limits: Limits, settings: Settings) -> Result<Search> {
    let mut run = isolated(first, rule, settings)?;
    let population = run.summary().population;
    let (mut generation, mut work, mut now) = (0, 0, population);
    while generation < limits.generations && work < limits.work && now <= limits.population {
        generation += 1;
        run.advance(1)?;
        let summary = run.summary();
        let Some(live) = summary.live_box else { return Ok(Search::Died(generation)) };
        now = summary.population;
        if (now, live.size) == (population, first.size())
            && first.holds_no_more_than(run.pattern()?.cells.view(live))?
        {
            return Ok(Search::Back { period: generation, shift: live.corner });
        }
        let Size { width, height } = live.size;
        work += Size::new(width.max(LEAST_SIDE), height.max(LEAST_SIDE)).cells();
    }
    Ok(Search::GaveUp(generation))
}

/// The live cells, on the plane by themselves, with the corner of their box at the origin.
fn isolated(live: View, rule: Rule, settings: Settings) -> Result<Simulation> {
    let cells = Cells::Grid(live.to_grid()?);
    let pattern = Pattern { cells, space: Space::Plane, rule, generation: 0 };
    Ok(Simulation::new(pattern, Settings { choice: Choice::Auto, ..settings }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::Grid;

    #[test]
    fn only_what_comes_back_whole_within_the_cap_is_a_repetition() {
        let settings = Settings::of(Choice::Auto);
        let find = |picture, cap| {
            repetition(Grid::drawn(picture).view(), Rule::LIFE, cap, settings).unwrap()
        };
        assert_eq!(find(".O./..O/OOO", 4), Some((4, Point::new(1, 1))));
        assert_eq!(find(".O./..O/OOO", 3), None);
        assert_eq!(find(".OO/OO./.O.", 2000), None);
        assert_eq!(find("OO", 9), None);
    }
}
