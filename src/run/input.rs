//! Turns a source into items: each grid is read or drawn, and placed in its space.

use std::iter;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::origin::{Origin, open};
use super::reporter::{Audience, Reporter, check_not_strict};
use super::source::Source;
use super::target::ending;
use crate::engine::{Settings, Simulation};
use crate::format::{
    Credits, Document, Doubt, Format, Heading, Notation, ReadOptions, Reader, Style,
};
use crate::world::{
    Cells, Density, Pattern, Placement, Point, Rect, Rule, Size, Space, SpaceKind, Surroundings,
    Topology, soup,
};

const NO_ROOM_HINT: &str = "the live cells touch every edge, so the pattern has no room to move; \
    give it some with --size WxH or --infinite, or keep the edges with --bounded";

const FIRST_PATTERN_NOTE: &str =
    "more patterns follow the first '!', and the output holds one, so only the first was taken";

/// The checked plan of what to read and where to put it.
#[derive(Clone)]
pub struct Input {
    pub source: Source,
    pub options: ReadOptions,
    pub density: Density,
    /// Whatever would get a note is an error.
    pub is_strict: bool,
    /// This is run in place of the input's own rule.
    pub rule: Option<Rule>,
    pub placement: Placement,
    pub purpose: Purpose,
    /// The output holds one result, so of an RLE file with several patterns only the first is taken.
    pub takes_first_pattern: bool,
    pub settings: Settings,
}

/// Whether the grids will be run, which takes more memory than writing them back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Convert,
    Run,
}

/// A grid that is placed and ready to run.
pub struct Item {
    pub pattern: Pattern,
    pub provenance: Provenance,
}

/// What is known of a grid besides its cells.
pub struct Provenance {
    pub origin: Origin,
    /// How it was written, but with any characters that were asked for.
    pub style: Style,
    /// Its input named a finite grid.
    pub declares_grid: bool,
    pub heading: Option<Heading>,
    /// Its input holds other grids too.
    pub in_stream: bool,
}

/// One attempt to read a grid. It may be made on another thread, so its messages wait here.
pub struct Entry {
    pub item: Result<Item>,
    notes: Vec<String>,
    doubt: Option<(Origin, Doubt)>,
    no_room_hint: Option<Audience>,
}

pub type Entries = Box<dyn Iterator<Item = Entry> + Send>;

impl Input {
    /// Every grid in order, each made only when it is asked for. An error names its origin.
    pub fn entries(&self) -> Entries {
        let input = Arc::new(self.clone());
        match self.source.clone() {
            Source::Soups { size, seeds } => Box::new(seeds.all().map(move |seed| {
                let item = input.soup_item(size, seed).with_context(|| Origin::Seed(seed));
                Entry { item, notes: Vec::new(), doubt: None, no_room_hint: None }
            })),
            Source::Files(paths) => Box::new(paths.into_iter().flat_map(move |path| {
                let input = Arc::clone(&input);
                let mut is_done = false;
                documents(&path, input.options).map_while(move |mut document| {
                        if std::mem::take(&mut is_done) {
                            return None;
                        } else if let Ok(
                            first @ Document { format: Format::Rle, in_stream: true, .. },
                        ) = &mut document
                            && input.takes_first_pattern
                        {
                            first.notes.push(FIRST_PATTERN_NOTE.into());
                            (first.in_stream, is_done) = (false, true);
                        }
                        Some(input.entry(&path, document))
                    })
            })),
        }
    }

    /// The same plan for another file.
    pub fn of_file(&self, path: &Path) -> Self {
        Self { source: Source::Files(vec![path.into()]), ..self.clone() }
    }

    /// A notation with the symbols that were asked for.
    pub fn notation(&self, own: Notation) -> Result<Notation> {
        own.with_symbols(self.options.alive, self.options.dead)
    }

    fn soup_item(&self, size: Size, seed: u64) -> Result<Item> {
        let grid = soup(size, seed, self.density)?;
        let frame = Some(grid.view().window());
        let surroundings = Surroundings { declared: None, frame, is_grid: true };
        let notation = self.notation(Notation::default())?;
        Ok(Item {
            pattern: self.placed(Cells::from(grid), surroundings, None)?,
            provenance: Provenance {
                origin: Origin::Seed(seed),
                style: Style { format: Format::Text, notation, credits: Credits::default() },
                declares_grid: false,
                heading: None,
                in_stream: false,
            },
        })
    }

    fn entry(&self, path: &Arc<Path>, document: Result<Document>) -> Entry {
        let origin = Origin::File(Arc::clone(path));
        let (mut notes, mut no_room_hint) = (Vec::new(), None);
        let doubt =
            document.as_ref().ok().and_then(|document| Some((origin.clone(), document.doubt?)));
        let item = document.and_then(|document| {
            for note in &document.notes {
                check_not_strict(self.is_strict, note)?;
                notes.push(format!("{origin}: {note}"));
            }
            no_room_hint = self.audience_of_no_room_hint(&document, path);
            self.document_item(document, origin.clone())
        });
        Entry { item: item.context(origin), notes, doubt, no_room_hint }
    }

    fn document_item(&self, document: Document, origin: Origin) -> Result<Item> {
        let Document { mut format, space: declared, mut frame, heading, in_stream, .. } = document;
        if let (Format::Coordinates, Some(size)) = (format, self.placement.size) {
            (format, frame) = (Format::Text, Some(Rect::new(Point::ORIGIN, size)));
        }
        let surroundings = Surroundings { declared, frame, is_grid: format.is_grid() };
        let pattern = self.placed(document.cells, surroundings, document.rule)?;
        let notation = self.notation(document.notation)?;
        let style = Style { format, notation, credits: document.credits };
        let declares_grid = matches!(declared, Some(Space::Finite(..)));
        Ok(Item {
            pattern: Pattern { generation: document.generation, ..pattern },
            provenance: Provenance { origin, style, declares_grid, heading, in_stream },
        })
    }

    /// Generation 0 of these cells, under the rule that was asked for or else the input's.
    fn placed(&self, cells: Cells, input: Surroundings, rule: Option<Rule>) -> Result<Pattern> {
        let (cells, space) = self.placement.place(cells, input)?;
        let rule = self.rule.or(rule).unwrap_or(Rule::LIFE);
        match space {
            _ if self.purpose == Purpose::Convert => {}
            Space::Finite(size, topology) => {
                Simulation::check_grid(size, topology, rule, self.settings)?
            }
            Space::Plane => rule.check_suits_the_plane()?,
        }
        Ok(Pattern { cells, space, rule, generation: 0 })
    }

    /// Collections publish a pattern cut to its live cells' box, and dead edges then wreck it.
    fn audience_of_no_room_hint(&self, document: &Document, path: &Path) -> Option<Audience> {
        let Placement { kind, size, .. } = self.placement;
        let has_chosen =
            size.is_some() || !matches!(kind, None | Some(SpaceKind::Finite(Topology::Torus)));
        if self.purpose == Purpose::Convert || document.format != Format::Text || has_chosen {
            return None;
        }
        let size = document.frame?.size;
        let looks_published = document.opens_with_comment || ending(path) == "cells";
        let audience = if looks_published && kind.is_none() {
            Audience::Anyone
        } else if size.width.max(size.height) < 10 {
            Audience::Terminal
        } else {
            return None;
        };
        (document.cells.summary().live_box?.size == size).then_some(audience)
    }
}

impl Entry {
    pub fn has_messages(&self) -> bool {
        !self.notes.is_empty() || self.doubt.is_some() || self.no_room_hint.is_some()
    }

    /// Tells the user how the grid was read, and hands it over.
    pub fn report(self, reporter: &dyn Reporter) -> Result<Item> {
        self.notes.iter().for_each(|note| reporter.note(note));
        if let Some((origin, doubt)) = self.doubt {
            reporter.warn(&origin, warning(doubt));
        }
        if let Some(audience) = self.no_room_hint {
            reporter.hint(audience, NO_ROOM_HINT);
        }
        self.item
    }

    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> u64 {
        let of_item = |item: &Item| {
            item.pattern.cells.bytes() as u64 + item.provenance.style.credits.bytes() as u64
        };
        size_of::<Self>() as u64 + self.item.as_ref().map_or(0, of_item)
    }
}

fn warning(doubt: Doubt) -> &'static str {
    match doubt {
        Doubt::Coordinates => {
            "this was read as a grid of bits; if it lists the live cells, use --from coordinates, and if not, --from text"
        }
        Doubt::WideCells => {
            "each character was read as a cell; if the cells are two wide, use --alive '██' --dead '  '"
        }
        Doubt::EmptyFirstLine => {
            "the empty first line was skipped; if it is a row of dead cells, use --blank-lines rows"
        }
    }
}

pub type Documents = Box<dyn Iterator<Item = Result<Document>> + Send>;

/// What a file holds, read as it is asked for.
pub fn documents(path: &Path, options: ReadOptions) -> Documents {
    match open(path) {
        Ok(file) => Box::new(Reader::new(file, options)),
        Err(error) => Box::new(iter::once(Err(error))),
    }
}
