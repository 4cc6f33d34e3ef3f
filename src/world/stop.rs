//! Why work on cells stopped before it was done. Callers decide what to do next by the variant.

use std::error::Error;
use std::fmt::{self, Display};

use crate::system::memory::OutOfMemory;

#[derive(Debug)]
pub enum Stop {
    OutOfMemory(OutOfMemory),
    /// A live cell would lie further out than coordinates go.
    OutOfRange,
    /// Nobody is waiting for the result any more.
    Cancelled,
    /// It cannot be done, for a reason that only the user can act on.
    Refused(anyhow::Error),
}

impl From<OutOfMemory> for Stop {
    fn from(error: OutOfMemory) -> Self {
        Self::OutOfMemory(error)
    }
}

impl Stop {
    pub fn refused(reason: impl Display) -> Self {
        Self::Refused(anyhow::anyhow!("{reason}"))
    }
}

impl Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::OutOfMemory(error) => error.fmt(f),
            Self::OutOfRange => f.write_str(
                "live cells would lie more than 2^62 from the origin, which is as far as coordinates go",
            ),
            Self::Cancelled => f.write_str("the run was cancelled"),
            Self::Refused(reason) => write!(f, "{reason:#}"),
        }
    }
}

impl Error for Stop {}

/// The error of a failed `memory` call inside `error`, however it has been wrapped since.
pub fn lack_of_memory(error: &anyhow::Error) -> Option<&OutOfMemory> {
    error.chain().find_map(|cause| match cause.downcast_ref() {
        Some(Stop::OutOfMemory(lack)) => Some(lack),
        _ => cause.downcast_ref(),
    })
}
