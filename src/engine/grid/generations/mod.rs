//! An engine for Generations on a torus or with dead edges, at a few bits a cell.
//!
//! One plane has the cells in state 1, and the kernel runs on that as on any two states. The other
//! planes hold the binary digits of each dying cell's age, and all count up together.

mod layout;
mod step;

use self::layout::PlaneLayout;
use self::step::AdvancePlanes;
use super::dense;
use crate::engine::effort::Effort;
use crate::engine::interface::{Cost, CycleSchedule, Engine, Quote, Registration, Snapshot, Task};
use crate::engine::kernel::{Aligned, Job, Vector};
use crate::rule::Family;
use crate::world::{Cells, Grid, Layer, Point, Rect, Space, Stop, Summary, Topology, Tree};

pub static ENTRY: Registration = Registration {
    name: "dense",
    supports: |space, rule| {
        rule.family() == Family::Generations
            && matches!(space, Space::Finite(_, topology) if topology.suits_any_size())
    },
    // Any further planes are refused when they are allocated.
    grid_bytes: Some(|size, _| 3 * Grid::bytes_for(size)),
    works_in_place: false,
    cost: Cost::Fixed(|task| {
        let per_generation = generation_cost(task) as f64;
        Quote { setup: 30.0 * per_generation, per_generation, reason: "" }
    }),
    start: |task, cells| Ok(Box::new(Generations::new(task, cells)?)),
};

/// The effort of one plane of digits in a square of 64x64.
const DIGIT_COST: u64 = 15;

fn generation_cost(task: &Task) -> u64 {
    let PlaneLayout { strips, share, lanes, digits, .. } = PlaneLayout::new(task);
    let words = strips as u128 * ((share + 2) * lanes) as u128;
    let cost =
        words * u128::from(task.circuit.strip_cost() + DIGIT_COST * (digits as u64 + 1)) / 64;
    cost.try_into().unwrap_or(u64::MAX).max(1)
}

struct Generations {
    task: Task,
    layout: PlaneLayout,
    on: Aligned,
    next: Aligned,
    ages: Aligned,
    snapshot: Option<Cells>,
}

impl Generations {
    fn new(task: &Task, cells: &Cells) -> Result<Self, Stop> {
        let layout @ PlaneLayout { size, strips, share, lanes, digits } = PlaneLayout::new(task);
        let plane = || Aligned::zeroed((strips + 2) * layout.strip_words());
        let mut on = plane()?;
        let next = plane()?;
        let mut ages = Aligned::zeroed(strips * share * lanes * digits)?;
        for (number, layer) in cells.layers().enumerate().take(digits + 1) {
            let layer = layer.view(Rect::new(Point::ORIGIN, size)).to_grid()?;
            for y in 0..layer.height() {
                let place = layout.place(y);
                for (strip, &word) in layer.row(y).iter().enumerate() {
                    let on = &mut on[layout.word(strip, place)];
                    *on = if number == 0 { word } else { *on & !word };
                    if let Some(digit) = number.checked_sub(1) {
                        ages[layout.digit_word(strip, place, digit)] = word;
                    }
                }
            }
        }
        Ok(Self { task: task.clone(), layout, on, next, ages, snapshot: None })
    }

    /// A word of one of the layers of `Cells`.
    #[inline(always)]
    fn word(&self, layer: usize, strip: usize, place: (usize, usize)) -> u64 {
        let digit = |digit| self.ages[self.layout.digit_word(strip, place, digit)];
        match layer {
            0 => (0..self.layout.digits)
                .fold(self.on[self.layout.word(strip, place)], |live, n| live | digit(n)),
            _ => digit(layer - 1),
        }
    }

    fn layer(&self, layer: usize) -> Result<Grid, Stop> {
        let mut grid = Grid::new(self.layout.size)?;
        for y in 0..grid.height() {
            let place = self.layout.place(y);
            for (strip, word) in grid.row_mut(y).iter_mut().enumerate() {
                *word = self.word(layer, strip, place);
            }
        }
        Ok(grid)
    }

    fn cells(&self) -> Result<Cells, Stop> {
        let layers = (0..=Cells::digits_for(self.task.rule.states()))
            .map(|n| self.layer(n).map(Layer::Grid));
        Ok(Cells::of_layers(layers.collect::<Result<Vec<_>, _>>()?))
    }
}

impl Engine for Generations {
    fn advance(&mut self, _: &mut Cells, most: u64, effort: &mut Effort) -> Result<u64, Stop> {
        let generations = effort.spend_on(most, generation_cost(&self.task), 1);
        let Self { task, layout, on, next, ages, .. } = self;
        let wraps = task.grid().1 == Topology::Torus;
        let last_age = task.rule.states() - 2;
        task.cpu.run(AdvancePlanes {
            layout: *layout,
            circuit: &task.circuit,
            wraps,
            last_age,
            on,
            next,
            ages,
            generations,
        });
        Ok(generations)
    }

    fn describe(&self) -> String {
        format!("dense, {}, {} planes of bits", self.task.cpu, self.layout.digits + 1)
    }

    fn summary(&self, _: &Cells) -> Summary {
        self.task.cpu.run(SummarisePlanes(self))
    }

    fn export(&mut self, cells: &mut Cells, _: Option<Tree>) -> Result<(), Stop> {
        *cells = Cells::default();
        self.cells().map(|exported| *cells = exported)
    }

    fn snapshot(&mut self) -> Option<&mut dyn Snapshot> {
        Some(self)
    }
}

impl Snapshot for Generations {
    fn schedule(&self) -> CycleSchedule {
        dense::schedule(generation_cost(&self.task), 1)
    }

    fn take(&mut self, _: &mut Cells) -> bool {
        self.snapshot = None;
        self.snapshot = self.cells().ok();
        self.snapshot.is_some()
    }

    fn matches(&self) -> bool {
        let is_same = |(number, layer): (usize, &Layer)| {
            let Layer::Grid(grid) = layer else { return false };
            (0..grid.height()).all(|y| {
                let place = self.layout.place(y);
                grid.row(y)
                    .iter()
                    .enumerate()
                    .all(|(strip, &word)| word == self.word(number, strip, place))
            })
        };
        self.snapshot.as_ref().is_some_and(|snapshot| snapshot.layers().enumerate().all(is_same))
    }
}

/// Counts the live cells and finds their box. It is a `Job` so that it can use the CPU's
/// instruction for counting bits.
struct SummarisePlanes<'a>(&'a Generations);

impl Job for SummarisePlanes<'_> {
    type Output = Summary;

    #[inline(always)]
    fn run<V: Vector>(self, _: V::Proof) -> Summary {
        let layout = self.0.layout;
        let mut summary = Summary::default();
        for y in 0..layout.size.height as usize {
            let place = layout.place(y);
            let mut population = 0;
            let mut first = i64::MAX;
            let mut last = 0;
            for strip in 0..layout.strips {
                let live = self.0.word(0, strip, place);
                population += u64::from(live.count_ones());
                if live != 0 {
                    first = first.min(64 * strip as i64 + i64::from(live.trailing_zeros()));
                    last = 64 * strip as i64 + i64::from(live.ilog2());
                }
            }
            let row = || Rect::spanning(Point::new(first, y as i64), Point::new(last, y as i64));
            summary = summary.join(Summary {
                population: population.into(),
                live_box: (population > 0).then(row),
            });
        }
        summary
    }
}
