//! How far the filter runs a pattern, and which generations it shows on the way.

use std::num::NonZeroU64;

use anyhow::{Result, anyhow};

use super::origin::Origin;
use super::progress::Progress;
use crate::analysis::Analyst;
use crate::engine::Settings;
use crate::world::{Pattern, Rect};

const USUAL_CAP: u64 = 1_000_000;

/// How far each grid is run, and what is shown of it.
#[derive(Clone, Copy)]
pub struct Course {
    pub length: Length,
    pub every: Option<NonZeroU64>,
    pub window: Option<Rect>,
}

impl Course {
    /// The steps from each generation that is shown to the next, beginning at the input.
    pub fn strides(self, end: End) -> impl Iterator<Item = u64> {
        let mut left = end.generations;
        let first = (self.every.is_some() || left == 0).then_some(0);
        first.into_iter().chain(std::iter::from_fn(move || {
            let stride = self.every.map_or(left, |every| every.get().min(left));
            left -= stride;
            (stride > 0).then_some(stride)
        }))
    }
}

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

    /// As `end`, with any search shown as under way.
    pub fn end_in_view(
        &mut self,
        pattern: &Pattern,
        progress: &mut Progress,
        grids_done: u64,
    ) -> Result<End> {
        match self.length {
            Length::Exactly(_) => self.end(pattern),
            Length::UntilStable { .. } => progress.during_search(grids_done, || self.end(pattern)),
        }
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
