//! Replacing a file whole or not at all.
//!
//! The new content goes to a draft beside the file, which takes the file's
//! name only when it is complete. The draft is made at the first write, so a
//! run that is interrupted while it computes leaves nothing behind.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

pub struct Replacement {
    target: PathBuf,
    /// Of the file that is there now, if any.
    old: Option<Metadata>,
    draft: Option<Draft>,
}

impl Replacement {
    /// `target` is a regular file or nothing yet, and no symbolic link. Fails now, before any work
    /// is spent, if it could not be replaced later.
    pub fn new(target: PathBuf) -> io::Result<Self> {
        // Opening it honours a file that its owner has made read-only.
        let old = match OpenOptions::new().write(true).open(&target) {
            Ok(file) => Some(file.metadata()?),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        Draft::beside(&target, old.as_ref())?;
        Ok(Self { target, old, draft: None })
    }

    /// Puts what was written in the file's place. Dropping `self` instead leaves the file alone.
    pub fn commit(mut self) -> io::Result<()> {
        let mut draft = self.take_draft()?;
        match &self.old {
            // A new file under this name would part it from its other names.
            Some(old) if has_other_names(old) => {
                draft.file.rewind()?;
                io::copy(&mut draft.file, &mut File::create(&self.target)?).map(drop)
            }
            // The old content goes only once the new is safely on the disk.
            Some(_) => draft.file.sync_data().and_then(|()| fs::rename(&draft.path, &self.target)),
            None => fs::rename(&draft.path, &self.target),
        }
    }

    fn take_draft(&mut self) -> io::Result<Draft> {
        self.draft.take().map_or_else(|| Draft::beside(&self.target, self.old.as_ref()), Ok)
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let draft = self.take_draft()?;
        self.draft.insert(draft).file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A file that is removed when dropped.
struct Draft {
    path: PathBuf,
    file: File,
}

impl Draft {
    fn beside(target: &Path, old: Option<&Metadata>) -> io::Result<Self> {
        let mut attempt = 0;
        let draft = loop {
            let path = target.with_file_name(format!(".life-{}-{attempt}.tmp", std::process::id()));
            match File::create_new(&path) {
                Ok(file) => break Self { path, file },
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => attempt += 1,
                Err(error) => return Err(error),
            }
        };
        if let Some(old) = old {
            #[cfg(unix)]
            keep_owner(&draft.file, old);
            draft.file.set_permissions(old.permissions())?;
        }
        Ok(draft)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        // There is nothing to remove once the draft has been renamed.
        let _ = fs::remove_file(&self.path);
    }
}

/// As far as the system allows: only root may give a file away.
#[cfg(unix)]
fn keep_owner(file: &File, old: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(file, None, Some(old.gid()));
    let _ = fchown(file, Some(old.uid()), None);
}

#[cfg(unix)]
fn has_other_names(file: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 1
}

#[cfg(not(unix))]
fn has_other_names(_: &Metadata) -> bool {
    false
}
