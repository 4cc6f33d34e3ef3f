//! What the arguments name to be read: files, or a soup for each seed.

use std::iter;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use rand::{TryRng, rngs::SysRng};

use crate::cli::options::InputArgs;
use crate::cli::origin::{STANDARD_STREAM, open};
use crate::cli::usage::CommandName;
use crate::cli::values::Seeds;
use crate::format::{Document, ReadOptions, Reader};
use crate::world::Size;

pub enum Source {
    Files(Vec<PathBuf>),
    Soups { size: Size, seeds: Seeds },
}

impl Source {
    pub fn new(args: &InputArgs) -> Result<Self> {
        if let Some(path) = args.files.iter().find(|path| is_misplaced_command(path)) {
            let name = path.display();
            bail!("a command's name comes first, as in: life {name} [OPTIONS]");
        }
        let Some(size) = args.random else {
            ensure!(args.seed.is_none(), "--seed chooses a random grid; add --random WxH");
            ensure!(args.density.is_none(), "--density shapes a random grid; add --random WxH");
            return Ok(Self::Files(match args.files.as_slice() {
                [] => vec![STANDARD_STREAM.into()],
                files => files.to_vec(),
            }));
        };
        if let Some(path) = args.files.first() {
            let name = path.display();
            bail!(
                "--random takes the place of input, so it cannot go with '{name}'; give only one"
            );
        }
        let seeds = args.seed.map_or_else(|| fresh_seed().map(Seeds::One), Ok)?;
        Ok(Self::Soups { size, seeds })
    }
}

pub fn fresh_seed() -> Result<u64> {
    (SysRng.try_next_u64())
        .map_err(|error| anyhow!("cannot draw a fresh seed: {error}; give one with --seed"))
}

fn is_misplaced_command(path: &Path) -> bool {
    CommandName::of(path.as_os_str()).is_some() && !path.exists()
}

/// What a file holds, read as it is asked for.
pub fn documents(
    path: &Path,
    options: ReadOptions,
) -> Box<dyn Iterator<Item = Result<Document>> + Send> {
    match open(path) {
        Ok(file) => Box::new(Reader::new(file, options)),
        Err(error) => Box::new(iter::once(Err(error))),
    }
}
