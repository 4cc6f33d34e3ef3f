//! Where data goes: standard output, a device or pipe, or a file that is replaced whole.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::formats::{Target, is_compressed};
use super::messages::{Messages, Status};
use super::origin::STANDARD_STREAM;
use crate::format::gzip::Deflater;
use crate::system::replace::Replacement;

/// What a pipe holds on Linux.
const BUFFER_BYTES: usize = 64 << 10;

/// Buffered, and named in its errors. Nothing is sure to arrive before `finish`.
pub struct Output {
    name: String,
    writer: BufWriter<Destination>,
    has_data: bool,
    may_be_seen: bool,
}

enum Destination {
    Through(File),
    Replace(Box<Replacement>),
    Compress(Box<Deflater>, Box<Self>),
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
        let deflater = is_compressed(path).then(Deflater::new).transpose().context(name.clone())?;
        let destination = Destination::open(path).map(|destination| match deflater {
            Some(deflater) => Destination::Compress(Box::new(deflater), Box::new(destination)),
            None => destination,
        });
        Self::new(name, destination)
    }

    fn new(name: String, destination: io::Result<Destination>) -> Result<Self> {
        if destination.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::NotFound) {
            bail!("{name}: cannot write: no such folder; make it first");
        }
        let destination = destination.with_context(|| cannot_write(&name))?;
        let is_file = |stream: &File| stream.metadata().is_ok_and(|found| found.is_file());
        Ok(Self {
            may_be_seen: destination.stream().is_some_and(|stream| !is_file(stream)),
            name,
            writer: BufWriter::with_capacity(BUFFER_BYTES, destination),
            has_data: false,
        })
    }

    pub fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        self.try_write(|out| Ok(write(out)?))
    }

    /// For a writer that may refuse the job, which is then no fault of the output.
    pub fn try_write(&mut self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        match write(&mut self.writer) {
            Err(error) if is_output_failure(&error) => Err(error.context(cannot_write(&self.name))),
            outcome => outcome.inspect(|()| self.has_data = true),
        }
    }

    /// Keeps binary data off a terminal, which it would garble.
    pub fn check_suits(&self, target: impl Into<Target>) -> Result<()> {
        let destination = self.writer.get_ref();
        let is_binary =
            target.into().is_binary() || matches!(destination, Destination::Compress(..));
        ensure!(
            !is_binary || !self.is_terminal(),
            "the result is binary, and {} is a terminal; name a file with -o, or use --to text",
            self.name,
        );
        Ok(())
    }

    pub fn is_terminal(&self) -> bool {
        self.writer.get_ref().stream().is_some_and(File::is_terminal)
    }

    /// Whether the data may show on a terminal as it is written, if only through a pipe.
    pub fn may_be_seen(&self) -> bool {
        self.may_be_seen
    }

    /// Hands what has been written to whoever is reading along.
    pub fn flush(&mut self) -> Result<()> {
        match self.writer.get_ref() {
            Destination::Through(_) => {
                self.writer.flush().with_context(|| cannot_write(&self.name))
            }
            Destination::Replace(_) | Destination::Compress(..) => Ok(()),
        }
    }

    pub fn finish(self) -> Result<()> {
        let destination = self.writer.into_inner().map_err(|unflushed| unflushed.into_error());
        destination.and_then(Destination::finish).with_context(|| cannot_write(&self.name))
    }

    /// A check that said no is an answer too, so only trouble keeps a file from being written.
    pub fn close(self, messages: &Messages) -> Result<()> {
        match messages.status() {
            Status::Success | Status::Refused => self.finish(),
            Status::Trouble => self.abandon(messages),
        }
    }

    /// Ends a run that failed in part: a reader gets the rest, and a file stays as it was.
    pub fn abandon(self, messages: &Messages) -> Result<()> {
        if self.writer.get_ref().stream().is_some() {
            return self.finish();
        } else if self.has_data {
            messages.note(format_args!("{}: not written, as an input was bad", self.name));
        }
        Ok(())
    }
}

/// Whether an error from writing is the output's own, so that nothing more can be written.
pub fn is_output_failure(error: &anyhow::Error) -> bool {
    error.is::<io::Error>()
}

fn cannot_write(name: &str) -> String {
    format!("{name}: cannot write")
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

    /// Where the bytes go as they are written, unless they wait to replace a file.
    fn stream(&self) -> Option<&File> {
        match self {
            Self::Through(file) => Some(file),
            Self::Replace(_) => None,
            Self::Compress(_, destination) => destination.stream(),
        }
    }

    fn finish(self) -> io::Result<()> {
        match self {
            Self::Through(_) => Ok(()),
            Self::Replace(replacement) => replacement.commit(),
            Self::Compress(deflater, mut destination) => {
                deflater.finish(&mut destination)?;
                destination.finish()
            }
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
            Self::Compress(deflater, destination) => deflater.write(bytes, destination),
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
