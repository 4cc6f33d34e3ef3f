//! A grid run by one of a sweep's workers, whose result then waits for its turn to be written.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::cli::course::{Course, End, Gauge, Length};
use crate::cli::input::Item;
use crate::cli::sink;
use crate::cli::sweep::Share;
use crate::engine::{Settings, Simulation};
use crate::world::{Generation, Pattern, Summary};

/// A run with more rows of statistics is written as it goes, and so by itself.
const MOST_HELD_ROWS: u64 = 1 << 17;

/// What a worker hands back.
pub struct Run {
    pub end: End,
    pub summaries: Vec<(Generation, Summary)>,
    /// The last generation, unless the summaries are all that is wanted.
    pub pattern: Option<Pattern>,
    pub engine: Option<String>,
    pub stepping: Duration,
}

pub struct Worker {
    course: Course,
    settings: Settings,
    gauge: Gauge,
    takes_summaries: bool,
}

impl Worker {
    /// Whether there is work to share, and its results are small enough to wait for their turn.
    pub fn is_of_use(course: Course, takes_summaries: bool) -> bool {
        let may_be_small = match course.length {
            Length::Exactly(generations) => generations > 0 && has_few_rows(course, generations),
            Length::UntilStable { .. } => true,
        };
        may_be_small && (course.every.is_none() || takes_summaries)
    }

    pub fn new(course: Course, settings: Settings, takes_summaries: bool) -> Self {
        Self { course, settings, gauge: Gauge::new(course.length, settings), takes_summaries }
    }

    /// After any failure the item is run again alone, which says what is wrong.
    pub fn attempt(&mut self, item: &Item, is_dismissed: &AtomicBool) -> Option<Share<Run>> {
        let Self { course, settings, takes_summaries, .. } = *self;
        let start = Instant::now();
        let end = self
            .gauge
            .end(&item.pattern)
            .ok()
            .filter(|end| has_few_rows(course, end.generations))?;
        let mut simulation =
            Simulation::of(&item.pattern, settings).ok()?.planning(end.generations);
        let mut summaries = Vec::new();
        for mut left in course.strides(end) {
            while left > 0 {
                if is_dismissed.load(Relaxed) {
                    return None;
                }
                left -= simulation.advance_a_while(left).ok()?;
            }
            if takes_summaries {
                let summary = sink::summary(&mut simulation, course.window).ok()?;
                summaries.push((simulation.generation(), summary));
            }
        }
        let last = (!takes_summaries).then(|| anyhow::Ok(simulation.pattern()?.try_clone()?));
        let pattern = last.transpose().ok()?;
        let bytes = size_of_val(summaries.as_slice()) as u64
            + pattern.as_ref().map_or(0, |pattern| pattern.cells.bytes() as u64);
        let (engine, stepping) = (simulation.description(), start.elapsed());
        Some(Share { result: Run { end, summaries, pattern, engine, stepping }, bytes })
    }
}

fn has_few_rows(course: Course, generations: u64) -> bool {
    course.every.is_none_or(|every| generations / every <= MOST_HELD_ROWS)
}
