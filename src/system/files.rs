//! Opening a name for writing. A regular file is replaced whole, and anything else is written through.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::file_id::duplicate;
use super::replace::Replacement;
pub use super::replace::{BatchError, Draft, ReplacementBatch};

pub enum Destination {
    /// A device, a pipe or a file that is open already.
    Stream(File),
    File(Box<Replacement>),
}

impl Destination {
    /// Standard output without the line buffer of `io::Stdout`, which would search and split each write.
    pub fn stdout() -> io::Result<Self> {
        duplicate(io::stdout()).map(Self::Stream)
    }

    pub fn open(path: &Path) -> io::Result<Self> {
        match (fs::metadata(path), end_of_links(path)) {
            (Ok(found), _) if !found.is_file() => {
                OpenOptions::new().write(true).open(path).map(Self::Stream)
            }
            // Appending respects a shell's `>>`, and its `>` has emptied the file already.
            (_, None) => OpenOptions::new().append(true).open(path).map(Self::Stream),
            (_, Some(target)) => Replacement::new(target).map(Box::new).map(Self::File),
        }
    }

    /// Where the bytes go as they are written, unless they wait to replace a file.
    pub fn stream(&self) -> Option<&File> {
        match self {
            Self::Stream(stream) => Some(stream),
            Self::File(_) => None,
        }
    }

    /// Puts a file in its place. If this is never called, the old file stays.
    pub fn finish(self) -> io::Result<()> {
        match self {
            Self::Stream(_) => Ok(()),
            Self::File(replacement) => replacement.commit(),
        }
    }

    /// Leaves it to `batch` to put a file in its place.
    pub fn finish_in(self, batch: &mut ReplacementBatch) -> io::Result<()> {
        match self {
            Self::Stream(_) => Ok(()),
            Self::File(replacement) => batch.add(*replacement),
        }
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stream(stream) => stream.write(bytes),
            Self::File(replacement) => replacement.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The name that symbolic links from `path` lead to, whether or not it exists. `None` if they go
/// round in a circle, or stand for a file that is open already, as `/dev/stdout` does.
fn end_of_links(path: &Path) -> Option<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_path_buf();
    for _ in 0..MOST_LINKS {
        if path.starts_with("/dev/fd") || path.starts_with("/proc") {
            return None;
        }
        match fs::read_link(&path) {
            Ok(next) => path = path.parent()?.join(next),
            Err(_) => return Some(path),
        }
    }
    None
}
