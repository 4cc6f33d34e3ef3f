//! Advancing a pattern. Every engine gives the cells that `reference` gives.
//!
//! Callers hold a `Simulation`. Its `chooser` picks an engine from the list in `registry`, and
//! changes it when another would be quicker. `interface` says what an engine must provide.

mod batch;
mod chooser;
mod effort;
mod grid;
mod hash;
mod interface;
mod kernel;
mod list;
mod monitor;
mod reference;
mod registry;
mod sample;
mod settings;
mod simulation;
mod soup;
#[cfg(test)]
mod state_tests;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod tiled;

pub use self::batch::Batch;
pub use self::kernel::Simd;
pub use self::list::{CellList, List, StateList};
pub use self::monitor::Monitor;
pub use self::settings::{EngineChoice, Settings};
pub use self::simulation::Simulation;
pub use self::soup::{Cluster, Soup, SoupAsh, TooLarge};
