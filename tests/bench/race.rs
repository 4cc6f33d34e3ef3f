//! Timing two or more sides in turn, and the table of their ratios.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

/// One way to do a row's work.
pub struct Side<'a> {
    name: String,
    /// Does the work once and gives the seconds that count. `None` if it is not installed.
    run: Option<Box<dyn FnMut() -> f64 + 'a>>,
    /// The least that its time divided by ours should be.
    target: Option<f64>,
}

impl<'a> Side<'a> {
    pub fn new(name: &str, run: impl FnMut() -> f64 + 'a) -> Self {
        Self { name: name.into(), run: Some(Box::new(run)), target: None }
    }

    pub fn only_if(mut self, installed: bool) -> Self {
        self.run = self.run.filter(|_| installed);
        self
    }

    pub fn target(mut self, ratio: f64) -> Self {
        self.target = Some(ratio);
        self
    }
}

/// What a side scored, unless it is not installed, and the least that it should be over ours.
pub struct Mark {
    pub name: String,
    pub value: Option<f64>,
    pub target: Option<f64>,
}

pub struct Table {
    words: Vec<String>,
    skipped: BTreeSet<String>,
}

impl Table {
    pub fn new(words: Vec<String>) -> Self {
        println!(
            "| Work | Ours | Against | Theirs | Theirs / ours | Target |\n|---|--:|---|--:|--:|---|"
        );
        Self { words, skipped: BTreeSet::new() }
    }

    pub fn wants(&self, work: &str) -> bool {
        self.words.is_empty() || self.words.iter().any(|word| work.contains(word))
    }

    /// Runs the sides in turn, so that a noisy spell hits them all, and keeps each one's best time.
    pub fn race(&mut self, work: &str, ours: impl FnMut() -> f64, peers: Vec<Side>) {
        if self.wants(work) {
            self.race_for(2.0, work, ours, peers);
        }
    }

    /// Races for three rounds and at least so many seconds. Gives the best times, ours first.
    pub fn race_for(
        &mut self,
        seconds: f64,
        work: &str,
        ours: impl FnMut() -> f64,
        peers: Vec<Side>,
    ) -> Vec<f64> {
        let mut sides = vec![Side::new("life", ours)];
        sides.extend(peers);
        let mut best = vec![f64::INFINITY; sides.len()];
        let start = Instant::now();
        let mut rounds = 0;
        while rounds < 3 || start.elapsed() < Duration::from_secs_f64(seconds) {
            for (side, best) in sides.iter_mut().zip(&mut best) {
                *best = side.run.as_mut().map_or(*best, |run| run().min(*best));
            }
            rounds += 1;
        }
        let mark =
            |(Side { name, run, target }, &time)| Mark { name, value: run.map(|_| time), target };
        let marks: Vec<_> = sides.into_iter().zip(&best).skip(1).map(mark).collect();
        self.print(work, best[0], &marks, time);
        best
    }

    /// Prints our figure beside each of the others, in the unit of `show`.
    pub fn print(&mut self, mut work: &str, ours: f64, marks: &[Mark], show: fn(f64) -> String) {
        let mut ours_shown = show(ours);
        for Mark { name, value, target } in marks {
            let (theirs, ratio, verdict) = match value.filter(|value| !(value / ours).is_nan()) {
                Some(theirs) => {
                    let is_missed = target.is_some_and(|target| theirs / ours < target);
                    (show(theirs), figure(theirs / ours), if is_missed { "missed" } else { "met" })
                }
                None => {
                    self.skip(if value.is_some() { "GNU time" } else { name });
                    ("".into(), "".into(), "unmeasured")
                }
            };
            let target = target.map_or(String::new(), |target| format!("{target}, {verdict}"));
            println!("| {work} | {ours_shown} | {name} | {theirs} | {ratio} | {target} |");
            work = "";
            ours_shown = String::new();
        }
    }

    pub fn skip(&mut self, missing: &str) {
        self.skipped.insert(missing.into());
    }

    pub fn finish(self) {
        if !self.skipped.is_empty() {
            println!(
                "\nNot installed or never finished, so skipped: {}.",
                Vec::from_iter(self.skipped).join(", ")
            );
        }
    }
}

/// Three significant figures, or all the whole ones.
fn figure(value: f64) -> String {
    format!("{value:.*}", (2.0 - value.log10().floor()).clamp(0.0, 6.0) as usize)
}

pub fn megabytes(kilobytes: f64) -> String {
    format!("{} MB", figure(kilobytes / 1024.0))
}

pub fn time(seconds: f64) -> String {
    if seconds < 1.0 {
        format!("{} ms", figure(seconds * 1e3))
    } else {
        format!("{} s", figure(seconds))
    }
}
