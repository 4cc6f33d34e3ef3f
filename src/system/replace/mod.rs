//! Replacing a file whole or not at all.
//!
//! The new content goes to a draft beside the file, which takes the file's place only when it is
//! complete and on the disk. The draft is made at the first write, so a run that is killed while
//! it computes leaves nothing behind. After that it is for `shutdown` to remove.

#[cfg(all(target_os = "linux", feature = "extras"))]
mod attributes;
mod batch;
mod disk;
mod draft;
mod install;
mod single;

pub use batch::{BatchError, ReplacementBatch};
pub use draft::Draft;
pub use single::Replacement;

/// This build cannot read a file's access list, so it cannot tell whether a draft matches it.
#[cfg(not(all(target_os = "linux", feature = "extras")))]
mod attributes {
    pub fn pass_on(_: &std::fs::File, _: &std::fs::File) -> bool {
        false
    }
}
