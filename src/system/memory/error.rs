//! The error for a lack of memory, and amounts of memory as people read them.

use std::error::Error;
use std::fmt::{self, Display};

/// It is boxed, so that a `Result` of a word or two still comes back in registers.
#[derive(Debug)]
pub struct OutOfMemory(Box<(String, Cause)>);

#[derive(Debug)]
enum Cause {
    /// The thing is larger than the whole budget.
    OverBudget { needed: u128, budget: u64 },
    /// It does not fit beside what is in use.
    AccountFull { budget: u64 },
    /// The budget had room for it and the system had none.
    Refused { needed: u64 },
}

impl OutOfMemory {
    #[cold]
    fn new(what: impl Display, cause: Cause) -> Self {
        Self(Box::new((what.to_string(), cause)))
    }

    pub(super) fn over_budget(what: impl Display, needed: u128, budget: u64) -> Self {
        Self::new(what, Cause::OverBudget { needed, budget })
    }

    pub(super) fn account_full(what: impl Display, budget: u64) -> Self {
        Self::new(what, Cause::AccountFull { budget })
    }

    pub(super) fn refused(what: impl Display, needed: u64) -> Self {
        Self::new(what, Cause::Refused { needed })
    }

    /// Whether the budget caused the failure, so that a larger budget would help.
    pub fn is_from_budget(&self) -> bool {
        !matches!(self.0.1, Cause::Refused { .. })
    }
}

impl Display for OutOfMemory {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (what, cause) = &*self.0;
        match *cause {
            Cause::OverBudget { needed, budget } => {
                let needed = Bytes(needed);
                let budget = Bytes(budget.into());
                write!(f, "{what} needs {needed} of memory and the budget allows it {budget}")
            }
            Cause::AccountFull { budget } => {
                let budget = Bytes(budget.into());
                write!(f, "{what} needs more memory than is left of the budget of {budget}")
            }
            Cause::Refused { needed } => {
                let needed = Bytes(needed.into());
                write!(f, "{what} needs {needed} of memory, which the system refused")
            }
        }
    }
}

impl Error for OutOfMemory {}

/// An amount of memory, shown in powers of 1024 and rounded up to a tenth.
pub struct Bytes(pub u128);

impl Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const UNITS: [&str; 7] = [" bytes", "K", "M", "G", "T", "P", "E"];
        let power = (self.0.max(1).ilog2() as usize / 10).min(UNITS.len() - 1);
        let tenths = self.0.saturating_mul(10).div_ceil(1 << (10 * power));
        match tenths % 10 {
            0 => write!(f, "{}{}", tenths / 10, UNITS[power]),
            tenth => write!(f, "{}.{tenth}{}", tenths / 10, UNITS[power]),
        }
    }
}
