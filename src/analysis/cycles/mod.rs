//! Finds when cells come back.
//!
//! `search` is the loop that runs them until they do. `start` finds the generation at which a cycle
//! begins. `finite_grid` uses both on a finite grid. `period_guess` reads a likely period from the
//! population, which only says which proof is worth trying.

pub mod finite_grid;
pub mod period_guess;
pub mod search;
pub mod start;
