//! Where data goes: standard output, a device or pipe, or a file that is replaced whole.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::input::STANDARD_STREAM;
use super::messages::Messages;
use super::replace::Replacement;

/// What a pipe holds on Linux.
const BUFFER_BYTES: usize = 64 << 10;

/// Endings that promise a format other than a text grid.
const FOREIGN_ENDINGS: [&str; 12] =
    ["rle", "cells", "lif", "life", "mc", "pbm", "png", "gif", "svg", "json", "jsonl", "gz"];

/// Buffered, and named in its errors. Nothing is sure to arrive before `finish`.
pub struct Output {
    name: String,
    writer: BufWriter<Destination>,
    has_data: bool,
}

enum Destination {
    Through(File),
    Replace(Box<Replacement>),
}

impl Output {
    pub fn stdout() -> Result<Self> {
        Self::new("standard output".into(), raw_stdout().map(Destination::Through))
    }

    pub fn create(path: &Path) -> Result<Self> {
        if path == STANDARD_STREAM {
            return Self::stdout();
        }
        let name = path.display().to_string();
        let is_folder = path.is_dir() || name.ends_with(std::path::is_separator);
        ensure!(!is_folder, "{name}: this is a folder; name a file in it");
        Self::new(name, Destination::open(path))
    }

    fn new(name: String, destination: io::Result<Destination>) -> Result<Self> {
        if destination.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::NotFound) {
            bail!("{name}: cannot write: no such folder; make it first");
        }
        let destination = destination.with_context(|| cannot_write(&name))?;
        Ok(Self {
            name,
            writer: BufWriter::with_capacity(BUFFER_BYTES, destination),
            has_data: false,
        })
    }

    pub fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        self.has_data = true;
        write(&mut self.writer).with_context(|| cannot_write(&self.name))
    }

    /// Hands what has been written to whoever is reading along.
    pub fn flush(&mut self) -> Result<()> {
        match self.writer.get_ref() {
            Destination::Through(_) => self.write(|out| out.flush()),
            Destination::Replace(_) => Ok(()),
        }
    }

    pub fn finish(self) -> Result<()> {
        let finished = match self.writer.into_inner() {
            Ok(Destination::Through(_)) => Ok(()),
            Ok(Destination::Replace(replacement)) => replacement.commit(),
            Err(unflushed) => Err(unflushed.into_error()),
        };
        finished.with_context(|| cannot_write(&self.name))
    }

    /// Ends a run that failed in part: a reader gets the rest, and a file stays as it was.
    pub fn abandon(mut self, messages: &Messages) -> Result<()> {
        if self.has_data && matches!(self.writer.get_ref(), Destination::Replace(_)) {
            messages.note(format_args!("{}: not written, as an input was bad", self.name));
        }
        self.flush()
    }
}

fn cannot_write(name: &str) -> String {
    format!("{name}: cannot write")
}

/// Refuses a name under which other programs would misread text.
pub fn check_name_suits_text(path: &Path) -> Result<()> {
    let ending = path.extension().unwrap_or_default();
    ensure!(
        !FOREIGN_ENDINGS.iter().any(|foreign| ending.eq_ignore_ascii_case(foreign)),
        "{}: cannot write .{} files; end the name in .txt for a grid or .csv for statistics",
        path.display(),
        ending.display(),
    );
    Ok(())
}

impl Destination {
    fn open(path: &Path) -> io::Result<Self> {
        let replace = |target| Replacement::new(target).map(Box::new).map(Self::Replace);
        match (fs::metadata(path), end_of_links(path)) {
            (Ok(found), _) if !found.is_file() => {
                OpenOptions::new().write(true).open(path).map(Self::Through)
            }
            // Appending respects a shell's `>>`, and its `>` has emptied the file already.
            (_, None) => OpenOptions::new().append(true).open(path).map(Self::Through),
            (_, Some(target)) => replace(target),
        }
    }
}

/// The name that symbolic links from `path` lead to, whether or not it exists. `None` if they go
/// round in a circle, or stand for a file that is open already, as `/dev/stdout` does.
fn end_of_links(path: &Path) -> Option<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_path_buf();
    for _ in 0..MOST_LINKS {
        if path.starts_with("/dev/fd") || path.starts_with("/proc") {
            return None;
        }
        match fs::read_link(&path) {
            Ok(next) => path = path.parent()?.join(next),
            Err(_) => return Some(path),
        }
    }
    None
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Through(file) => file.write(bytes),
            Self::Replace(replacement) => replacement.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Standard output without the line buffer of `io::Stdout`, which would search and split each write.
fn raw_stdout() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
    handle.map(File::from)
}
