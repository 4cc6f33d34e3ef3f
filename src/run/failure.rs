//! The errors of one input, divided by whether the job can go on to the next.

use super::output::OutputError;
use crate::world::Stop;

pub enum Failure {
    /// This input is reported, and the next one is done.
    Input(anyhow::Error),
    /// The command cannot go on, as when its output has failed or does not suit the results.
    Fatal(anyhow::Error),
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::Input(stop.into())
    }
}

impl From<OutputError> for Failure {
    fn from(error: OutputError) -> Self {
        Self::Fatal(error.into())
    }
}

impl From<Failure> for anyhow::Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Input(error) | Failure::Fatal(error) => error,
        }
    }
}
