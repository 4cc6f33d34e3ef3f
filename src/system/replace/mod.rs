//! Replacing a file whole or not at all.
//!
//! The new content goes to a draft beside the file, which takes the file's
//! name only when it is complete. The draft is made at the first write, so a
//! run that is killed while it computes leaves nothing behind. After that it is
//! for `shutdown` to remove.
//!
//! That would lose a file's other names, and may lose its owner or who else may read it. Unless the
//! draft can be given all of those, the file is instead overwritten from the draft, once it has
//! grown to the size it needs.

#[cfg(all(target_os = "linux", feature = "extras"))]
mod identity;

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::signals::uninterrupted;

pub struct Replacement {
    target: PathBuf,
    has_old_file: bool,
    draft: Option<Draft>,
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
        Draft::beside(&target, has_old_file).map_err(|error| match error.kind() {
            io::ErrorKind::PermissionDenied => io::Error::other(
                "permission denied in its folder, where the new file is made; choose another folder",
            ),
            _ => error,
        })?;
        Ok(Self { target, has_old_file, draft: None })
    }

    /// Puts what was written in the file's place. Dropping `self` instead leaves the file alone.
    pub fn commit(mut self) -> io::Result<()> {
        let draft = self.take_draft()?;
        let rename = || uninterrupted(|_| fs::rename(&draft.path, &self.target));
        // The file may have been replaced or removed during a long run.
        match &OpenOptions::new().write(true).open(&self.target).ok() {
            Some(old) if !identity::pass_on(old, &draft.file) => draft.copy_over(&self.target),
            // The old content goes only once the new is safely on the disk.
            Some(_) => draft.file.sync_data().and_then(|()| rename()),
            None => rename(),
        }
    }

    fn take_draft(&mut self) -> io::Result<Draft> {
        self.draft.take().map_or_else(|| Draft::beside(&self.target, self.has_old_file), Ok)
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

/// A file that is removed when dropped, unless it is kept.
struct Draft {
    path: PathBuf,
    file: File,
    is_kept: bool,
}

impl Draft {
    /// A draft that `is_private` waits to be given the permissions of the file that it replaces.
    fn beside(target: &Path, is_private: bool) -> io::Result<Self> {
        let (mut options, mut attempt) = (OpenOptions::new(), 0);
        options.read(true).write(true).create_new(true);
        if is_private {
            #[cfg(unix)]
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        loop {
            let path = target.with_file_name(format!(".life-{}-{attempt}.tmp", std::process::id()));
            match uninterrupted(|drafts| options.open(&path).inspect(|_| drafts.push(path.clone())))
            {
                Ok(file) => return Ok(Self { path, file, is_kept: false }),
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => attempt += 1,
                Err(error) => return Err(error),
            }
        }
    }

    /// Signals wait until this is over. If the target is left damaged, the draft is kept.
    fn copy_over(mut self, target: &Path) -> io::Result<()> {
        let mut target = OpenOptions::new().write(true).open(target)?;
        let (old, new) = (target.metadata()?.len(), self.file.metadata()?.len());
        self.file.sync_data()?;
        uninterrupted(|drafts| {
            // What lies past the old end goes first: only that needs room, and it can be undone.
            if let Err(error) = copy_part(&mut self.file, &mut target, old.min(new)..new) {
                return target.set_len(old).and(Err(error));
            }
            let copied = copy_part(&mut self.file, &mut target, 0..old.min(new));
            copied.and_then(|()| target.set_len(new)).map_err(|error| {
                drafts.retain(|path| *path != self.path);
                self.is_kept = true;
                io::Error::other(format!("{error}; the whole result is in {}", self.path.display()))
            })
        })
    }
}

/// Copies these bytes to the same place in `to`, and onto the disk.
fn copy_part(from: &mut File, to: &mut File, part: Range<u64>) -> io::Result<()> {
    from.seek(SeekFrom::Start(part.start))?;
    to.seek(SeekFrom::Start(part.start))?;
    io::copy(&mut from.take(part.end - part.start), to)?;
    to.sync_data()
}

impl Drop for Draft {
    fn drop(&mut self) {
        // There is nothing to remove once the draft has been renamed.
        if !self.is_kept {
            let _ = fs::remove_file(&self.path);
        }
        uninterrupted(|drafts| drafts.retain(|path| *path != self.path));
    }
}

/// Where a file's access list cannot be read, no draft is known to match it.
#[cfg(not(all(target_os = "linux", feature = "extras")))]
mod identity {
    pub fn pass_on(_: &std::fs::File, _: &std::fs::File) -> bool {
        false
    }
}
