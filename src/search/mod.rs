//! Finds cells that do what is asked, with a SAT solver: a parent of a grid, or a pattern that repeats.
//!
//! A `question` becomes `clauses` by way of `encoding`, which gives a variable to each cell of each
//! generation. `transition` ties each to the nine before it, `counter` counts cells, and `cover`
//! turns a table into clauses. `answers` asks the `solver`, and runs what it finds forward.

mod answers;
mod clauses;
mod counter;
mod cover;
mod encoding;
mod question;
#[cfg_attr(not(feature = "extras"), path = "no_solver.rs")]
mod solver;
#[cfg(all(test, feature = "extras"))]
mod tests;
mod transition;

pub use answers::{Answers, Interruption, Limits, Outcome};
pub use encoding::write_dimacs;
pub use question::{Goal, Question};
