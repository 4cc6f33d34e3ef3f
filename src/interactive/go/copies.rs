//! Finds new names for games, and copies a file before it is replaced.

use std::env;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::go::{Format, Record};
use crate::run::is_compressed;

/// Copies a file to a numbered name beside it, and gives that name.
pub fn back_up(path: &Path) -> Result<PathBuf> {
    let copy = fill_numbered(path, |copy| {
        fs::copy(path, copy)?;
        Ok(File::options().write(true).open(copy)?.sync_all()?)
    });
    copy.with_context(|| format!("{}: cannot keep a copy of the old file", path.display()))
}

/// Calls `write` to save a game as a new SGF file in the current folder, or else the temporary one.
pub fn keep_unfinished(mut write: impl FnMut(&Path) -> Result<()>) -> Result<PathBuf> {
    const NAME: &str = "unfinished.sgf";
    fill_numbered(Path::new(NAME), &mut write)
        .or_else(|_| fill_numbered(&env::temp_dir().join(NAME), &mut write))
}

/// Tells where a game was kept, or why it was not.
pub fn whereabouts(kept: &Result<PathBuf>) -> String {
    match kept {
        Ok(path) => format!("the game is kept: life go play {}", path.display()),
        Err(error) => format!("the game could not be kept: {error:#}"),
    }
}

/// Whether writing the game would leave the file's bytes as they are.
pub fn holds(path: &Path, record: &Record, format: Format) -> bool {
    File::open(path).is_ok_and(|file| {
        let mut old = Comparison(BufReader::new(file));
        format.write(&mut old, record).is_ok() && old.0.bytes().next().is_none()
    })
}

/// A writer that fails unless it is given the bytes that it reads.
struct Comparison(BufReader<File>);

impl Write for Comparison {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let old = (&mut self.0).bytes().map_while(Result::ok).take(bytes.len());
        let is_same = old.eq(bytes.iter().copied());
        if is_same { Ok(bytes.len()) } else { Err(io::ErrorKind::InvalidData.into()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Calls `fill` to write a new file named after `path`, and removes the file if that fails.
fn fill_numbered(path: &Path, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let fresh = create_numbered(path)?;
    fill(&fresh).inspect_err(|_| _ = fs::remove_file(&fresh))?;
    Ok(fresh)
}

/// Creates an empty file under the first free name of `game-1.sgf`, `game-2.sgf` and so on.
fn create_numbered(path: &Path) -> io::Result<PathBuf> {
    let compression = path.extension().filter(|_| is_compressed(path));
    let plain = if compression.is_some() { path.with_extension("") } else { path.into() };
    let mut number = 1;
    loop {
        let mut name = plain.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        for ending in plain.extension().into_iter().chain(compression) {
            name.push(".");
            name.push(ending);
        }
        let fresh = path.with_file_name(name);
        match File::create_new(&fresh) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            created => return created.map(|_| fresh),
        }
    }
}
