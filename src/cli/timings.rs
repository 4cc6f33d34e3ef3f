//! What `--verbose` reports: the engines that ran, and where the time went.

use std::time::{Duration, Instant};

use super::messages::Messages;

/// Of a range of seeds, each may have a history of its own. `--verbose` tells so many.
const MOST_HISTORIES: usize = 20;

/// Added up over all the grids and threads.
#[derive(Default)]
pub struct Timings {
    engines: Vec<String>,
    pub loading: Duration,
    pub stepping: Duration,
    pub writing: Duration,
}

impl Timings {
    pub fn add_engine(&mut self, engine: Option<String>) {
        if self.engines.len() < MOST_HISTORIES {
            let new = engine.filter(|engine| !self.engines.contains(engine));
            self.engines.extend(new);
        }
    }

    /// Leaves out a phase that was never timed.
    pub fn report(self, messages: &Messages) {
        let Self { engines, loading, stepping, writing } = self;
        for engine in engines {
            messages.detail(format_args!("engine: {engine}"));
        }
        for (phase, time) in [("loading", loading), ("stepping", stepping), ("writing", writing)] {
            if !time.is_zero() {
                messages.detail(format_args!("{phase} took {:.6} s", time.as_secs_f64()));
            }
        }
    }
}

pub fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    *total += start.elapsed();
    result
}
