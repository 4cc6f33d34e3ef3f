//! Settles what to tell of a program that has failed: one smallest start, and the mistake.

use anyhow::Result;

use super::shrink::shrink;
use super::starts::Start;
use super::tester::{FailureKind, Outcome, Tester};
use crate::check::mistakes::{Diagnosis, diagnose};
use crate::run::Progress;

pub struct Finding {
    /// The index of the case that was shrunk.
    pub case: usize,
    shrunk: Option<Outcome>,
    pub diagnosis: Option<Diagnosis>,
    /// The case passed when it was run again by itself.
    pub is_erratic: bool,
    /// Some oblong cases failed, and no square one.
    pub spares_squares: bool,
}

impl Finding {
    /// Gives `None` if no case failed.
    pub fn of(
        tester: &Tester,
        outcomes: &[Outcome],
        progress: &mut Progress,
    ) -> Result<Option<Self>> {
        // Wrong cells tell the most, and one generation of them is the easiest to follow.
        let failures = outcomes.iter().enumerate().filter_map(|(at, outcome)| {
            Some((outcome.failure()?, outcome.start.generations != 1, at))
        });
        let Some((kind, _, case)) = failures.min() else { return Ok(None) };
        let is_square = |it: &&Outcome| it.start.grid.width() == it.start.grid.height();
        let oblongs = outcomes.iter().filter(|it| !is_square(it));
        let spares_squares = outcomes.iter().filter(is_square).all(Outcome::is_right)
            && outcomes.iter().any(|it| is_square(&it))
            && oblongs.filter(|it| !it.is_right()).count() > 1;
        let mut finding =
            Self { case, shrunk: None, diagnosis: None, is_erratic: false, spares_squares };
        let failed = &outcomes[case];
        if kind == FailureKind::Runaway || outcomes.len() == 1 {
            return Ok(Some(finding));
        }
        if tester.test(&failed.start, || false)?.failure() != Some(kind) {
            return Ok(Some(Self { is_erratic: true, ..finding }));
        }
        let diagnose_with = |shrunk: Option<&Outcome>| {
            let all = [failed].into_iter().chain(outcomes).chain(shrunk);
            let trials = Vec::from_iter(all.filter_map(Outcome::trial));
            (kind == FailureKind::WrongCells).then(|| diagnose(&trials)).flatten()
        };
        finding.diagnosis = diagnose_with(None);
        if let Some(diagnosis) = &finding.diagnosis {
            // The mistake stands in for the program, which may be slow to start, and is then held to it.
            let shrunk = shrunk_by(tester, failed, |start| {
                let question = tester.question(start)?;
                let Some(predicted) = diagnosis.predict(&question)? else { return Ok(false) };
                Ok(predicted.frame() != question.right.frame()
                    || !predicted.cells.is_same_as(&question.right.cells)?)
            })?;
            finding.diagnosis = diagnose_with(Some(&shrunk));
            finding.shrunk = Some(shrunk).filter(|it| it.failure() == Some(kind));
        }
        if finding.shrunk.is_none() {
            let shrunk = shrunk_by(tester, failed, |start| {
                progress.show_text(format_args!("shrinking the failure: {}", start.grid.size()));
                Ok(tester.test(start, || false)?.failure() == Some(kind))
            })?;
            finding.is_erratic = shrunk.failure() != Some(kind);
            finding.shrunk = Some(shrunk).filter(|_| !finding.is_erratic);
        }
        Ok(Some(finding))
    }

    pub fn smallest<'a>(&'a self, outcomes: &'a [Outcome]) -> &'a Outcome {
        self.shrunk.as_ref().unwrap_or(&outcomes[self.case])
    }

    pub fn is_shrunk(&self) -> bool {
        self.shrunk.is_some()
    }
}

fn shrunk_by(
    tester: &Tester,
    failed: &Outcome,
    still_fails: impl FnMut(&Start) -> Result<bool>,
) -> Result<Outcome> {
    let start = shrink(failed.start.clone(), tester.plan, still_fails)?;
    tester.test(&start, || false)
}
