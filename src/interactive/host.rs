//! The world outside Life's prompt and viewer.

use std::path::Path;

use anyhow::Result;

use crate::engine::Simulation;
use crate::format::Style;
use crate::world::{Generation, Grid, Pattern, Size, Space};

/// Is shown a run between its slices, and tidies up when it is dropped.
pub type Follower = Box<dyn FnMut(&mut Simulation)>;

pub trait Host {
    /// A grid that does not say what its edges are takes those of the `present` space.
    fn load(&self, path: &Path, present: Space) -> Result<(Pattern, Style)>;
    fn save(&self, path: &Path, pattern: &Pattern, style: &Style) -> Result<()>;
    /// A fresh random grid, and its seed.
    fn random(&self, size: Size) -> Result<(Grid, u64)>;
    /// For a run to `goal` that may be long.
    fn follower(&self, goal: Generation) -> Follower;
}
