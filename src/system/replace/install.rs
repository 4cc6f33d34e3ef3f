//! Puts a whole draft in the place of its file.
//!
//! The draft takes the file's name where it can. That would lose a file's other names, may lose
//! its owner or who else may read it, and is impossible for a mounted file. The file is then
//! overwritten from the draft, once it has grown to the size it needs.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

use super::attributes;
use super::disk::{folder_of, sync_folder};

pub enum InstallError {
    /// The file is as it was.
    Untouched(io::Error),
    /// The file may be part old and part new, so the draft must be kept.
    Damaged(io::Error),
}

impl From<io::Error> for InstallError {
    fn from(error: io::Error) -> Self {
        Self::Untouched(error)
    }
}

/// The draft must be on the disk already. The caller syncs the folder, and holds signals back.
pub fn install(draft: &Path, target: &Path) -> Result<(), InstallError> {
    // The file may have been replaced or removed during a long run.
    let Ok(mut old) = OpenOptions::new().write(true).open(target) else {
        return Ok(fs::rename(draft, target)?);
    };
    let mut new = File::open(draft)?;
    if attributes::pass_on(&old, &new) {
        use ErrorKind::{CrossesDevices, ResourceBusy};
        match fs::rename(draft, target) {
            Err(error) if matches!(error.kind(), ResourceBusy | CrossesDevices) => {}
            renamed => return Ok(renamed?),
        }
    }
    // After a power cut in mid-copy, the draft must still be found.
    sync_folder(folder_of(draft))?;
    overwrite(&mut old, &mut new)
}

/// Adds the path of the draft to the error, so that the user can recover the result.
pub fn naming_the_copy(error: io::Error, draft: &Path) -> io::Error {
    io::Error::other(format!("{error}; the whole result is in {}", draft.display()))
}

fn overwrite(target: &mut File, draft: &mut File) -> Result<(), InstallError> {
    let new_length = draft.metadata()?.len();
    let old_length = target.metadata()?.len();
    let shared = old_length.min(new_length);
    // The bytes past the old end are written first, because only they need more disk space, and
    // they can be cut off again.
    if shared < new_length
        && let Err(error) =
            copy_part(draft, target, shared..new_length).and_then(|()| target.sync_data())
    {
        return Err(match target.set_len(old_length) {
            Ok(()) => InstallError::Untouched(error),
            Err(_) => InstallError::Damaged(error),
        });
    }
    copy_part(draft, target, 0..shared)
        .and_then(|()| target.set_len(new_length))
        .and_then(|()| target.sync_data())
        .map_err(InstallError::Damaged)
}

/// Copies these bytes to the same place in `to`.
fn copy_part(from: &mut File, to: &mut File, part: Range<u64>) -> io::Result<()> {
    from.seek(SeekFrom::Start(part.start))?;
    to.seek(SeekFrom::Start(part.start))?;
    io::copy(&mut from.take(part.end - part.start), to).map(drop)
}
