//! What a pattern is, found by running it. Start at `fate`.

mod alone;
mod ash;
mod compare;
mod cycle;
mod fate;
mod finite;
mod growth;
mod meeting;
mod names;
mod object;
mod recurrence;
mod settle;
mod shape;
mod split;
mod tally;

pub use alone::runs_as_on_the_plane;
pub use compare::{Comparison, Difference};
pub use cycle::apgcode;
pub use fate::{Analyst, Fate, Kind};
pub use names::common_name;
pub use tally::{Tally, UNKNOWN};
