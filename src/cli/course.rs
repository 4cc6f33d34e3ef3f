//! How far the filter runs a pattern: as `--gens` says, or until it is stable.

use anyhow::{Result, anyhow};

use super::input::Origin;
use crate::analysis::Analyst;
use crate::engine::Settings;
use crate::world::Pattern;

const USUAL_CAP: u64 = 1_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Length {
    Exactly(u64),
    UntilStable { cap: u64 },
}

/// Where one pattern's run ends.
#[derive(Clone, Copy)]
pub struct End {
    pub generations: u64,
    /// It was to be stable by then, and that is not proved.
    pub is_cut_short: bool,
}

impl Length {
    pub fn new(gens: Option<u64>, until_stable: bool) -> Self {
        match until_stable {
            true => Self::UntilStable { cap: gens.unwrap_or(USUAL_CAP) },
            false => Self::Exactly(gens.unwrap_or(0)),
        }
    }
}

/// Finds where each run ends.
pub struct Gauge {
    length: Length,
    settings: Settings,
    /// Made when first needed, and kept for the objects that it has met.
    analyst: Option<Analyst>,
}

impl Gauge {
    pub fn new(length: Length, settings: Settings) -> Self {
        Self { length, settings, analyst: None }
    }

    pub fn end(&mut self, pattern: &Pattern) -> Result<End> {
        let cap = match self.length {
            Length::Exactly(generations) => return Ok(End { generations, is_cut_short: false }),
            Length::UntilStable { cap } => cap,
        };
        let analyst = self.analyst.get_or_insert_with(|| Analyst::new(self.settings));
        let lifespan = analyst.fate(pattern, cap)?.lifespan;
        Ok(End { generations: lifespan.unwrap_or(cap), is_cut_short: lifespan.is_none() })
    }
}

impl End {
    /// What to say if it is cut short.
    pub fn shortfall(self, origin: Origin) -> anyhow::Error {
        anyhow!(
            "{origin}: not proved stable within {} generations; raise --gens, or ask life info \
             whether it grows for ever",
            self.generations,
        )
    }
}
