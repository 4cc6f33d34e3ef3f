//! What a command is given to read: files, or a random soup for each seed.

use std::path::Path;
use std::sync::Arc;

use super::origin::STANDARD_STREAM;
use super::seeds::Seeds;
use crate::world::Size;

#[derive(Clone)]
pub enum Source {
    Files(Vec<Arc<Path>>),
    Soups { size: Size, seeds: Seeds },
}

impl Source {
    /// Whether several files or a range of seeds were named.
    pub fn has_several_origins(&self) -> bool {
        match self {
            Self::Files(paths) => paths.len() > 1,
            Self::Soups { seeds, .. } => matches!(seeds, Seeds::Range { .. }),
        }
    }

    /// Whether there is known to be more than one grid, before any is read.
    pub fn has_several_items(&self) -> bool {
        match self {
            Self::Files(paths) => paths.len() > 1,
            Self::Soups { seeds, .. } => seeds.all().nth(1).is_some(),
        }
    }

    pub fn reads_standard_input(&self) -> bool {
        matches!(self, Self::Files(paths) if paths.iter().any(|path| **path == *STANDARD_STREAM))
    }
}
