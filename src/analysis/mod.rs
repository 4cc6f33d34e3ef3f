//! Finds out what a pattern is, and proves each answer from its cells in exact arithmetic.
//!
//! `analyst` takes the questions, and `fate` and `measures` are the answers. On the plane, `soup`
//! settles most small patterns. For the rest, `settle` runs the pattern and now and then tries the
//! `proofs`, and `lifespan` finds when it settled.
//! A pattern that cannot be taken apart goes to `whole_pattern`. The folders hold the proofs' parts.
//! `census` lists the objects that a proof has found.

mod analyst;
mod arithmetic;
mod boundaries;
#[cfg(test)]
mod built_in_tests;
mod census;
mod cycles;
mod escaped_ships;
mod exponent;
mod fate;
mod growth;
mod lifespan;
mod measures;
mod names;
mod objects;
mod patience;
mod proofs;
mod rule_range;
mod settle;
mod settle_generations;
mod soup;
#[cfg(test)]
mod tests;
mod whole_pattern;
mod work;

pub use self::objects::identity::is_phase_of;
pub use self::objects::isolated::apgcode;
pub use analyst::{Analyst, Description, Finding};
pub use census::{Census, Detail};
pub use exponent::{Exponent, growth_exponent};
pub use fate::{Doubt, Kind};
pub use measures::{Measures, speed, would_fly};
pub use names::{name_of_object, name_of_pattern};
pub use patience::Patience;
pub use rule_range::rule_range;
