//! Where a grid comes from: what to call a file, a pattern or a seed, and opening a file.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use super::guard::{file_read_as, was_missing};
pub use super::standard_stream::STANDARD_STREAM;
use super::target::is_compressed;
use super::template::as_file_name;
use crate::format::apgcode::is_code;
use crate::format::library;
use crate::system::file_id::FileId;
use crate::world::{excerpt, parse_count};

/// Where one grid came from.
#[derive(Clone, Debug)]
pub enum Origin {
    File(Arc<Path>),
    /// A name, an apgcode or RLE, as it was typed.
    Pattern(Arc<str>),
    Seed(u64),
    /// The id of one of Catagolue's soups.
    Soup(Arc<str>),
    Swept(Arc<Swept>),
}

/// One of the grids that a sweep makes of another origin.
#[derive(Debug)]
pub struct Swept {
    base: Origin,
    /// These words say which grid it is.
    which: String,
}

impl Origin {
    pub fn file(path: &Path) -> Self {
        Self::File(path.into())
    }

    pub fn is_standard_input(&self) -> bool {
        matches!(self, Self::File(path) if **path == *STANDARD_STREAM)
    }

    /// The regular file that it is, if it is one.
    pub fn file_id(&self) -> Option<FileId> {
        match self {
            Self::File(path) => file_read_as(path),
            Self::Swept(swept) => swept.base.file_id(),
            Self::Pattern(_) | Self::Seed(_) | Self::Soup(_) => None,
        }
    }

    pub fn swept(self, which: String) -> Self {
        Self::Swept(Arc::new(Swept { base: self, which }))
    }

    pub fn unswept(&self) -> &Self {
        if let Self::Swept(swept) = self { swept.base.unswept() } else { self }
    }

    /// What `{name}` stands for in the name of a file.
    pub fn stem(&self) -> String {
        as_file_name(&match self {
            _ if self.is_standard_input() => "stdin".into(),
            Self::File(path) => {
                let stem = Path::new(path.file_stem().unwrap_or_default());
                if is_compressed(path) {
                    stem.file_stem().unwrap_or_default()
                } else {
                    stem.as_os_str()
                }
                .to_string_lossy()
            }
            Self::Swept(swept) => swept.base.stem().into(),
            Self::Pattern(_) | Self::Seed(_) | Self::Soup(_) => self.source(),
        })
    }

    /// What a report's `source` column calls it.
    pub fn source(&self) -> Cow<'_, str> {
        match self {
            Self::File(path) => path.to_string_lossy(),
            Self::Pattern(text) | Self::Soup(text) => Cow::Borrowed(text),
            Self::Seed(seed) => seed.to_string().into(),
            Self::Swept(swept) => swept.base.source(),
        }
    }
}

impl Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            _ if self.is_standard_input() => f.write_str("standard input"),
            Self::File(path) => path.display().fmt(f),
            Self::Pattern(text) => excerpt(text).fmt(f),
            Self::Seed(seed) => write!(f, "seed {seed}"),
            Self::Soup(id) => write!(f, "soup {id}"),
            Self::Swept(swept) => write!(f, "{}, {}", swept.base, swept.which),
        }
    }
}

pub fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    if path == STANDARD_STREAM {
        return Ok(Box::new(io::stdin()));
    }
    ensure!(!path.is_dir(), "this is a folder; name the files in it");
    // A file that this run has made meanwhile is not the input that was named.
    let opened =
        if was_missing(path) { Err(io::ErrorKind::NotFound.into()) } else { File::open(path) };
    match opened {
        Ok(file) => Ok(Box::new(file)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            bail!("no such file; {}", remedy_for_missing(&path.to_string_lossy()))
        }
        Err(error) => Err(error).context("cannot read"),
    }
}

/// Suggests a fix for a missing file, since the argument was often not meant as a file's name.
fn remedy_for_missing(name: &str) -> String {
    if name == "help" {
        "for help, use --help".into()
    } else if parse_count(name).is_ok() {
        "for a number of generations, put --gens before it".into()
    } else if is_code(name.as_bytes()) || library::find(name).is_some() {
        let quote = if name.contains(' ') { "'" } else { "" };
        format!("for the pattern, use -p {quote}{name}{quote}")
    } else {
        "check its name and folder".into()
    }
}
