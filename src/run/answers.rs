//! Analyses every input, for the jobs that write a report: `info` and `census`.

use std::io;

use anyhow::Result;

use super::failure::Failure;
use super::input::InputPlan;
use super::item::{Item, Provenance};
use super::reporter::Audience;
use super::runner::Runner;
use super::source::Source;
use crate::analysis::{Analyst, would_fly};
use crate::pattern::Pattern;
use crate::world::{Space, Topology};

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
    let mut analyst = Analyst::new(runner.settings).with_patience(input.patience());
    let question = &question;
    let worker = |settings| {
        let mut analyst = Analyst::new(settings).with_patience(input.patience());
        move |patterns: &[&Pattern]| {
            patterns.iter().map(|pattern| question(&mut analyst, pattern).ok()).collect()
        }
    };
    runner.for_each(
        input,
        Some(worker),
        |_| 1,
        |runner, item, answer| {
            let answer = match answer {
                Some(answer) => answer,
                None => runner.search(|| question(&mut analyst, &item.pattern))?,
            };
            take(runner, &item, answer)
        },
    )
}

/// Whether this is a spaceship between dead edges that no option asked for.
pub fn is_ship_among_edges(pattern: &Pattern, input: &InputPlan) -> Result<bool> {
    let chose_edges =
        input.arrangement.placement.kind.is_some() || matches!(input.source, Source::Soups { .. });
    Ok(!chose_edges
        && matches!(pattern.space, Space::Finite(_, Topology::Bounded))
        && would_fly(pattern, input.settings.monitor)?)
}

pub fn hint_at_wrecked_ship(runner: &mut Runner, input: &Provenance) -> Result<(), Failure> {
    const HINT: &str = "this spaceship runs into the dead edges of its grid; \
        let it fly with --infinite, or keep the edges with --bounded";
    if !input.declares_grid() {
        runner.reporter()?.hint(Audience::Anyone, HINT);
    }
    Ok(())
}
