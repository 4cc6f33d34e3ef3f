//! What the filter writes for each generation that it shows: the grid, or a row of statistics.

use std::io::{self, Write};

use super::input::{Origin, Provenance, STANDARD_STREAM};
use crate::engine::Simulation;
use crate::format::{Heading, Notation, write_headed_text, write_text};
use crate::view::{StatsTable, printable};
use crate::world::{Rect, View};

pub enum Sink {
    Grids {
        /// In place of each input's own.
        notation: Option<Notation>,
        headings: Headings,
    },
    Stats(StatsTable),
}

/// Which text grids get a `!generation` line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Headings {
    /// Those that came with one, or in a stream.
    AsRead,
    All,
    /// All, each naming its seed or file.
    WithOrigin,
}

impl Sink {
    pub fn write(
        &mut self,
        out: &mut dyn Write,
        simulation: &mut Simulation,
        window: Option<Rect>,
        provenance: &Provenance,
    ) -> io::Result<()> {
        let generation = simulation.generation();
        match self {
            Self::Grids { notation, headings } => {
                let view = view(simulation, window);
                let notation = notation.as_ref().unwrap_or(&provenance.notation);
                match headings.of(provenance) {
                    Some(heading) => write_headed_text(out, view, notation, generation, &heading),
                    None => write_text(out, view, notation),
                }
            }
            Self::Stats(table) => {
                let summary = match window {
                    Some(_) => view(simulation, window).summary(),
                    None => simulation.summary(),
                };
                let source = match provenance.origin {
                    Origin::File(path) => path.to_string_lossy(),
                    Origin::Seed(seed) => seed.to_string().into(),
                };
                table.write_row(out, &source, generation, summary)
            }
        }
    }
}

fn view(simulation: &mut Simulation, window: Option<Rect>) -> View<'_> {
    let pattern = simulation.pattern();
    pattern.cells.view(window.unwrap_or_else(|| pattern.frame()))
}

impl Headings {
    fn of(self, provenance: &Provenance) -> Option<Heading> {
        if self == Self::AsRead && provenance.heading.is_none() && !provenance.in_stream {
            return None;
        }
        let as_read = provenance.heading.as_ref().and_then(|heading| heading.label.clone());
        let label = match (self, provenance.origin) {
            (Self::AsRead | Self::All, _) => as_read,
            (Self::WithOrigin, Origin::File(path)) if path == STANDARD_STREAM => {
                as_read.or(Some(STANDARD_STREAM.into()))
            }
            (Self::WithOrigin, origin) => Some(origin.to_string()),
        };
        Some(Heading { label: label.map(|label| printable(&label).into_owned()) })
    }
}
