//! Writes many files, and replaces none until all are written.
//!
//! A new file appears as soon as it is whole. The draft of a file that exists waits under that
//! file's name in a hidden folder beside it. So the disk holds the list of waiting files, and
//! they take neither memory nor file descriptors.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::disk::{self, CAN_SYNC_ALL_FILES, folder_of, sync_folder};
use super::draft::Draft;
use super::install::{InstallError, install, naming_the_copy};
use super::single::Replacement;
use crate::system::file_id::FileId;
use crate::system::signals::uninterrupted;

/// A sync takes about a millisecond a file. Past this many, the file system is synced once at the
/// end instead, which also waits for what other programs have written.
const MOST_SYNCED_SINGLY: u64 = 100;

#[derive(Default)]
pub struct ReplacementBatch {
    count: u64,
    /// For each folder with files to replace, the hidden folder where their drafts wait.
    waiting: BTreeMap<PathBuf, Draft>,
    /// The files to replace that have hard links, and so might be given again under another name.
    linked: BTreeSet<FileId>,
    /// A file on each file system that has writes still to sync.
    unsynced: BTreeMap<Option<u64>, File>,
}

/// The first file or folder that could not be written, and why.
pub struct BatchError {
    pub path: PathBuf,
    pub cause: io::Error,
}

impl ReplacementBatch {
    pub fn add(&mut self, mut replacement: Replacement) -> io::Result<()> {
        self.count += 1;
        let syncs_singly = self.count <= MOST_SYNCED_SINGLY || !CAN_SYNC_ALL_FILES;
        let (draft, file) = replacement.take_draft()?;
        let target = &replacement.target;
        let place = if target.exists() { self.waiting_place(target)? } else { target.clone() };
        if syncs_singly {
            file.sync_data()?;
        } else {
            self.unsynced.entry(disk::device(&file.metadata()?)).or_insert(file);
        }
        uninterrupted(|_| fs::rename(&draft.path, &place))?;
        if syncs_singly && place == *target { sync_folder(folder_of(target)) } else { Ok(()) }
    }

    fn waiting_place(&mut self, target: &Path) -> io::Result<PathBuf> {
        let hidden = match self.waiting.entry(folder_of(target).canonicalize()?) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(Draft::folder(target)?),
        };
        let place = hidden.path.join(target.file_name().unwrap_or_default());
        let has_links = disk::may_have_links(&target.metadata()?);
        let is_known =
            has_links && FileId::of_path(target).is_some_and(|id| !self.linked.insert(id));
        if is_known || place.exists() {
            return Err(io::Error::other(
                "an earlier result goes to the same file, through a link; give each a file of its own",
            ));
        }
        Ok(place)
    }

    /// Replaces the files that are `wanted`. Dropping `self` instead leaves them all alone.
    pub fn commit(self, mut wanted: impl FnMut(&Path) -> bool) -> Result<(), BatchError> {
        self.sync_file_systems()?;
        for hidden in self.waiting.values().filter(|_| self.unsynced.is_empty()) {
            sync_folder(&hidden.path).map_err(BatchError::at(&hidden.path))?;
        }
        // One file's new content may come from another, so stopping halfway or removing a draft
        // could lose data.
        uninterrupted(|drafts| {
            let mut outcome = Ok(());
            for (folder, hidden) in &self.waiting {
                let installed = install_all(&hidden.path, folder, &mut wanted);
                if installed.is_err() {
                    drafts.remove(&hidden.path);
                }
                outcome = outcome.and(installed);
            }
            outcome
        })?;
        for folder in self.waiting.keys().filter(|_| self.unsynced.is_empty()) {
            sync_folder(folder).map_err(BatchError::at(folder))?;
        }
        if self.waiting.is_empty() { Ok(()) } else { self.sync_file_systems() }
    }

    fn sync_file_systems(&self) -> Result<(), BatchError> {
        let synced = self.unsynced.values().try_for_each(disk::sync_all_files);
        synced.map_err(BatchError::at(Path::new("the output files")))
    }
}

/// Goes on after a failure, and leaves only the drafts that failed.
fn install_all(
    hidden: &Path,
    folder: &Path,
    wanted: &mut impl FnMut(&Path) -> bool,
) -> Result<(), BatchError> {
    let unlisted = |error| BatchError::at(folder)(naming_the_copy(error, hidden));
    let mut outcome = Ok(());
    for entry in fs::read_dir(hidden).map_err(unlisted)? {
        let entry = entry.map_err(unlisted)?;
        let draft = entry.path();
        let target = folder.join(entry.file_name());
        match if wanted(&target) { install(&draft, &target) } else { Ok(()) } {
            // There is nothing to remove if it was renamed.
            Ok(()) => drop(fs::remove_file(draft)),
            Err(InstallError::Untouched(error) | InstallError::Damaged(error)) => {
                let cause = naming_the_copy(error, &draft);
                outcome = outcome.and(Err(BatchError { path: target, cause }));
            }
        }
    }
    outcome
}

impl BatchError {
    fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self { path: path.into(), cause }
    }
}
