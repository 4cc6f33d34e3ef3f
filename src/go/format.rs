//! The formats in which a game can be written.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, bail};

use super::record::{write_diagram, write_rows};
use super::{MoveRange, Record, picture};
use crate::view::printable;
use crate::world::WriteError;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Diagram,
    Rows,
    Sgf,
    /// SGF has no escape for control characters, so a terminal is shown it with ours.
    SgfForTerminal,
    Svg(Option<MoveRange>),
    /// A live page keeps loading its file again.
    Html {
        is_live: bool,
    },
}

impl Format {
    /// The format that a file's `ending` asks for. `is_live` says that the game is still being played.
    pub fn for_file(path: &Path, ending: &str, is_live: bool) -> Result<Self> {
        match ending {
            "sgf" => Ok(Self::Sgf),
            "svg" => Ok(Self::Svg(None)),
            "html" | "htm" => Ok(Self::Html { is_live }),
            "png" | "gif" | "jpg" | "pdf" | "json" => bail!(
                "{}: cannot write .{ending} files; end the name in .txt, .sgf, .svg or .html",
                path.display(),
            ),
            _ => Ok(Self::Diagram),
        }
    }

    pub fn is_picture(self) -> bool {
        matches!(self, Self::Svg(_) | Self::Html { .. })
    }

    pub fn for_terminal(self) -> Self {
        if self == Self::Sgf { Self::SgfForTerminal } else { self }
    }

    /// Like `write`, but a board is set apart from the one before it, and headed by any `label`.
    pub fn write_among_others(
        self,
        out: &mut dyn Write,
        record: &Record,
        label: Option<&str>,
        follows_another: bool,
    ) -> Result<(), WriteError> {
        if let Self::Diagram | Self::Rows = self {
            out.write_all(if follows_another { b"\n" } else { b"" })?;
            label.map_or(Ok(()), |label| writeln!(out, "# {label}"))?;
        }
        self.write(out, record)
    }

    pub fn write(self, out: &mut dyn Write, record: &Record) -> Result<(), WriteError> {
        match self {
            Self::Diagram => write_diagram(out, record)?,
            Self::Rows => write_rows(out, record.game().board())?,
            Self::Sgf => record.write_sgf(out)?,
            Self::SgfForTerminal => record.write_sgf(&mut Printable(out))?,
            Self::Svg(None) => picture::write_svg(out, record)?,
            Self::Svg(Some(numbers)) => picture::write_numbered(out, record, numbers)?,
            Self::Html { is_live } => picture::write_page(out, record, is_live)?,
        }
        Ok(())
    }
}

/// Escapes every control character but the line feed. Each write must hold whole characters.
struct Printable<'a>(&'a mut dyn Write);

impl Write for Printable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for (number, line) in String::from_utf8_lossy(bytes).split('\n').enumerate() {
            write!(self.0, "{}{}", if number > 0 { "\n" } else { "" }, printable(line))?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
