//! What a pattern is, found by running it. Start at `fate`.

mod ash;
mod compare;
mod edges;
mod fate;
mod finite;
mod golden;
mod growth;
mod isolated;
mod links;
mod meeting;
mod names;
mod object;
mod recurrence;
mod settle;
mod shape;
mod slips;
mod split;

pub use fate::{Analyst, Description, Kind};
pub use golden::Golden;
pub use isolated::apgcode;
pub use names::common_name;
pub use slips::slips;
