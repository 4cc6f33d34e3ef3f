//! `life check`: runs a Life program on starts that find the usual mistakes, and judges its answers.
//!
//! | Module | Its job |
//! |---|---|
//! | `starts` | Makes the cases. |
//! | `notation` | Writes a start in the way that the program reads it. |
//! | `command` | Fills in the program's arguments, and runs it. |
//! | `tester` | Runs one case, and reads and judges the answer. |
//! | `suite` | Runs the cases on all the cores, until the verdict is plain. |
//! | `shrink`, `finding` | Make a failing start as small as it can be, and settle on a diagnosis. |
//! | `explain` | Says all that in a screen of text. |

mod command;
mod explain;
mod finding;
mod notation;
mod plan;
mod shrink;
mod starts;
mod suite;
mod tester;

use std::path::PathBuf;

use anyhow::Result;

pub use self::command::CommandLine;
use self::explain::Summary;
use self::finding::Finding;
pub use self::notation::StartNotation;
pub use self::plan::CheckPlan;
use self::starts::Case;
pub use self::starts::Sizes;
use self::tester::{Outcome, Tester};
use super::verdicts::{Fault, Verdict, VerdictFormat, VerdictReport};
use crate::run::{Output, Progress, Reporter};
use crate::system::orphans::Orphans;
use crate::view::{Report, Value};

const COLUMNS: [&str; 4] = ["case", "verdict", "wrong_cells", "diagnosis"];

/// Writes the report, if there is one, and gives the text that tells a person how the check went.
pub fn check_program(
    plan: &CheckPlan,
    report: Option<(VerdictFormat, &mut Output)>,
    reporter: &dyn Reporter,
) -> Result<String> {
    let _orphans = Orphans::adopt();
    let mut progress = Progress::new(reporter.wants_progress());
    let mut tester = Tester::new(plan)?;
    let cases = starts::cases(plan.sizes, plan.fixed_generations)?;
    let outcomes = suite::run(&mut tester, &cases, &mut progress)?;
    let finding = Finding::of(&tester, &outcomes, &mut progress)?;
    progress.erase();
    let failed = outcomes.iter().filter(|outcome| !outcome.is_right()).count();
    let summary = Summary { cases: cases.len(), run: outcomes.len(), failed };
    let text = match &finding {
        None => explain::success(plan, summary),
        Some(finding) => {
            reporter.check_failed(None);
            let kept = keep_starts(plan, &cases, &outcomes, finding)?;
            explain::failure(plan, summary, finding, finding.smallest(&outcomes), kept.as_deref())?
        }
    };
    if let Some((format, output)) = report {
        let rows = |format| anyhow::Ok(Report::new(format, &COLUMNS));
        let mut report = VerdictReport::new(format, "life check", rows)?;
        for (at, case) in cases.iter().enumerate() {
            let verdict = match (outcomes.get(at), &finding) {
                (None, _) => Verdict::Skipped,
                (Some(outcome), Some(finding)) if !outcome.is_right() => {
                    let whole_text = (at == finding.case).then_some(&*text);
                    Verdict::Fail(fault(plan, outcome, finding, whole_text)?)
                }
                (Some(_), _) => Verdict::Pass,
            };
            output.write(|out| report.add(out, &case.name, &verdict, |_| Value::Null))?;
        }
        output.write(|out| report.finish(out))?;
    }
    Ok(text)
}

/// The case that was shrunk gets the `whole_text`, and any other only its own picture.
fn fault(
    plan: &CheckPlan,
    outcome: &Outcome,
    finding: &Finding,
    whole_text: Option<&str>,
) -> Result<Fault> {
    let explanation = match whole_text {
        Some(text) => text.into(),
        None => explain::case(plan, outcome, "The failing start")?,
    };
    let (wrong_cells, diagnosis) = match outcome.wrong_answer() {
        Some(answer) => {
            let count = answer.wrong_cells(&outcome.question.right)?;
            (Some(count), finding.diagnosis.as_ref().map(explain::diagnosis))
        }
        None => (None, Some(explain::breakdown(plan, outcome))),
    };
    Ok(Fault { generation: None, wrong_cells, diagnosis, explanation })
}

/// Writes the smallest failing start and then the failing cases, and gives the first one's name.
fn keep_starts(
    plan: &CheckPlan,
    cases: &[Case],
    outcomes: &[Outcome],
    finding: &Finding,
) -> Result<Option<PathBuf>> {
    let Some(template) = &plan.keeps_starts_in else { return Ok(None) };
    let failed = cases.iter().zip(outcomes).filter(|(_, outcome)| !outcome.is_right());
    let named = failed.map(|(case, outcome)| (case.name.replace(' ', "-"), outcome));
    let smallest = ("smallest".into(), finding.smallest(outcomes));
    let most = if template.tells_series_apart() { usize::MAX } else { 1 };
    for (number, (name, outcome)) in (1..).zip([smallest].into_iter().chain(named).take(most)) {
        let path = template.numbered(&name, number);
        Output::make_folders_for(&path)?;
        let mut output = Output::create(&path)?;
        output.write(|out| out.write_all(&outcome.input))?;
        output.finish()?;
    }
    Ok(Some(template.numbered("smallest", 1)))
}
