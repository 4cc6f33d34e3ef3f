//! Everything said on standard error, and the exit status that follows from it.

use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use crate::view::{explanation, printable};
use crate::world::lack_of_memory;

/// Ordered so that the worst outcome of a run is the greatest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    #[default]
    Success = 0,
    /// A check said no, as to an illegal move.
    Refused = 1,
    /// Bad usage, bad input or a failure to read or write.
    Trouble = 2,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Verbosity {
    Quiet,
    #[default]
    Normal,
    Verbose,
}

/// Who is shown a hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Terminal,
    /// Scripts and their logs too.
    Anyone,
}

#[derive(Default)]
pub struct Messages {
    verbosity: Cell<Verbosity>,
    status: Cell<Status>,
    hints_given: RefCell<Vec<&'static str>>,
}

impl Messages {
    pub fn set_verbosity(&self, verbosity: Verbosity) {
        self.verbosity.set(verbosity);
    }

    pub fn is_quiet(&self) -> bool {
        self.verbosity.get() == Verbosity::Quiet
    }

    pub fn status(&self) -> Status {
        self.status.get()
    }

    /// Marks the run as failed, for a reason that the user has been told.
    pub fn fail(&self) {
        self.status.set(self.status().max(Status::Trouble));
    }

    pub fn error(&self, error: &anyhow::Error) {
        self.fail();
        let remedy = match lack_of_memory(error) {
            Some(lack) if lack.is_from_budget() => "; raise --max-memory or use a smaller grid",
            Some(_) => "; free some or use a smaller grid",
            None => "",
        };
        say(explanation(error) + remedy);
    }

    /// A check said no, and why is in the output.
    pub fn refuse(&self) {
        self.status.set(self.status().max(Status::Refused));
    }

    /// A check said no.
    pub fn refusal(&self, reason: &anyhow::Error) {
        self.refuse();
        say(explanation(reason));
    }

    /// A failure that the run outlives, told even under `--quiet`.
    pub fn warning(&self, text: impl Display) {
        say(text);
    }

    /// Something that was decided for the user, such as how doubtful input was read.
    pub fn note(&self, text: impl Display) {
        if !self.is_quiet() {
            say(text);
        }
    }

    /// Suggests a flag, once a run.
    pub fn hint(&self, audience: Audience, text: &'static str) {
        let mut given = self.hints_given.borrow_mut();
        if !given.contains(&text) && (audience == Audience::Anyone || io::stderr().is_terminal()) {
            given.push(text);
            self.note(format_args!("hint: {text}"));
        }
    }

    /// Shown only by `--verbose`.
    pub fn detail(&self, text: impl Display) {
        if self.verbosity.get() == Verbosity::Verbose {
            say(text);
        }
    }

    /// Fails with a text of several lines that shows how the program is used.
    pub fn usage(&self, text: &str) {
        self.fail();
        write_to_stderr(text);
    }
}

/// Under `--strict`, what would be a note about the input is an error.
pub fn check_not_strict(strict: bool, note: &str) -> anyhow::Result<()> {
    anyhow::ensure!(!strict, "{note}, which --strict forbids; mend the input or drop the flag");
    Ok(())
}

fn say(text: impl Display) {
    write_to_stderr(&format!("life: {}\n", printable(&text.to_string())));
}

/// One write, so that the lines of a pipeline's commands do not mingle.
fn write_to_stderr(text: &str) {
    // A failure here has nowhere left to be reported.
    let _ = io::stderr().write_all(text.as_bytes());
}
