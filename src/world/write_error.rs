//! Why a pattern or a picture was not written. Callers steer by the variant.

use std::io;

use super::Stop;
use crate::system::memory::OutOfMemory;

#[derive(Debug)]
pub enum WriteError {
    /// The output failed, so nothing more can be written to it.
    Output(io::Error),
    /// This pattern is too large for the format or for memory. The next one may be written.
    Refused(anyhow::Error),
}

impl From<io::Error> for WriteError {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl From<OutOfMemory> for WriteError {
    fn from(error: OutOfMemory) -> Self {
        Self::Refused(error.into())
    }
}

impl From<Stop> for WriteError {
    fn from(stop: Stop) -> Self {
        Self::Refused(stop.into())
    }
}

impl From<WriteError> for anyhow::Error {
    fn from(error: WriteError) -> Self {
        match error {
            WriteError::Output(error) => error.into(),
            WriteError::Refused(reason) => reason,
        }
    }
}
