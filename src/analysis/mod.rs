//! Finds out what a pattern is, and proves each answer: start at `analyst`. Also holds results to
//! golden files: start at `golden`.

mod analyst;
mod ash;
mod boundaries;
#[cfg(test)]
mod built_in_tests;
mod compare;
mod cycle;
mod disjoint_sets;
mod encounters;
mod ending;
mod engines;
mod fate;
mod finite;
mod flow;
mod golden;
mod growth;
mod hull;
mod isolated;
mod library;
mod measures;
mod meeting;
mod moment;
mod names;
mod object;
mod recurrence;
mod returns;
mod rhythm;
mod settle;
mod slips;
mod soup;
mod split;
#[cfg(test)]
mod tests;
mod work;

pub use analyst::{Analyst, Description};
pub use fate::Kind;
pub use golden::Golden;
pub use isolated::apgcode;
pub use measures::{Measures, speed, would_fly};
pub use names::built_in_name;
pub use slips::{Slip, slips};
