//! Advancing a pattern. Every engine gives the cells that `reference` gives.
//!
//! Callers hold a `Simulation`. Its `chooser` picks an engine from the list in `registry`, and
//! changes it when another would be quicker. `interface` says what an engine must provide.

mod awake;
mod bytes;
mod chooser;
mod dense;
mod effort;
mod generations;
mod hash;
mod interface;
mod kernel;
mod list;
mod monitor;
mod padded;
mod reference;
mod reference_states;
mod registry;
mod rounds;
mod sample;
mod settings;
mod simulation;
mod soup;
mod sparse;
#[cfg(test)]
mod state_tests;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod thin;
mod tiles;
mod twisted;

pub use self::kernel::Simd;
pub use self::list::{CellList, List};
pub use self::monitor::Monitor;
pub use self::settings::{Choice, Settings};
pub use self::simulation::Simulation;
pub use self::soup::{Ash, Soup, TooLarge};
