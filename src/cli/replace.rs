//! Replacing a file whole or not at all.
//!
//! The new content goes to a draft beside the file, which takes the file's
//! name only when it is complete. The draft is made at the first write, so a
//! run that is killed while it computes leaves nothing behind. After that it is
//! for `interrupt` to remove.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use super::interrupt::with_drafts;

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
        let rename = || with_drafts(|_| fs::rename(&draft.path, &self.target));
        match &self.old {
            // A new file under this name would part it from its other names.
            Some(old) if has_other_names(old) => {
                draft.file.rewind()?;
                with_drafts(|_| {
                    io::copy(&mut draft.file, &mut File::create(&self.target)?).map(drop)
                })
            }
            // The old content goes only once the new is safely on the disk.
            Some(_) => draft.file.sync_data().and_then(|()| rename()),
            None => rename(),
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
            match with_drafts(|drafts| {
                File::create_new(&path).inspect(|_| drafts.push(path.clone()))
            }) {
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
        with_drafts(|drafts| drafts.retain(|path| *path != self.path));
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
