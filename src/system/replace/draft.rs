//! Files and folders that hold unfinished work, and are removed unless they are kept.

use std::fs::{DirBuilder, File, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::{env, process};

use super::disk::{device, folder_of};
use crate::system::shutdown::remove_draft;
use crate::system::signals::uninterrupted;

/// A temporary file or folder. While it is in the list of drafts, it is removed when this value is
/// dropped or the process is ended.
pub struct Draft {
    pub path: PathBuf,
}

impl Draft {
    /// Creates a draft for `target`. If `is_private`, only its owner can read it until it gets the
    /// permissions of the file that it replaces.
    pub fn file(target: &Path, is_private: bool) -> io::Result<(Self, File)> {
        let mut options = OpenOptions::new();
        options.write(true).create_new(true);
        if is_private {
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        Self::near(target, |path| options.open(path))
    }

    /// A private folder for the drafts of `target` and its neighbours.
    pub fn folder(target: &Path) -> io::Result<Self> {
        let builder = &mut DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(builder, 0o700);
        Self::near(target, |path| builder.create(path)).map(|(draft, ())| draft)
    }

    /// A private folder for files that last only as long as the command.
    pub fn scratch_folder() -> io::Result<Self> {
        Self::folder(&env::temp_dir().join("scratch"))
    }

    fn near<T>(target: &Path, make: impl Fn(&Path) -> io::Result<T>) -> io::Result<(Self, T)> {
        Self::inside(folder_of(target), &make).or_else(|error| match error.kind() {
            // A container often has a file mounted in a folder that it may not write to.
            ErrorKind::ReadOnlyFilesystem if target.is_file() => {
                Self::inside(&env::temp_dir(), &make)
            }
            ErrorKind::PermissionDenied if is_mounted(target) => {
                Self::inside(&env::temp_dir(), &make)
            }
            ErrorKind::PermissionDenied => Err(io::Error::other(
                "permission denied in its folder, where the new file is made; choose another folder",
            )),
            _ => Err(error),
        })
    }

    fn inside<T>(folder: &Path, make: impl Fn(&Path) -> io::Result<T>) -> io::Result<(Self, T)> {
        let mut attempt = 0;
        loop {
            let path = folder.join(format!(".life-{}-{attempt}.tmp", process::id()));
            let made = uninterrupted(|drafts| {
                make(&path).inspect(|_| {
                    drafts.insert(path.clone());
                })
            });
            match made {
                Ok(made) => return Ok((Self { path }, made)),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => attempt += 1,
                Err(error) => return Err(error),
            }
        }
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        uninterrupted(|drafts| {
            if drafts.remove(&self.path) {
                remove_draft(&self.path);
            }
        });
    }
}

/// Whether the file is on another file system than its folder.
fn is_mounted(file: &Path) -> bool {
    match (file.metadata(), folder_of(file).metadata()) {
        (Ok(file), Ok(folder)) => device(&file) != device(&folder),
        _ => false,
    }
}
