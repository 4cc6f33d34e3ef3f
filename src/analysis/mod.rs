//! What a pattern is, found by running it.

mod cycle;
mod recurrence;

pub use cycle::apgcode;
pub use recurrence::recurrence;
