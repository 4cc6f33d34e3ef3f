//! Finds when cells come back.
//!
//! `search` is the loop that runs them until they do. `finite_grid` finds the first generation of a
//! finite grid that comes back. `period_guess` reads a likely period from the population, which only
//! says which proof is worth trying.

pub mod finite_grid;
pub mod period_guess;
pub mod search;
