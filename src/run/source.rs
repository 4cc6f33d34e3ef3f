//! What a command is given to read: files, patterns by name, or random soups.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use super::guard::{Role, protect};
use super::origin::STANDARD_STREAM;
use super::ranges::Densities;
use super::seeds::Seeds;
use crate::world::{Size, Symmetry};

#[derive(Clone)]
pub enum Source {
    Files(Vec<Arc<Path>>),
    Patterns(Vec<Arc<str>>),
    Soups { size: Size, seeds: Seeds, densities: Densities, symmetry: Symmetry },
}

impl Source {
    /// Keeps its files from being written over. This must come before any output is opened.
    pub fn protect(&self) -> Result<()> {
        match self {
            Self::Files(paths) => paths.iter().try_for_each(|path| protect(path, Role::Input)),
            Self::Patterns(_) | Self::Soups { .. } => Ok(()),
        }
    }

    /// Whether several files or patterns, or a range of seeds or densities, were named.
    pub fn has_several_origins(&self) -> bool {
        match self {
            Self::Files(paths) => paths.len() > 1,
            Self::Patterns(patterns) => patterns.len() > 1,
            Self::Soups { seeds, .. } => {
                matches!(seeds, Seeds::Range { .. }) || self.sweeps_density()
            }
        }
    }

    /// Whether there is known to be more than one grid, before any is read.
    pub fn has_several_items(&self) -> bool {
        match self {
            Self::Soups { seeds, densities, .. } => {
                seeds.all().nth(1).is_some() || densities.all().nth(1).is_some()
            }
            _ => self.has_several_origins(),
        }
    }

    pub fn sweeps_density(&self) -> bool {
        matches!(self, Self::Soups { densities: Densities::Range { .. }, .. })
    }

    pub fn reads_standard_input(&self) -> bool {
        matches!(self, Self::Files(paths) if paths.iter().any(|path| **path == *STANDARD_STREAM))
    }
}
