//! The verdict on one file or case, and the reports that list them for a CI server or a spreadsheet.

use std::io::{self, Write};

use crate::pattern::Generation;
use crate::view::{Report, ReportFormat, Value, printable, xml_text};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum VerdictFormat {
    Rows(ReportFormat),
    Junit,
    Tap,
}

pub enum Verdict {
    Pass,
    Fail(Fault),
    /// This holds the reason.
    Unreadable(String),
    Skipped,
}

/// Why a file or a case fails.
#[derive(Default)]
pub struct Fault {
    pub generation: Option<Generation>,
    pub wrong_cells: Option<u128>,
    /// The sentence that names the mistake, if there is one.
    pub diagnosis: Option<String>,
    /// The whole explanation, as printable lines for a person to read.
    pub explanation: String,
}

pub enum VerdictReport {
    Rows(Report),
    /// The counts come first in the file, so the cases wait here.
    Junit {
        suite: &'static str,
        cases: String,
        counts: Counts,
    },
    Tap {
        count: u64,
    },
}

#[derive(Default)]
pub struct Counts {
    tests: u64,
    failures: u64,
    errors: u64,
    skipped: u64,
}

impl VerdictReport {
    /// `rows` makes the report for a format that has columns. The first is what was checked.
    pub fn new<E>(
        format: VerdictFormat,
        suite: &'static str,
        rows: impl FnOnce(ReportFormat) -> Result<Report, E>,
    ) -> Result<Self, E> {
        Ok(match format {
            VerdictFormat::Rows(format) => Self::Rows(rows(format)?),
            VerdictFormat::Junit => {
                Self::Junit { suite, cases: String::new(), counts: Counts::default() }
            }
            VerdictFormat::Tap => Self::Tap { count: 0 },
        })
    }

    /// `other` gives the value of any column that is not about the verdict.
    pub fn add(
        &mut self,
        out: &mut dyn Write,
        name: &str,
        verdict: &Verdict,
        other: impl Fn(&str) -> Value<'static>,
    ) -> io::Result<()> {
        match self {
            Self::Rows(report) => report.write_named(out, |column| match column {
                "file" | "case" => name.into(),
                _ => verdict.value(column).unwrap_or_else(|| other(column)),
            }),
            Self::Junit { suite, cases, counts } => {
                counts.add(verdict);
                let name = xml_text(name);
                let inside = verdict.junit_element();
                *cases += &format!(
                    "    <testcase classname=\"{suite}\" name=\"{name}\">{inside}</testcase>\n"
                );
                Ok(())
            }
            Self::Tap { count } => {
                *count += 1;
                verdict.write_tap(out, *count, name)
            }
        }
    }

    pub fn finish(self, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Rows(mut report) => report.finish(out),
            Self::Junit { suite, cases, counts: Counts { tests, failures, errors, skipped } } => {
                let counts =
                    format!("tests=\"{tests}\" failures=\"{failures}\" errors=\"{errors}\"");
                writeln!(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {counts}>")?;
                writeln!(out, "  <testsuite name=\"{suite}\" {counts} skipped=\"{skipped}\">")?;
                writeln!(out, "{cases}  </testsuite>\n</testsuites>")
            }
            // The plan comes last, so a report that was cut short never looks complete.
            Self::Tap { count } => writeln!(out, "1..{count}"),
        }
    }
}

impl Counts {
    fn add(&mut self, verdict: &Verdict) {
        self.tests += 1;
        match verdict {
            Verdict::Pass => {}
            Verdict::Fail(_) => self.failures += 1,
            Verdict::Unreadable(_) => self.errors += 1,
            Verdict::Skipped => self.skipped += 1,
        }
    }
}

impl Verdict {
    fn value(&self, column: &str) -> Option<Value<'_>> {
        let fault = if let Self::Fail(fault) = self { Some(fault) } else { None };
        Some(match (column, self) {
            ("verdict", Self::Pass) => "pass".into(),
            ("verdict", Self::Fail(_)) => "fail".into(),
            ("verdict", Self::Unreadable(_)) => "unreadable".into(),
            ("verdict", Self::Skipped) => "skipped".into(),
            ("generation", _) => fault.and_then(|it| it.generation).into(),
            ("wrong_cells", _) => fault.and_then(|it| it.wrong_cells).into(),
            ("diagnosis", Self::Unreadable(reason)) => reason.as_str().into(),
            ("diagnosis", _) => fault.and_then(|it| it.diagnosis.as_deref()).into(),
            _ => return None,
        })
    }

    fn junit_element(&self) -> String {
        match self {
            Self::Pass => String::new(),
            Self::Skipped => "<skipped/>".into(),
            Self::Unreadable(reason) => format!("<error message=\"{}\"/>", xml_text(reason)),
            Self::Fail(Fault { diagnosis, explanation, .. }) => {
                let message =
                    diagnosis.as_deref().or(explanation.lines().next()).unwrap_or_default();
                let lines =
                    String::from_iter(explanation.lines().map(|line| xml_text(line) + "\n"));
                format!("<failure message=\"{}\">{lines}</failure>", xml_text(message))
            }
        }
    }

    fn write_tap(&self, out: &mut dyn Write, number: u64, name: &str) -> io::Result<()> {
        // After a bare `#`, a name could say that its own failure is to be overlooked.
        let name = printable(name).replace('\\', "\\\\").replace('#', "\\#");
        let comment = match self {
            Self::Pass => return writeln!(out, "ok {number} - {name}"),
            Self::Skipped => {
                return writeln!(out, "ok {number} - {name} # SKIP an earlier case failed");
            }
            Self::Fail(fault) => &fault.explanation,
            Self::Unreadable(reason) => reason,
        };
        writeln!(out, "not ok {number} - {name}")?;
        comment.lines().try_for_each(|line| writeln!(out, "{}", format!("# {line}").trim_end()))
    }
}
