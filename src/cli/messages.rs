//! Everything said on standard error, and the exit status that follows from it.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use anyhow::Error;

use crate::engine::Monitor;
use crate::run::{Audience, Reporter, Timings};
use crate::system::memory::{self, Bytes};
use crate::system::{limits, shutdown};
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

#[derive(Default)]
pub struct Messages {
    verbosity: Cell<Verbosity>,
    status: Cell<Status>,
    has_memory_flag: Cell<bool>,
    hints_given: RefCell<BTreeSet<&'static str>>,
}

impl Messages {
    pub fn set_verbosity(&self, verbosity: Verbosity) {
        self.verbosity.set(verbosity);
    }

    pub fn status(&self) -> Status {
        self.status.get()
    }

    /// Marks the run as failed, for a reason that the user has been told.
    pub fn fail(&self) {
        self.status.set(self.status().max(Status::Trouble));
    }

    /// Reports a failure that does not stop the run, even under `--quiet`.
    pub fn warning(&self, text: impl Display) {
        say(text);
    }

    pub fn is_verbose(&self) -> bool {
        self.verbosity.get() == Verbosity::Verbose
    }

    /// Under `--verbose`, tells which engines ran and where the time went.
    pub fn details(&self, monitor: &Monitor, timings: Timings) {
        if !self.is_verbose() {
            return;
        }
        monitor.histories().iter().for_each(|history| say(format_args!("engine: {history}")));
        let Timings { loading, stepping, writing } = timings;
        for (phase, time) in [("loading", loading), ("stepping", stepping), ("writing", writing)] {
            if !time.is_zero() {
                say(format_args!("{phase} took {:.6} s", time.as_secs_f64()));
            }
        }
    }

    /// Sets the memory budget. The advice in an out-of-memory message depends on whether the
    /// command has `--max-memory`.
    pub fn set_budget(&self, budget: u64, has_memory_flag: bool) {
        self.has_memory_flag.set(has_memory_flag);
        let amount = Bytes(budget.into());
        let remedy = self.memory_remedy(true);
        let last_words = format!("life: out of memory, under a budget of {amount}; {remedy}\n");
        shutdown::on_out_of_memory(last_words, Status::Trouble as i32);
        memory::set_budget(budget, limits::address_space_left());
    }

    fn is_first_mention(&self, text: &'static str) -> bool {
        self.hints_given.borrow_mut().insert(text)
    }

    fn memory_remedy(&self, is_from_budget: bool) -> &'static str {
        match (self.has_memory_flag.get(), is_from_budget) {
            (true, true) => "raise --max-memory or use a smaller grid",
            (true, false) => "free some or use a smaller grid",
            (false, _) => "allow the process more, or give it a smaller input",
        }
    }

    /// An error as one line, with the remedy if it is a lack of memory.
    pub fn explain(&self, error: &Error) -> String {
        match lack_of_memory(error).map(|lack| self.memory_remedy(lack.is_from_budget())) {
            Some(remedy) => format!("{}; {remedy}", explanation(error)),
            None => explanation(error),
        }
    }

    /// Fails with a text of several lines that shows how the program is used.
    pub fn usage(&self, text: &str) {
        self.fail();
        write_to_stderr(text);
    }
}

impl Reporter for Messages {
    fn note(&self, text: &dyn Display) {
        if self.verbosity.get() != Verbosity::Quiet {
            say(text);
        }
    }

    fn hint(&self, audience: Audience, text: &'static str) {
        if (audience == Audience::Anyone || io::stderr().is_terminal())
            && self.is_first_mention(text)
        {
            self.note(&format_args!("hint: {text}"));
        }
    }

    fn error(&self, error: &Error) {
        self.fail();
        say(self.explain(error));
    }

    fn check_failed(&self, reason: Option<&dyn Display>) {
        self.status.set(self.status().max(Status::Refused));
        reason.into_iter().for_each(say);
    }

    fn has_errors(&self) -> bool {
        self.status() == Status::Trouble
    }

    fn wants_progress(&self) -> bool {
        self.verbosity.get() != Verbosity::Quiet
    }
}

fn say(text: impl Display) {
    write_to_stderr(&format!("life: {}\n", printable(&text.to_string())));
}

/// One write, so that the lines of a pipeline's commands do not mingle.
fn write_to_stderr(text: &str) {
    // A failure here has nowhere left to be reported.
    let _ = io::stderr().write_all(text.as_bytes());
}
