//! Where a grid comes from: what to call a file, standard input or a seed, and opening a file.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use crate::format::apgcode::is_code;
use crate::world::parse_count;

/// The name that stands for standard input or output.
pub const STANDARD_STREAM: &str = "-";

/// Where one grid came from.
#[derive(Clone, Debug)]
pub enum Origin {
    File(Arc<Path>),
    Seed(u64),
}

impl Origin {
    pub fn file(path: &Path) -> Self {
        Self::File(path.into())
    }

    pub fn is_standard_input(&self) -> bool {
        matches!(self, Self::File(path) if **path == *STANDARD_STREAM)
    }

    /// What a report's `source` column calls it.
    pub fn source(&self) -> Cow<'_, str> {
        match self {
            Self::File(path) => path.to_string_lossy(),
            Self::Seed(seed) => seed.to_string().into(),
        }
    }
}

impl Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            _ if self.is_standard_input() => f.write_str("standard input"),
            Self::File(path) => path.display().fmt(f),
            Self::Seed(seed) => write!(f, "seed {seed}"),
        }
    }
}

pub fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    if path == STANDARD_STREAM {
        return Ok(Box::new(io::stdin()));
    }
    ensure!(!path.is_dir(), "this is a folder; name the files in it");
    match File::open(path) {
        Ok(file) => Ok(Box::new(file)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            bail!("no such file; {}", remedy_for_missing(&path.to_string_lossy()))
        }
        Err(error) => Err(error).context("cannot read"),
    }
}

/// What is taken for a file's name is often meant as something else.
fn remedy_for_missing(name: &str) -> &'static str {
    if name == "help" {
        "for help, use --help"
    } else if parse_count(name).is_ok() {
        "for a number of generations, put --gens before it"
    } else if is_code(name.as_bytes()) {
        "to read an apgcode, pipe it in with echo"
    } else {
        "check its name and folder"
    }
}
