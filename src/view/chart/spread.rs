//! Tracks the median, lowest and highest population at each generation, over any number of inputs,
//! in 2 MB.
//!
//! Each input's population is interpolated linearly between its samples, so inputs may differ in
//! length and in where they are sampled.
//!
//! Generations are grouped into columns, and each column keeps a histogram of populations. Columns
//! and bins start one unit wide, which is exact. They double in width whenever 512 of them no
//! longer cover the data. The range stays exact, and the median stays within a pixel.

use super::DataPoint;
use crate::pattern::Generation;

const COLUMNS: usize = 512;
const BINS: usize = 512;

pub struct Spread {
    pub inputs: u64,
    /// The latest sample of the current input.
    previous: Option<DataPoint>,
    /// The first and the last generation of all inputs.
    span: (Generation, Generation),
    /// A column is 2^`shift` generations wide.
    shift: u32,
    /// Column `n` is kept at `n % COLUMNS`, so the span can grow either way.
    columns: Vec<Option<SpreadColumn>>,
}

#[derive(Clone)]
struct SpreadColumn {
    bounds: Bounds,
    bin_width: f64,
    /// For each bin, the number of generations that inputs have spent in it.
    bins: Vec<f64>,
}

/// The first and last generations and the lowest and highest populations of some samples.
#[derive(Clone, Copy)]
struct Bounds {
    first: Generation,
    last: Generation,
    low: f64,
    high: f64,
}

impl Spread {
    pub fn new() -> Self {
        let span = (Generation::MAX, 0);
        let columns = vec![None; COLUMNS];
        Self { inputs: 0, previous: None, span, shift: 0, columns }
    }

    pub fn start_input(&mut self) {
        self.inputs += 1;
        self.previous = None;
    }

    pub fn add(&mut self, sample @ (generation, population): DataPoint) {
        self.span = (self.span.0.min(generation), self.span.1.max(generation));
        while (self.span.1 >> self.shift) - (self.span.0 >> self.shift) >= COLUMNS as u128 {
            self.widen_columns();
        }
        let previous = self.previous.replace(sample);
        let (start, before) = previous.unwrap_or(sample);
        let slope = (population - before) / (generation - start).max(1) as f64;
        let mut first = start + u128::from(previous.is_some());
        while first <= generation {
            let last = generation.min(first | ((1 << self.shift) - 1));
            let [from, to] = [first, last].map(|at| population - slope * (generation - at) as f64);
            let bounds = Bounds { first, last, low: from.min(to), high: from.max(to) };
            self.column(bounds).count((from + to) / 2.0, (last - first + 1) as f64);
            first = last + 1;
        }
    }

    pub fn medians(&self) -> impl Iterator<Item = DataPoint> {
        self.in_order().map(|it| (it.bounds.first.midpoint(it.bounds.last), it.median()))
    }

    /// The edge of the range, from left to right along the top and then back along the bottom.
    pub fn outline(&self) -> impl Iterator<Item = DataPoint> + Clone {
        let bounds = self.in_order().map(|column| column.bounds);
        let top = bounds.clone().flat_map(|it| [(it.first, it.high), (it.last, it.high)]);
        top.chain(bounds.rev().flat_map(|it| [(it.last, it.low), (it.first, it.low)]))
    }

    fn in_order(&self) -> impl DoubleEndedIterator<Item = &SpreadColumn> + Clone {
        let (later, earlier) =
            self.columns.split_at((self.span.0 >> self.shift) as usize % COLUMNS);
        earlier.iter().chain(later).flatten()
    }

    /// The column in which these bounds lie, stretched to hold them.
    fn column(&mut self, bounds: Bounds) -> &mut SpreadColumn {
        let column = self.columns[(bounds.first >> self.shift) as usize % COLUMNS]
            .get_or_insert_with(|| SpreadColumn { bounds, bin_width: 1.0, bins: vec![0.0; BINS] });
        let Bounds { first, last, low, high } = &mut column.bounds;
        (*first, *last) = (bounds.first.min(*first), bounds.last.max(*last));
        (*low, *high) = (bounds.low.min(*low), bounds.high.max(*high));
        column
    }

    fn widen_columns(&mut self) {
        self.shift += 1;
        for narrow in
            std::mem::replace(&mut self.columns, vec![None; COLUMNS]).into_iter().flatten()
        {
            let wide = self.column(narrow.bounds);
            narrow.histogram().for_each(|(population, count)| wide.count(population, count));
        }
    }
}

impl SpreadColumn {
    fn count(&mut self, population: f64, generations: f64) {
        // Adding a half rounds an interpolated population to the nearest whole number.
        while self.bounds.high + 0.5 >= self.bin_width * BINS as f64 {
            self.bins = self.bins.chunks(2).map(|pair| pair[0] + pair[1]).collect();
            self.bins.resize(BINS, 0.0);
            self.bin_width *= 2.0;
        }
        self.bins[(((population + 0.5) / self.bin_width) as usize).min(BINS - 1)] += generations;
    }

    /// The population in the middle of each bin, with its count.
    fn histogram(&self) -> impl Iterator<Item = (f64, f64)> {
        let middle = |bin: usize| (bin as f64 + 0.5) * self.bin_width - 0.5;
        self.bins.iter().enumerate().map(move |(bin, &count)| (middle(bin), count))
    }

    /// With an even count, the median lies halfway between the two middle populations.
    fn median(&self) -> f64 {
        let half = self.bins.iter().sum::<f64>() / 2.0;
        let mut below = 0.0;
        let mut lower = 0.0_f64;
        let mut upper = 0.0;
        for (population, count) in self.histogram().filter(|&(_, count)| count > 0.0) {
            lower = if below < half { population } else { lower };
            upper = if below <= half { population } else { upper };
            below += count;
        }
        lower.midpoint(upper).clamp(self.bounds.low, self.bounds.high)
    }
}
