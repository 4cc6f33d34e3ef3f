//! Keeps a game safe on disk: after every move, when asked to, and when an engine fails.
//!
//! A file is copied before it is replaced, unless it is known to hold only this game.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Error, Result, anyhow, ensure};

use super::copies::{back_up, holds, keep_unfinished, whereabouts};
use super::unsaved::Unsaved;
use crate::go::{Format, Record};
use crate::run::{Output, Target, ending};
use crate::system::file_id::FileId;
use crate::system::memory;

/// This covers the buffers of an output, even a compressed one.
const OUTPUT_BYTES: usize = 1 << 20;

pub struct Saver<'a> {
    /// The file that is rewritten after every move.
    board: Option<&'a Path>,
    /// The last attempt to write that file failed.
    pub(super) is_behind: bool,
    /// Memory that is freed only while saving, so that a game that fills the budget can still be saved.
    set_aside: Vec<u8>,
    /// The files that hold this game and nothing else.
    own_files: Vec<OwnFile>,
    /// This is `Some` only when a person is playing at a terminal.
    unsaved: Option<Unsaved>,
    note: &'a dyn Fn(String),
}

struct OwnFile {
    version: Version,
    /// Whether it has every move, which a diagram or a picture in its place would lose.
    is_record: bool,
}

/// A file as it was at one time, so that a change by another program is noticed.
#[derive(PartialEq)]
struct Version {
    file: FileId,
    length: u64,
    modified: Option<SystemTime>,
}

impl Version {
    fn of(path: &Path) -> Option<Self> {
        let found = path.metadata().ok()?;
        Some(Self {
            file: FileId::of_path(path)?,
            length: found.len(),
            modified: found.modified().ok(),
        })
    }
}

impl<'a> Saver<'a> {
    /// Writes the game to `board` at once, so that a bad name is refused before any move is made.
    /// `loaded_whole` is a file of which `record` has everything.
    pub fn new(
        board: Option<&'a Path>,
        record: &Record,
        loaded_whole: Option<&Path>,
        unsaved: Option<Unsaved>,
        note: &'a dyn Fn(String),
    ) -> Result<Self> {
        let loaded = loaded_whole.and_then(Version::of);
        let own_files = Vec::from_iter(loaded.map(|version| OwnFile { version, is_record: true }));
        let mut saver =
            Self { board, is_behind: false, set_aside: Vec::new(), own_files, unsaved, note };
        let bytes = OUTPUT_BYTES + record.bytes_to_write();
        memory::reserve(&mut saver.set_aside, bytes as u128, "saving the game")?;
        saver.update(record)?;
        Ok(saver)
    }

    /// Takes note of a change in the game, and rewrites the board.
    pub(super) fn update(&mut self, record: &Record) -> Result<()> {
        let noted = self.unsaved.as_ref().map_or(Ok(()), |unsaved| unsaved.update(record));
        let saved = self.board.map_or(Ok(()), |board| self.save(board, record));
        self.is_behind = saved.is_err();
        saved.and(noted)
    }

    pub(super) fn save(&mut self, path: &Path, record: &Record) -> Result<()> {
        self.with_room(|saver| saver.replace(path, record))
    }

    /// Writes a game of a match. It is over, so its page need not look for more moves.
    pub(super) fn write_finished(&mut self, path: &Path, record: &Record) -> Result<()> {
        let format = format_of_name(path, false)?;
        self.with_room(|_| write(Output::create(path)?, record, format))
    }

    fn with_room(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let bytes = std::mem::take(&mut self.set_aside).capacity();
        let done = work(self);
        self.set_aside = Vec::with_capacity(bytes);
        done
    }

    fn replace(&mut self, path: &Path, record: &Record) -> Result<()> {
        let format = format_of_name(path, true)?;
        let output = Output::create_or_rewrite(path)?;
        if !output.is_whole_file() {
            return write(output, record, format);
        }
        let is_record = is_record(format);
        let old = Version::of(path).filter(|old| old.length > 0);
        let own = self.own_files.iter().find(|own| Some(&own.version) == old.as_ref());
        let is_superseded = own.is_some_and(|own| is_record || !own.is_record);
        if old.is_some() && !is_superseded && !holds(path, record, format) {
            let copy = back_up(path)?;
            (self.note)(format!("{}: the old file is kept in {}", path.display(), copy.display()));
            // If the write fails, the next attempt needs no second copy.
            self.remember(path, old.as_ref(), false);
        }
        write(output, record, format)?;
        self.remember(path, old.as_ref(), is_record);
        if is_record && let Some(unsaved) = &self.unsaved {
            unsaved.mark_saved();
        }
        Ok(())
    }

    /// Notes that the file at `path` may be replaced, and forgets its `old` version.
    fn remember(&mut self, path: &Path, old: Option<&Version>, is_record: bool) {
        self.own_files.retain(|own| Some(&own.version) != old);
        self.own_files.extend(Version::of(path).map(|version| OwnFile { version, is_record }));
    }

    /// Keeps a person's game if it is unsaved. Says whether nothing is lost.
    pub(super) fn leave(&self) -> bool {
        self.unsaved.as_ref().is_none_or(Unsaved::keep)
    }

    /// Saves a game that cannot go on, unless it is saved already, and adds where to the error.
    pub(super) fn rescue(&mut self, record: &Record, error: Error) -> Error {
        let has_record = |board: &&Path| format_of_name(board, true).is_ok_and(is_record);
        let kept = match self.board.filter(has_record) {
            Some(board) if !self.is_behind => Ok(PathBuf::from(board)),
            _ => keep_unfinished(|path| self.save(path, record)),
        };
        anyhow!("{error:#}; {}", whereabouts(&kept))
    }
}

/// Whether the whole game can be read back from a file in this format.
fn is_record(format: Format) -> bool {
    matches!(format, Format::Sgf | Format::Html { .. })
}

/// The format that a file's name stands for. One that is not written for Go is an error.
pub fn format_of_name(path: &Path, is_live: bool) -> Result<Format> {
    let ending = ending(path);
    let format = Format::for_file(path, &ending, is_live)?;
    ensure!(
        format != Format::Diagram || matches!(Target::of_name(path), Ok(None | Some(Target::TEXT))),
        "{}: cannot write .{ending} files; end the name in .txt, .sgf, .svg or .html",
        path.display(),
    );
    Ok(format)
}

fn write(mut output: Output, record: &Record, format: Format) -> Result<()> {
    output.try_write(|out| format.write(out, record))??;
    output.finish()
}
