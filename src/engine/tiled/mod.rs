//! The engines that cut space into tiles, which exist only near live cells and sleep while nothing
//! near them changes.
//!
//! `tiles` has large ones for busy patterns, and `sparse` has small ones for scattered activity. Both
//! find their tiles through an `index` and run in `rounds` of a few generations, and `awake` lists
//! the tiles that the next round must run.

mod awake;
mod index;
mod rounds;
pub mod sparse;
pub mod tiles;
