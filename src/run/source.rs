//! What a command is given to read: files, patterns by name, or random soups.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;

use super::catagolue::{SoupIds, SoupSymmetry};
use super::guard::{Role, file_read_as, protect};
use super::origin::{Origin, STANDARD_STREAM};
use super::ranges::Densities;
use super::seeds::Seeds;
use super::template::as_file_name;
use crate::world::{Size, Symmetry};

#[derive(Clone)]
pub enum Source {
    Files(Vec<Arc<Path>>),
    Patterns(Vec<Arc<str>>),
    Soups { size: Size, seeds: Seeds, densities: Densities, symmetry: Symmetry },
    Catagolue { ids: Vec<SoupIds>, symmetry: SoupSymmetry },
}

impl Source {
    /// Keeps its files from being written over. This must come before any output is opened.
    pub fn protect(&self) -> Result<()> {
        match self {
            Self::Files(paths) => paths.iter().try_for_each(|path| protect(path, Role::Input)),
            Self::Patterns(_) | Self::Soups { .. } | Self::Catagolue { .. } => Ok(()),
        }
    }

    /// Whether several files or patterns, or a range of seeds or ids, were named.
    pub fn has_several_names(&self) -> bool {
        match self {
            Self::Files(paths) => paths.len() > 1,
            Self::Patterns(patterns) => patterns.len() > 1,
            Self::Soups { seeds, .. } => matches!(seeds, Seeds::Range { .. }),
            Self::Catagolue { ids, .. } => ids.len() > 1 || ids.iter().any(SoupIds::is_range),
        }
    }

    /// Whether there is known to be more than one grid, before any is read.
    pub fn has_several_items(&self) -> bool {
        match self {
            Self::Soups { seeds, densities, .. } => {
                seeds.all().nth(1).is_some() || densities.all().nth(1).is_some()
            }
            _ => self.has_several_names(),
        }
    }

    /// Keeps the stems that some input has.
    pub fn stems_among<'a>(&self, stems: impl Iterator<Item = &'a String>) -> Vec<&'a String> {
        let own: BTreeSet<String> = match self {
            Self::Files(paths) => paths.iter().map(|it| Origin::file(it).stem()).collect(),
            Self::Patterns(patterns) => patterns.iter().map(|text| as_file_name(text)).collect(),
            Self::Soups { seeds, .. } => {
                let is_seed =
                    |stem: &&String| stem.parse().is_ok_and(|it| seeds.all().contains(&it));
                return stems.filter(is_seed).collect();
            }
            Self::Catagolue { ids, .. } => {
                return stems.filter(|stem| ids.iter().any(|ids| ids.contains(stem))).collect();
            }
        };
        stems.filter(|stem| own.contains(*stem)).collect()
    }

    pub fn sweeps_density(&self) -> bool {
        matches!(self, Self::Soups { densities: Densities::Range { .. }, .. })
    }

    /// Whether some input is no regular file, and so may keep us waiting.
    pub fn reads_a_pipe(&self) -> bool {
        matches!(self, Self::Files(paths) if paths.iter().any(|path| file_read_as(path).is_none()))
    }

    pub fn reads_standard_input(&self) -> bool {
        matches!(self, Self::Files(paths) if paths.iter().any(|path| **path == *STANDARD_STREAM))
    }
}
