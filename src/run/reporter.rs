//! What a run has to tell the user besides its results. The command line decides how.

use std::fmt::Display;

use anyhow::{Error, Result, ensure};

/// Who is shown a hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    Terminal,
    /// Scripts and their logs see it too.
    Anyone,
}

pub trait Reporter {
    /// Tells of something that was decided for the user, such as a line that was skipped.
    fn note(&self, text: &dyn Display);
    /// Suggests a flag, at most once a run.
    fn hint(&self, audience: Audience, text: &'static str);
    /// Reports an input that could not be read or run.
    fn error(&self, error: &Error);
    /// Records that a check failed. The reason is left out if the output gives it.
    fn check_failed(&self, reason: Option<&dyn Display>);
    fn has_errors(&self) -> bool;
    fn wants_progress(&self) -> bool;
}

/// In strict mode, what would be a note about the input is an error.
pub fn check_not_strict(strict: bool, note: &str) -> Result<()> {
    ensure!(!strict, "{note}, which --strict forbids; mend the input or drop the flag");
    Ok(())
}
