//! A chart of population against generation, as SVG.
//!
//! Each input gets a `Curve` of its own for as long as the legend can name them all. With more
//! inputs the chart shows their `Spread`. Both take a bounded amount of memory.

mod line;
mod plot;
mod spread;

use std::io::{self, Write};

use line::Curve;
use plot::{MOST_LINES, Plot};
use spread::Spread;

use crate::pattern::Generation;

/// A generation and its population.
type DataPoint = (Generation, f64);

#[derive(Default)]
pub struct Chart {
    lines: Vec<Curve>,
    /// This takes the place of the lines once there are too many.
    spread: Option<Spread>,
    most_population: u128,
}

impl Chart {
    pub fn start_line(&mut self, label: &str) {
        if self.lines.len() == MOST_LINES {
            let spread = self.spread.insert(Spread::new());
            for line in self.lines.drain(..) {
                spread.start_input();
                line.samples().for_each(|sample| spread.add(sample));
            }
        }
        match &mut self.spread {
            Some(spread) => spread.start_input(),
            None => self.lines.push(Curve::new(label)),
        }
    }

    /// Adds a point to the line that was started last. Its generations must rise.
    pub fn add(&mut self, generation: Generation, population: u128) {
        self.most_population = self.most_population.max(population);
        if let Some(spread) = &mut self.spread {
            spread.add((generation, population as f64));
        } else if let Some(line) = self.lines.last_mut() {
            line.add((generation, population as f64));
        }
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let all = self.lines.iter().flat_map(Curve::samples);
        let generations = all.chain(self.spread.iter().flat_map(Spread::outline)).map(|it| it.0);
        let mut plot = Plot::start(out, generations, self.most_population)?;
        for line in &self.lines {
            plot.line(&line.label, line.samples())?;
        }
        if let Some(spread) = &self.spread {
            plot.band(&format!("range of {} inputs", spread.inputs), spread.outline())?;
            plot.line("median", spread.medians())?;
        }
        writeln!(out, "</svg>")
    }
}
