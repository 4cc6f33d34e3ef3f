//! Analyses every input, for the jobs that write a report: `info` and `census`.

use std::io;

use anyhow::Result;

use super::failure::Failure;
use super::input::{InputPlan, Item};
use super::runner::{Runner, Worker};
use crate::analysis::Analyst;
use crate::pattern::Pattern;

/// A table holds its rows back, and the progress line stays until they come.
pub fn write_rows(
    runner: &mut Runner,
    rows: impl FnOnce(&mut Vec<u8>) -> io::Result<()>,
) -> Result<(), Failure> {
    let mut text = Vec::new();
    rows(&mut text).expect("a vector takes any bytes");
    if text.is_empty() { Ok(()) } else { runner.write(|out| out.write_all(&text)) }
}

/// Gives `take` the answer for each input, in order, whichever thread has worked it out.
pub fn ask_each<A: Send>(
    runner: &mut Runner,
    input: &InputPlan,
    question: impl Fn(&mut Analyst, &Pattern) -> Result<A> + Sync,
    mut take: impl FnMut(&mut Runner, &Item, A) -> Result<(), Failure>,
) -> Result<()> {
    let mut analyst = Analyst::new(runner.settings);
    let worker = |settings| Asker { analyst: Analyst::new(settings), question: &question };
    runner.for_each(input, Some(worker), |runner, item, answer| {
        let answer = match answer {
            Some(answer) => answer,
            None => runner.search(|| question(&mut analyst, &item.pattern))?,
        };
        take(runner, &item, answer)
    })
}

/// Analyses patterns on one of a sweep's threads.
struct Asker<Q> {
    analyst: Analyst,
    question: Q,
}

impl<A: Send, Q: Fn(&mut Analyst, &Pattern) -> Result<A>> Worker for Asker<Q> {
    type Answer = A;

    fn attempt(&mut self, pattern: &Pattern) -> Option<A> {
        (self.question)(&mut self.analyst, pattern).ok()
    }
}
