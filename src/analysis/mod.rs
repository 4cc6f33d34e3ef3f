//! What a pattern is, found by running it. Start at `fate`.

mod ash;
mod compare;
mod edges;
mod fate;
mod finite;
mod growth;
mod isolated;
mod links;
mod meeting;
mod names;
mod object;
mod recurrence;
mod settle;
mod shape;
mod split;
mod tally;

pub use compare::{Comparison, Difference};
pub use fate::{Analyst, Description, Fate, Kind};
pub use isolated::apgcode;
pub use names::common_name;
pub use tally::{Tally, UNKNOWN};
