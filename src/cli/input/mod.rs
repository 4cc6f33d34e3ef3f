//! The grids that a command is given, each read or drawn, and placed in its space.

mod remarks;
mod source;

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result};

pub use self::remarks::Remarks;
use self::remarks::audience_of_no_room_hint;
pub use self::source::fresh_seed;
use self::source::{Source, documents};
use super::formats::is_grid;
use super::messages::{Messages, check_not_strict};
use super::options::{InputArgs, SpaceArgs};
use super::origin::{Origin, STANDARD_STREAM};
use super::space::{Placement, Surroundings};
use super::values::Seeds;
use crate::engine::{Settings, Simulation};
use crate::format::{Credits, Document, Format, Heading, Notation, ReadOptions, Style};
use crate::system::memory;
use crate::world::{Cells, Density, Grid, Pattern, Rule, Size, Space, soup};

/// Whether the grids will be run, which takes more memory than writing them back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Convert,
    Run,
}

/// What is known of a grid besides its cells.
pub struct Provenance<'a> {
    pub origin: Origin<'a>,
    /// The input's own, with the characters that were asked for.
    pub style: Style,
    /// Its input named a finite grid.
    pub declares_grid: bool,
    pub heading: Option<Heading>,
    /// Its input holds other grids too.
    pub in_stream: bool,
}

/// A grid, placed and ready to run.
pub struct Item<'a> {
    pub pattern: Pattern,
    pub provenance: Provenance<'a>,
}

type Items<'a> = Box<dyn Iterator<Item = Result<Item<'a>>> + 'a>;

/// What the files hold, each document with the number of its file.
pub type Documents = Box<dyn Iterator<Item = (usize, Result<Document>)> + Send>;

/// What items are made from.
pub enum Supply {
    Documents(Documents),
    Soups(Size, RangeInclusive<u64>),
}

/// The checked plan of what to read and where to put it.
pub struct Input<'m> {
    source: Source,
    from: Option<Format>,
    density: Density,
    alive: Option<char>,
    dead: Option<char>,
    strict: bool,
    rule: Option<Rule>,
    placement: Placement,
    purpose: Purpose,
    settings: Settings,
    messages: &'m Messages,
}

impl<'m> Input<'m> {
    pub fn new(
        args: InputArgs,
        space: &SpaceArgs,
        purpose: Purpose,
        settings: Settings,
        messages: &'m Messages,
    ) -> Result<Self> {
        let input = Self {
            placement: space.placement()?,
            source: Source::new(&args)?,
            from: args.from.map(Format::from),
            density: args.density.unwrap_or(Density::HALF),
            alive: args.alive,
            dead: args.dead,
            strict: args.strict,
            rule: space.rule(),
            purpose,
            settings,
            messages,
        };
        input.with_characters(Notation::default())?;
        if let Some(size) = args.random {
            memory::check(Grid::bytes_for(size), format_args!("a {size} grid"))?;
            if purpose == Purpose::Run {
                Simulation::check_room(size, settings)?;
            }
        }
        if let (Source::Soups { seeds: Seeds::One(seed), .. }, None) = (&input.source, args.seed) {
            messages.note(format_args!("seed {seed}"));
        }
        Ok(input)
    }

    /// Whether several files or a range of seeds were named.
    pub fn has_several_origins(&self) -> bool {
        match &self.source {
            Source::Files(paths) => paths.len() > 1,
            Source::Soups { seeds, .. } => matches!(seeds, Seeds::Range { .. }),
        }
    }

    /// Every grid in order, made only when asked for. An error names its origin.
    pub fn items(&self) -> Items<'_> {
        match self.source {
            Source::Files(ref paths) => Box::new(paths.iter().flat_map(|path| self.read(path))),
            Source::Soups { size, seeds } => {
                Box::new(seeds.all().map(move |seed| self.soup_item(size, seed)))
            }
        }
    }

    /// The grids of one file.
    pub fn read<'a>(&'a self, path: &'a Path) -> Items<'a> {
        Box::new(documents(path, self.read_options()).map(move |document| {
            let (remarks, item) = self.remarked_item(path, document);
            remarks.tell(self.messages);
            item
        }))
    }

    /// The grids of a file that is only looked at, so that no format, space or rule is imposed.
    pub fn read_as_is<'a>(&'a self, path: &'a Path) -> impl Iterator<Item = Result<Document>> {
        let options = ReadOptions { from: None, rule_overridden: true, ..self.read_options() };
        let origin = Origin::File(path);
        let noted = move |document: Document| {
            for note in &document.notes {
                self.messages.note(self.allowed(note, origin)?);
            }
            Ok(document)
        };
        documents(path, options)
            .map(move |document| document.and_then(noted).with_context(|| origin.to_string()))
    }

    pub fn reads_standard_input(&self) -> bool {
        matches!(&self.source, Source::Files(paths) if paths.iter().any(|it| it == STANDARD_STREAM))
    }

    /// A note about how something was read, unless such doubts are errors.
    fn allowed(&self, note: &str, origin: Origin) -> Result<String> {
        check_not_strict(self.strict, note)?;
        Ok(format!("{origin}: {note}"))
    }

    /// For a caller that reads on one thread, and makes and tells of the items on another.
    pub fn supply(&self) -> Supply {
        match &self.source {
            Source::Soups { size, seeds } => Supply::Soups(*size, seeds.all()),
            Source::Files(paths) => {
                let (files, options) = (paths.clone().into_iter().enumerate(), self.read_options());
                Supply::Documents(Box::new(files.flat_map(move |(file, path)| {
                    documents(&path, options).map(move |document| (file, document))
                })))
            }
        }
    }

    /// Takes what `supply` gave.
    pub fn item_of_file(
        &self,
        file: usize,
        document: Result<Document>,
    ) -> (Remarks, Result<Item<'_>>) {
        let Source::Files(paths) = &self.source else { unreachable!("soups have no documents") };
        self.remarked_item(&paths[file], document)
    }

    fn read_options(&self) -> ReadOptions {
        ReadOptions {
            alive: self.alive,
            dead: self.dead,
            from: self.from,
            rule_overridden: self.rule.is_some(),
        }
    }

    fn remarked_item<'a>(
        &self,
        path: &'a Path,
        document: Result<Document>,
    ) -> (Remarks, Result<Item<'a>>) {
        let mut remarks = Remarks::default();
        let item = document.and_then(|document| self.document_item(document, path, &mut remarks));
        (remarks, item.with_context(|| Origin::File(path).to_string()))
    }

    pub fn soup(&self, size: Size, seed: u64) -> Result<Grid> {
        Ok(soup(size, seed, self.density)?)
    }

    pub fn with_characters(&self, notation: Notation) -> Result<Notation> {
        notation.with_characters(self.alive, self.dead)
    }

    pub fn soup_item(&self, size: Size, seed: u64) -> Result<Item<'_>> {
        let origin = Origin::Seed(seed);
        let pattern = self.soup(size, seed).and_then(|grid| {
            let frame = Some(grid.view().window());
            self.placed(
                Cells::Grid(grid),
                Surroundings { declared: None, frame, is_grid: true },
                None,
            )
        });
        let notation = self.with_characters(Notation::default())?;
        let style = Style { format: Format::Text, notation, credits: Credits::default() };
        Ok(Item {
            pattern: pattern.with_context(|| origin.to_string())?,
            provenance: Provenance {
                origin,
                style,
                declares_grid: false,
                heading: None,
                in_stream: false,
            },
        })
    }

    fn document_item<'a>(
        &self,
        document: Document,
        path: &'a Path,
        remarks: &mut Remarks,
    ) -> Result<Item<'a>> {
        let origin = Origin::File(path);
        for note in &document.notes {
            remarks.notes.push(self.allowed(note, origin)?);
        }
        if self.purpose == Purpose::Run {
            remarks.no_room_hint = audience_of_no_room_hint(&document, path, self.placement);
        }
        let Document { format, space: declared, frame, generation, heading, in_stream, .. } =
            document;
        let is_grid = is_grid(format);
        let pattern =
            self.placed(document.cells, Surroundings { declared, frame, is_grid }, document.rule)?;
        let notation = self.with_characters(document.notation)?;
        let style = Style { format, notation, credits: document.credits };
        let declares_grid = matches!(declared, Some(Space::Finite(..)));
        Ok(Item {
            pattern: Pattern { generation, ..pattern },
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
}
