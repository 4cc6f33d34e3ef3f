//! What the user has said about how to run. No setting changes the cells that come out.

use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::thread;

use super::kernel::Simd;
use super::monitor::Monitor;

/// Which engine the user asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EngineChoice {
    Auto,
    Reference,
    Dense,
    Tiles,
    Hash,
    /// Tests can ask for any engine by the name in its entry.
    #[cfg(test)]
    Named(&'static str),
}

impl EngineChoice {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Reference => "reference",
            Self::Dense => "dense",
            Self::Tiles => "tiles",
            Self::Hash => "hash",
            #[cfg(test)]
            Self::Named(name) => name,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Settings {
    pub choice: EngineChoice,
    /// The widest vectors that may be used. The CPU may offer less.
    pub simd: Simd,
    /// The most threads to use, or `None` for one a core.
    pub threads: Option<NonZeroUsize>,
    pub monitor: &'static Monitor,
}

impl Settings {
    /// Threads beyond the cores would only wait for one another.
    pub fn usable_threads(self) -> usize {
        static CORES: LazyLock<usize> =
            LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
        self.threads.map_or(usize::MAX, usize::from).min(*CORES)
    }

    /// Every core and the widest vectors, with nobody watching.
    #[cfg(test)]
    pub fn of(choice: EngineChoice) -> Self {
        Self { choice, simd: Simd::Avx512, threads: None, monitor: Monitor::new(false) }
    }
}
