//! All that depends on the operating system: memory, files, signals, the terminal and processes.
//!
//! No other folder may test for a system or name one of its special files.

pub mod file_id;
pub mod files;
#[cfg(feature = "extras")]
pub mod interrupt;
pub mod limits;
pub mod memory;
#[cfg(all(target_os = "linux", feature = "extras"))]
pub mod orphans;
pub mod process;
mod replace;
pub mod shutdown;
#[cfg(feature = "extras")]
mod signals;
pub mod terminal;

/// Elsewhere, a child that leaves its process group is beyond our reach.
#[cfg(not(all(target_os = "linux", feature = "extras")))]
pub mod orphans {
    pub struct Orphans;

    impl Orphans {
        pub fn adopt() -> Self {
            Self
        }
    }
}

/// Where signals are not caught, an interrupted run may leave its draft behind.
#[cfg(not(feature = "extras"))]
mod signals {
    pub use super::shutdown::with_drafts as uninterrupted;
}

/// Where signals are not caught, Ctrl-C ends the process at once.
#[cfg(not(feature = "extras"))]
pub mod interrupt {
    use std::io::{Read, Result};
    use std::sync::Arc;
    use std::sync::atomic::AtomicBool;

    pub fn ending_at_ctrl_c(
        commands: Box<dyn Read + Send>,
        _: bool,
    ) -> Result<Box<dyn Read + Send>> {
        Ok(commands)
    }

    pub fn is_interrupted() -> bool {
        false
    }

    pub fn pass_on() {}

    pub fn stop_at_signal(_: impl FnOnce() + Send + 'static) -> Arc<AtomicBool> {
        Arc::default()
    }

    pub fn before_ending(_: impl Fn() + Send + Sync + 'static) {}
}
