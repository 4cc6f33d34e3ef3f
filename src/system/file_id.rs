//! Tells whether two names, or a name and an open stream, stand for one regular file.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::Path;

/// The device and the inode, which are the same under every link and mount.
#[cfg(unix)]
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(u64, u64);

/// The absolute path with links resolved, because `std` gives no file number on this system.
#[cfg(not(unix))]
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(std::path::PathBuf);

impl FileId {
    /// This is `None` for a device, a pipe, a folder or a name that leads nowhere.
    pub fn of_path(path: &Path) -> Option<Self> {
        Self::new(fs::metadata(path).ok()?, Some(path))
    }

    pub fn of_stream(stream: &File) -> Option<Self> {
        Self::new(stream.metadata().ok()?, None)
    }

    pub fn of_stdin() -> Option<Self> {
        Self::of_stream(&duplicate(io::stdin()).ok()?)
    }

    pub fn of_stdout() -> Option<Self> {
        Self::of_stream(&duplicate(io::stdout()).ok()?)
    }

    #[cfg(unix)]
    fn new(found: Metadata, _: Option<&Path>) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;
        found.is_file().then(|| Self(found.dev(), found.ino()))
    }

    #[cfg(not(unix))]
    fn new(found: Metadata, path: Option<&Path>) -> Option<Self> {
        path.filter(|_| found.is_file())?.canonicalize().ok().map(Self)
    }
}

/// Duplicates a standard stream as an unbuffered file.
#[cfg(unix)]
pub(super) fn duplicate(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
pub(super) fn duplicate(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}
