//! The engines that hold every cell of a finite grid, and work each one out in every generation.
//!
//! | Engine | Is for |
//! |---|---|
//! | `dense` | two states at one bit a cell, and Generations at a few |
//! | `thin` | long, narrow grids |
//! | `twisted` | edges that are glued with a shift or a twist |
//! | `bytes` | any number of states and any range, at one byte a cell |
//! | `padded` | the plane, on one of the others, in a grid that follows the cells |

pub mod bytes;
pub mod dense;
pub mod padded;
pub mod thin;
pub mod twisted;
