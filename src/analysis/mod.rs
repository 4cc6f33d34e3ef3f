//! Finds out what a pattern is, and proves each answer from its cells in exact arithmetic.
//!
//! `analyst` takes the questions, and `fate` and `measures` are the answers. On the plane, `soup`
//! settles most small patterns. For the rest, `settle` runs the pattern and now and then tries the
//! `proofs`, and `lifespan` finds when it settled.
//! A pattern that cannot be taken apart goes to `whole_pattern`. The folders hold the proofs' parts.

mod analyst;
mod arithmetic;
mod boundaries;
#[cfg(test)]
mod built_in_tests;
mod cycles;
mod fate;
mod growth;
mod lifespan;
mod measures;
mod objects;
mod proofs;
mod settle;
mod soup;
#[cfg(test)]
mod tests;
mod whole_pattern;
mod work;

pub use self::objects::isolated::apgcode;
pub use self::objects::names::built_in_name;
pub use analyst::{Analyst, Description};
pub use fate::Kind;
pub use measures::{Measures, speed, would_fly};
