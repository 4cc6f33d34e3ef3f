//! The loops that talk to a person: Life's prompt and viewer, and Go's prompt and watcher.

mod console;
pub mod go;
mod prompt;
mod request;
mod timeline;
#[cfg(feature = "extras")]
pub mod watch;

use std::path::Path;

use anyhow::{Error, Result};

pub use console::Console;
pub use prompt::{FIRST_SIZE, Prompt};

use crate::engine::Simulation;
use crate::format::Style;
use crate::pattern::{Generation, Pattern};
use crate::system::terminal;
use crate::view::Repertoire;
use crate::world::{Cells, Grid, Size, Space};

/// Shows the progress of a run. It is called between slices, and tidies up when it is dropped.
pub type Follower = Box<dyn FnMut(&mut Simulation)>;

/// The services that Life's prompt and viewer need from `cli`, because they depend on flags.
pub trait Host {
    /// Loads a pattern. A grid that does not declare its edges takes those of the `present` space.
    fn load(&self, path: &Path, present: Space) -> Result<(Pattern, Style)>;
    /// The cells of a file, a name from the library, an apgcode or an RLE body.
    fn stamp(&self, source: &str) -> Result<Cells>;
    fn save(&self, path: &Path, pattern: &Pattern, style: &Style) -> Result<()>;
    /// A fresh random grid, and its seed.
    fn random(&self, size: Size) -> Result<(Grid, u64)>;
    fn follower(&self, goal: Generation) -> Follower;
    /// The error as one printable line, with any flag that would mend it.
    fn explain(&self, error: &Error) -> String;
}

fn terminal_charset() -> Repertoire {
    if terminal::shows_unicode() { Repertoire::Unicode } else { Repertoire::Ascii }
}
