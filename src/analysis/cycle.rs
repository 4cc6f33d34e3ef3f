//! Runs some cells alone on the plane until they come back, and names them.
//!
//! They run in a grid with a dead margin. No cell spreads faster than one step a generation, so
//! the grid is as good as the plane until a live cell reaches its edge; then it is laid out anew.

use anyhow::{Result, bail, ensure};

use super::shape::Shape;
use crate::engine::{Choice, Settings, Simulation};
use crate::format::apgcode::{Encoder, Kind};
use crate::world::{Grid, Pattern, Point, Rect, Rule, Size, Summary, Topology, View, or_bits_at};

const MARGIN: u64 = 16;
/// The search gives up after this many generations, or this many updates of a cell.
const LONGEST_PERIOD: u64 = 100_000;
const MOST_WORK: u128 = 1 << 33;
/// A box of more cells would use up that work before any but the shortest period.
const LARGEST_BOX: u128 = 1 << 28;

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
        return Ok(encoder.code(Kind::StillLife { population: 0 }));
    };
    let start = || Isolated::new(view, live, rule, settings);
    let limits = Limits { generations: LONGEST_PERIOD, work: MOST_WORK, population: u128::MAX };
    let (period, has_moved) = match first_return(start()?, view.within(live), population, limits)? {
        Search::Back { period, shift } => (period, shift != Point::ORIGIN),
        Search::Died(generation) => {
            bail!("the pattern dies out in generation {generation}, and {REMEDY}")
        }
        Search::GaveUp(generation) => {
            bail!("the pattern does not come back within {generation} generations, and {REMEDY}")
        }
    };

    let bytes = |summary: Summary| {
        let frame = summary.live_box.unwrap_or_default();
        summary.population * size_of::<Point>() as u128 + frame.size.cells() / 5
    };
    let mut run = start()?;
    for _ in 0..period {
        settings.budget.check(bytes(run.simulation.summary()), "this apgcode")?;
        encoder.add_phase(Shape::of(run.view()?)?.cells());
        run.step()?;
    }
    Ok(encoder.code(match (period, has_moved) {
        (_, true) => Kind::Spaceship { period },
        (1, false) => Kind::StillLife { population: population as u64 },
        (_, false) => Kind::Oscillator { period },
    }))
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
    let limits = Limits { generations: cap, work: 8 * MOST_WORK, population: 6 * population + 100 };
    let run = Isolated::new(view, live, rule, settings)?;
    Ok(match first_return(run, view.within(live), population, limits)? {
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
fn first_return(
    mut run: Isolated,
    first: View,
    population: u128,
    limits: Limits,
) -> Result<Search> {
    let (mut generation, mut work, mut now) = (0, 0, population);
    while generation < limits.generations && work < limits.work && now <= limits.population {
        generation += 1;
        now = run.step()?;
        if now == 0 {
            return Ok(Search::Died(generation));
        } else if (now, run.live.size) == (population, first.size())
            && first.holds_no_more_than(run.view()?)
        {
            return Ok(Search::Back { period: generation, shift: run.displacement });
        }
        work += run.size.cells();
    }
    Ok(Search::GaveUp(generation))
}

struct Isolated {
    simulation: Simulation,
    settings: Settings,
    /// The grid's.
    size: Size,
    /// The live cells' box in that grid.
    live: Rect,
    /// How far that box's corner has moved on the plane.
    displacement: Point,
}

impl Isolated {
    fn new(view: View, live: Rect, rule: Rule, settings: Settings) -> Result<Self> {
        let settings = Settings { choice: Choice::Auto, ..settings };
        let margin = Point::new(MARGIN as i64, MARGIN as i64);
        let size = Size::new(live.size.width + 2 * MARGIN, live.size.height + 2 * MARGIN);
        let mut grid = Grid::new(size, settings.budget)?;
        view.within(live).for_each_live_row(|y, pieces| {
            let row = grid.row_mut((y + MARGIN) as usize);
            pieces.iter().for_each(|&(x, bits)| or_bits_at(row, (x + MARGIN) as usize, bits));
            Ok(())
        })?;
        let simulation = Simulation::new(Pattern::finite(grid, Topology::Bounded, rule), settings);
        let live = Rect::new(margin, live.size);
        Ok(Self { simulation, settings, size, live, displacement: Point::ORIGIN })
    }

    /// Runs a generation and counts its cells.
    fn step(&mut self) -> Result<u128> {
        let (first, last) = (self.live.corner, self.live.last());
        let edge = Rect::new(Point::ORIGIN, self.size).last();
        if first.x == 0 || first.y == 0 || last.x == edge.x || last.y == edge.y {
            let pattern = self.simulation.pattern()?;
            let roomy = Self::new(pattern.view(), self.live, pattern.rule, self.settings)?;
            *self = Self { displacement: self.displacement, ..roomy };
        }
        self.simulation.advance(1)?;
        let Summary { population, live_box } = self.simulation.summary();
        let live = live_box.unwrap_or(self.live);
        self.displacement.x += live.corner.x - self.live.corner.x;
        self.displacement.y += live.corner.y - self.live.corner.y;
        self.live = live;
        Ok(population)
    }

    fn view(&mut self) -> Result<View<'_>> {
        Ok(self.simulation.pattern()?.cells.view(self.live))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Simd;
    use crate::world::Budget;

    #[test]
    fn only_what_comes_back_whole_within_the_cap_is_a_repetition() {
        let budget = Budget::DEFAULT;
        let settings =
            Settings { choice: Choice::Auto, simd: Simd::Portable, threads: None, budget };
        let find = |picture, cap| {
            repetition(Grid::drawn(picture).view(), Rule::LIFE, cap, settings).unwrap()
        };
        assert_eq!(find(".O./..O/OOO", 4), Some((4, Point::new(1, 1))));
        assert_eq!(find(".O./..O/OOO", 3), None);
        assert_eq!(find(".OO/OO./.O.", 2000), None);
        assert_eq!(find("OO", 9), None);
    }
}
