//! Writes the new content of one file to a draft, which then replaces the file.

use std::ffi::OsString;
use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::PathBuf;

use super::disk::{folder_of, sync_folder};
use super::draft::Draft;
use super::install::{InstallError, install, naming_the_copy};
use crate::system::signals::uninterrupted;

pub struct Replacement {
    pub(super) target: PathBuf,
    has_old_file: bool,
    draft: Option<(Draft, File)>,
}

impl Replacement {
    /// `target` is a regular file or nothing yet, and no symbolic link. Fails now, before any work
    /// is spent, if it could not be replaced later.
    pub fn new(target: PathBuf) -> io::Result<Self> {
        // Opening it honours a file that its owner has made read-only.
        let has_old_file = match OpenOptions::new().write(true).open(&target) {
            Ok(_) => true,
            Err(error) if error.kind() == io::ErrorKind::NotFound => false,
            Err(error) => return Err(error),
        };
        Draft::file(&target, has_old_file)?;
        Ok(Self { target, has_old_file, draft: None })
    }

    /// Puts what was written in the file's place. Dropping `self` instead leaves the file alone.
    pub fn commit(mut self) -> io::Result<()> {
        let (draft, file) = self.take_draft()?;
        // The old content is replaced only after the new content is safely on the disk.
        file.sync_data()?;
        uninterrupted(|drafts| match install(&draft.path, &self.target) {
            Ok(()) => Ok(()),
            Err(InstallError::Untouched(error)) => Err(error),
            Err(InstallError::Damaged(error)) => {
                drafts.remove(&draft.path);
                Err(naming_the_copy(error, &draft.path))
            }
        })?;
        sync_folder(folder_of(&self.target))
    }

    /// If the file exists, it stays, and the content gets a new name beside it, which is returned.
    pub fn spare_old_file(&mut self, prefix: &str) -> Option<PathBuf> {
        let name = self.target.file_name().filter(|_| self.target.exists())?;
        let beside = |number: u64| {
            let mut new = OsString::from(format!("{prefix}-{number}-"));
            new.push(name);
            self.target.with_file_name(new)
        };
        self.target = (1..).map(beside).find(|path| !path.exists())?;
        Some(self.target.clone())
    }

    pub(super) fn take_draft(&mut self) -> io::Result<(Draft, File)> {
        self.draft.take().map_or_else(|| Draft::file(&self.target, self.has_old_file), Ok)
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let draft = self.take_draft()?;
        let (_, file) = self.draft.insert(draft);
        file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
