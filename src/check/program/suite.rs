//! Runs the cases on all the cores, and stops once the verdict is plain.
//!
//! The outcomes are taken in the order of the cases, so where it stops does not depend on timing.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::Result;

use super::starts::Case;
use super::tester::{FailureKind, Outcome, Tester};
use crate::run::{Event, Feed, Progress, Sweep, one_by_one};

/// Gives the outcomes of the first cases, or of them all.
pub fn run(tester: &mut Tester, cases: &[Case], progress: &mut Progress) -> Result<Vec<Outcome>> {
    let show = |progress: &mut Progress, done: usize| {
        let Some(case) = cases.get(done) else { return };
        progress.show_text(format_args!("case {} of {}: {}", done + 1, cases.len(), case.name));
    };
    let first = progress.during_search(0, || tester.test_first(&cases[0].start))?;
    // A program that gives no grid for the easiest start would give none for the others.
    let gives_grids = first.trial().is_some();
    let mut outcomes = vec![first];
    if !gives_grids {
        return Ok(outcomes);
    }
    let tester = &*tester;
    let is_over = AtomicBool::new(false);
    let test = |&at: &usize| {
        let must_stop = || is_over.load(Relaxed);
        (!must_stop()).then(|| tester.test(&cases[at].start, must_stop))
    };
    let settings = tester.plan.settings;
    let sweep = Sweep {
        feed: Feed::Direct(Box::new(1..cases.len())),
        bytes_of: |_| 0,
        least_batch: &|_| 1,
        threads: settings.usable_threads(),
        monitor: settings.monitor,
    };
    sweep.run(
        || one_by_one(test),
        |event| {
            if let Event::Item(at, outcome) = event
                && !is_over.load(Relaxed)
            {
                outcomes.extend(outcome.or_else(|| test(&at)).transpose()?);
                is_over.store(is_plain(&outcomes, cases), Relaxed);
            }
            show(progress, outcomes.len());
            Ok(())
        },
    )?;
    Ok(outcomes)
}

fn is_plain(outcomes: &[Outcome], cases: &[Case]) -> bool {
    let needs_more = cases.get(outcomes.len()).is_some_and(|next| next.is_evidence);
    match outcomes.iter().filter_map(Outcome::failure).max() {
        Some(FailureKind::Runaway) => true,
        Some(_) => !needs_more,
        None => false,
    }
}
