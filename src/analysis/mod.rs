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
pub use edges::runs_as_on_the_plane;
pub use fate::{Analyst, Fate, Kind};
pub use isolated::apgcode;
pub use names::common_name;
pub use tally::{Tally, UNKNOWN};
