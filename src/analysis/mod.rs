//! What a pattern is, found by running it. Start at `fate`.

mod ash;
mod compare;
mod cycle;
mod fate;
mod finite;
mod growth;
mod meeting;
mod object;
mod recurrence;
mod settle;
mod shape;
mod split;

pub use compare::{Comparison, Difference};
pub use cycle::apgcode;
pub use fate::{Analyst, Fate, Kind};
