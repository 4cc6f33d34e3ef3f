//! Keeps a game safe on disk: after every move, when asked to, and when an engine fails.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{env, io};

use anyhow::{Context, Error, Result, anyhow, ensure};

use crate::go::{Format, Record};
use crate::run::{Output, Target, ending, is_compressed};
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
}

impl<'a> Saver<'a> {
    /// Writes the game to `board` at once, so that a bad name is refused before any move is made.
    pub fn new(board: Option<&'a Path>, record: &Record) -> Result<Self> {
        let mut saver = Self { board, is_behind: false, set_aside: Vec::new() };
        let bytes = OUTPUT_BYTES + record.bytes_to_write();
        memory::reserve(&mut saver.set_aside, bytes as u128, "saving the game")?;
        saver.update_board(record)?;
        Ok(saver)
    }

    pub(super) fn update_board(&mut self, record: &Record) -> Result<()> {
        let saved = self.board.map_or(Ok(()), |board| self.save(board, record));
        self.is_behind = saved.is_err();
        saved
    }

    pub(super) fn save(&mut self, path: &Path, record: &Record) -> Result<()> {
        self.write(path, record, true)
    }

    /// Saves a game that is over, whose page need not look for more moves.
    pub(super) fn keep(&mut self, path: &Path, record: &Record) -> Result<()> {
        self.write(path, record, false)
    }

    fn write(&mut self, path: &Path, record: &Record, is_live: bool) -> Result<()> {
        let bytes = std::mem::take(&mut self.set_aside).capacity();
        let saved = write(path, record, is_live);
        self.set_aside = Vec::with_capacity(bytes);
        saved
    }

    /// Saves a game that cannot go on, unless it is saved already, and adds where to the error.
    pub(super) fn rescue(&mut self, record: &Record, error: Error) -> Error {
        let up_to_date = self.board.filter(|board| ending(board) == "sgf" && !self.is_behind);
        let mut save_in = |folder: PathBuf| {
            let path = create_numbered(&folder.join("unfinished.sgf"))?;
            self.save(&path, record).map(|()| path)
        };
        let kept = match up_to_date {
            Some(board) => Ok(board.into()),
            None => save_in(PathBuf::new()).or_else(|_| save_in(env::temp_dir())),
        };
        match kept {
            Ok(path) => anyhow!("{error:#}; the game is kept: life go play {}", path.display()),
            Err(unsaved) => anyhow!("{error:#}; the game could not be kept: {unsaved:#}"),
        }
    }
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

fn write(path: &Path, record: &Record, is_live: bool) -> Result<()> {
    let format = format_of_name(path, is_live)?;
    let mut output = match format.is_picture() {
        true => Output::create(path)?,
        false => Output::create_or_rewrite(path)?,
    };
    output.try_write(|out| format.write(out, record))??;
    output.finish()
}

/// Copies an SGF file that is about to be overwritten, as it may be the only record of a game, and
/// gives the copy's name. No copy is needed if it is the file that was `loaded_whole`.
pub fn back_up(board: &Path, loaded_whole: Option<&Path>) -> Result<Option<PathBuf>> {
    let is_board = |file| fs::canonicalize(file).ok() == fs::canonicalize(board).ok();
    let has_content = board.metadata().is_ok_and(|old| old.is_file() && old.len() > 0);
    if ending(board) != "sgf" || !has_content || loaded_whole.is_some_and(is_board) {
        return Ok(None);
    }
    (create_numbered(board).and_then(|copy| fs::copy(board, &copy).map(|_| Some(copy))))
        .with_context(|| format!("{}: cannot keep a copy of the old record", board.display()))
}

/// Creates an empty file under the first free name of `game-1.sgf`, `game-2.sgf` and so on.
fn create_numbered(path: &Path) -> io::Result<PathBuf> {
    let (plain, gz) =
        if is_compressed(path) { (path.with_extension(""), ".gz") } else { (path.into(), "") };
    let mut number = 1;
    loop {
        let mut name = plain.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}.sgf{gz}"));
        let fresh = path.with_file_name(name);
        match File::create_new(&fresh) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            created => return created.map(|_| fresh),
        }
    }
}
