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
        if !self.wants(work) {
            return;
        }
        let mut sides = vec![Side::new("life", ours)];
        sides.extend(peers);
        let mut best = vec![f64::INFINITY; sides.len()];
        let (start, mut rounds) = (Instant::now(), 0);
        while rounds < 3 || start.elapsed() < Duration::from_secs(2) {
            for (side, best) in sides.iter_mut().zip(&mut best) {
                *best = side.run.as_mut().map_or(*best, |run| run().min(*best));
            }
            rounds += 1;
        }
        let (mut work, mut ours) = (work, time(best[0]));
        for (side, &theirs) in sides.iter().zip(&best).skip(1) {
            let ratio = theirs / best[0];
            let (theirs, shown, verdict) = match side.run {
                Some(_) if side.target.is_some_and(|target| ratio < target) => {
                    (time(theirs), figure(ratio), "missed")
                }
                Some(_) => (time(theirs), figure(ratio), "met"),
                None => {
                    self.skipped.insert(side.name.clone());
                    ("".into(), "".into(), "unmeasured")
                }
            };
            let target = side.target.map_or(String::new(), |target| format!("{target}, {verdict}"));
            println!("| {work} | {ours} | {} | {theirs} | {shown} | {target} |", side.name);
            (work, ours) = ("", String::new());
        }
    }

    pub fn finish(self) {
        if !self.skipped.is_empty() {
            println!("\nNot installed, so skipped: {}.", Vec::from_iter(self.skipped).join(", "));
        }
    }
}

/// Three significant figures, or all the whole ones.
fn figure(value: f64) -> String {
    format!("{value:.*}", (2.0 - value.log10().floor()).clamp(0.0, 6.0) as usize)
}

fn time(seconds: f64) -> String {
    if seconds < 1.0 {
        format!("{} ms", figure(seconds * 1e3))
    } else {
        format!("{} s", figure(seconds))
    }
}
