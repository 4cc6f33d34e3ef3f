//! Where results go: standard output, a device or pipe, or a file that is replaced whole.

use std::error::Error;
use std::fmt::{self, Display};
use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::guard;
use super::origin::{Origin, STANDARD_STREAM};
use super::reporter::Reporter;
use super::target::{Target, is_compressed};
use crate::format::gzip::Deflater;
use crate::system::file_id::FileId;
use crate::system::files::{Destination, ReplacementBatch};
use crate::world::WriteError;

/// The buffer is as large as a pipe's on Linux.
const BUFFER_BYTES: usize = 64 << 10;

/// The output is buffered, so nothing is sure to arrive before `finish`.
pub struct Output {
    name: String,
    writer: BufWriter<Compressor>,
    has_data: bool,
    may_be_seen: bool,
    replaced_input: Option<FileId>,
}

#[derive(Debug)]
pub enum OutputError {
    /// The reader has seen enough, as `head` does. That ends the run, and is no failure.
    ClosedPipe,
    Failed {
        name: String,
        cause: io::Error,
    },
}

impl Output {
    pub fn stdout() -> Result<Self> {
        Self::new("standard output".into(), Destination::stdout(), None)
    }

    /// Refuses any file that the command reads.
    pub fn create(path: &Path) -> Result<Self> {
        let output = Self::create_or_rewrite(path)?;
        ensure!(
            output.replaced_input.is_none(),
            "{}: this is an input, and the output could not take its place; give the output \
             another name",
            output.name,
        );
        Ok(output)
    }

    /// Makes the folders in which this file is to lie.
    pub fn make_folders_for(path: &Path) -> Result<()> {
        let Some(folder) = path.parent() else { return Ok(()) };
        fs::create_dir_all(folder)
            .with_context(|| format!("{}: cannot make this folder", folder.display()))
    }

    /// This may replace an input, so the caller must see to it that the input loses nothing.
    pub fn create_or_rewrite(path: &Path) -> Result<Self> {
        if path == STANDARD_STREAM {
            return Self::stdout();
        }
        let name = path.display().to_string();
        let is_folder = path.is_dir() || name.ends_with(std::path::is_separator);
        ensure!(!is_folder, "{name}: this is a folder; name a file in it");
        let deflater = is_compressed(path).then(Deflater::new).transpose().context(name.clone())?;
        let replaced_input = guard::input_replaced_by(path)?;
        Ok(Self { replaced_input, ..Self::new(name, Destination::open(path), deflater)? })
    }

    fn new(
        name: String,
        opened: io::Result<Destination>,
        deflater: Option<Deflater>,
    ) -> Result<Self> {
        let destination = match opened {
            Ok(destination) => destination,
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                bail!("{name}: cannot write: no such folder; make it first")
            }
            Err(cause) => bail!(OutputError::Failed { name, cause }),
        };
        if let Some(stream) = destination.stream() {
            guard::check_stream(stream, &name)?;
        }
        let is_file = |stream: &File| stream.metadata().is_ok_and(|found| found.is_file());
        Ok(Self {
            name,
            may_be_seen: destination.stream().is_some_and(|stream| !is_file(stream)),
            writer: BufWriter::with_capacity(BUFFER_BYTES, Compressor { deflater, destination }),
            has_data: false,
            replaced_input: None,
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Refuses to go on if the file that this will replace has since turned out to be read.
    pub fn check_is_not_read(&self) -> Result<()> {
        if self.is_whole_file() {
            guard::input_replaced_by(Path::new(&self.name))?;
        }
        Ok(())
    }

    pub fn replaced_input(&self) -> Option<&FileId> {
        self.replaced_input.as_ref()
    }

    /// Whether this output replaces the file that a grid of this origin came from.
    pub fn replaces(&self, origin: &Origin) -> bool {
        self.replaced_input.is_some() && self.replaced_input == origin.file_id()
    }

    pub fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        self.try_write(|out| Ok(write(out)?))?
    }

    /// For a writer that may refuse its job. The inner error is that refusal, which is no fault of the output.
    pub fn try_write(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> Result<(), WriteError>,
    ) -> Result<Result<()>, OutputError> {
        match write(&mut self.writer) {
            Ok(()) => self.has_data = true,
            Err(WriteError::Refused(reason)) => return Ok(Err(reason)),
            Err(WriteError::Output(cause)) => return Err(OutputError::new(&self.name, cause)),
        }
        Ok(Ok(()))
    }

    /// Keeps binary data off a terminal, which it would garble.
    pub fn check_suits(&self, target: Target) -> Result<()> {
        let is_binary = target.is_binary() || self.writer.get_ref().deflater.is_some();
        ensure!(
            !is_binary || !self.is_terminal(),
            "the result is binary, and {} is a terminal; name a file with -o, or use --to text",
            self.name,
        );
        Ok(())
    }

    fn stream(&self) -> Option<&File> {
        self.writer.get_ref().destination.stream()
    }

    /// Whether this takes a file's place, and is not written through as a device or a pipe is.
    pub fn is_whole_file(&self) -> bool {
        self.stream().is_none()
    }

    pub fn is_terminal(&self) -> bool {
        self.stream().is_some_and(File::is_terminal)
    }

    /// Whether the data may show on a terminal as it is written, if only through a pipe.
    pub fn may_be_seen(&self) -> bool {
        self.may_be_seen
    }

    /// Hands what has been written to whoever is reading along.
    pub fn flush(&mut self) -> Result<(), OutputError> {
        if self.stream().is_none() || self.writer.get_ref().deflater.is_some() {
            return Ok(());
        }
        self.writer.flush().map_err(|cause| OutputError::new(&self.name, cause))
    }

    /// A result that is cut short must not replace a file. Returns the name that it gets instead.
    pub fn spare_old_file(&mut self) -> Option<PathBuf> {
        match &mut self.writer.get_mut().destination {
            Destination::File(replacement) => replacement.spare_old_file("partial"),
            Destination::Stream(_) => None,
        }
    }

    pub fn finish(self) -> Result<()> {
        self.finish_by(Destination::finish)
    }

    /// Like `finish`, but a file that exists is replaced only when the batch is committed.
    pub fn finish_in(self, batch: &mut ReplacementBatch) -> Result<()> {
        self.finish_by(|destination| destination.finish_in(batch))
    }

    fn finish_by(self, put_in_place: impl FnOnce(Destination) -> io::Result<()>) -> Result<()> {
        let compressor = self.writer.into_inner().map_err(|unflushed| unflushed.into_error());
        let finished = compressor.and_then(Compressor::finish).and_then(put_in_place);
        Ok(finished.map_err(|cause| OutputError::new(&self.name, cause))?)
    }

    /// Finishes the output, or abandons it if there were errors. A failed check is not an error.
    pub fn close(self, reporter: &dyn Reporter) -> Result<()> {
        if reporter.has_errors() { self.abandon(reporter) } else { self.finish() }
    }

    /// Ends a run that failed in part. A reader gets the rest, and a file stays as it was.
    pub fn abandon(self, reporter: &dyn Reporter) -> Result<()> {
        if self.stream().is_some() {
            return self.finish();
        } else if self.has_data {
            reporter.note(&format_args!("{}: not written, as an input was bad", self.name));
        }
        Ok(())
    }
}

/// A destination, with gzip in front of it if its name asks for that.
struct Compressor {
    deflater: Option<Deflater>,
    destination: Destination,
}

impl Compressor {
    fn finish(mut self) -> io::Result<Destination> {
        if let Some(deflater) = self.deflater {
            deflater.finish(&mut self.destination)?;
        }
        Ok(self.destination)
    }
}

impl Write for Compressor {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.deflater {
            Some(deflater) => deflater.write(bytes, &mut self.destination),
            None => self.destination.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl OutputError {
    fn new(name: &str, cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Failed { name: name.into(), cause },
        }
    }
}

impl Display for OutputError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::ClosedPipe => f.write_str("cannot write: the pipe is closed"),
            Self::Failed { name, cause } => write!(f, "{name}: cannot write: {cause}"),
        }
    }
}

impl Error for OutputError {}
