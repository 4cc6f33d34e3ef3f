//! Where grids come from: files, standard input or seeds, each read and placed in its space.

use std::borrow::Cow;
use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, Read};
use std::iter;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use rand::{TryRng, rngs::SysRng};

use super::formats::is_grid;
use super::messages::{Audience, Messages};
use super::options::{InputArgs, SpaceArgs};
use super::output::ending;
use super::space::{Placement, Shape, Surroundings};
use super::values::Seeds;
use crate::engine::{Settings, Simulation};
use crate::format::{Credits, Document, Format, Heading, Notation, ReadOptions, Reader};
use crate::interactive::Style;
use crate::world::{Cells, Density, Grid, Pattern, Rule, Size, Space, Topology, soup};

/// The name that stands for standard input or output.
pub const STANDARD_STREAM: &str = "-";

const NO_ROOM_HINT: &str = "the live cells touch every edge, so the pattern has no room to move; \
    give it some with --size WxH or --infinite, or keep the edges with --bounded";

/// Whether the grids will be run, which takes more memory than writing them back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Convert,
    Run,
}

/// Where one grid came from.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    File(&'a Path),
    Seed(u64),
}

impl<'a> Origin<'a> {
    /// As a report's `source` column has it.
    pub fn source(self) -> Cow<'a, str> {
        match self {
            Self::File(path) => path.to_string_lossy(),
            Self::Seed(seed) => seed.to_string().into(),
        }
    }
}

impl Display for Origin<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::File(path) if *path == STANDARD_STREAM => f.write_str("standard input"),
            Self::File(path) => path.display().fmt(f),
            Self::Seed(seed) => write!(f, "seed {seed}"),
        }
    }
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

/// What there is to say of how a grid was read, kept until its turn.
#[derive(Default)]
pub struct Remarks {
    notes: Vec<String>,
    no_room_hint: Option<Audience>,
}

impl Remarks {
    pub fn is_empty(&self) -> bool {
        self.notes.is_empty() && self.no_room_hint.is_none()
    }
}

enum Source {
    Files(Vec<PathBuf>),
    Soups { size: Size, seeds: Seeds },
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
            settings.budget.check(Grid::bytes_for(size), format_args!("a {size} grid"))?;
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
            self.tell(remarks);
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
        ensure!(!self.strict, "{note}, which --strict forbids; mend the input or drop the flag");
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

    pub fn tell(&self, remarks: Remarks) {
        remarks.notes.iter().for_each(|note| self.messages.note(note));
        if let Some(audience) = remarks.no_room_hint {
            self.messages.hint(audience, NO_ROOM_HINT);
        }
    }

    fn read_options(&self) -> ReadOptions {
        ReadOptions {
            alive: self.alive,
            dead: self.dead,
            budget: self.settings.budget,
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
        soup(size, seed, self.density, self.settings.budget)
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
        remarks.no_room_hint = self.audience_of_no_room_hint(&document, path);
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
        let (cells, space) = self.placement.place(cells, input, self.settings.budget)?;
        let rule = self.rule.or(rule).unwrap_or(Rule::LIFE);
        match space {
            Space::Finite(..) if self.purpose == Purpose::Convert => {}
            Space::Finite(size, topology) => {
                Simulation::check_grid(size, topology, rule, self.settings)?
            }
            Space::Plane => ensure!(
                self.purpose == Purpose::Convert || !rule.has_b0(),
                "{rule} has B0, which would fill the plane; give the pattern a grid with --size WxH",
            ),
        }
        Ok(Pattern { cells, space, rule, generation: 0 })
    }

    /// Collections publish a pattern cut to its live cells' box, and dead edges then wreck it.
    fn audience_of_no_room_hint(&self, document: &Document, path: &Path) -> Option<Audience> {
        let Placement { shape, size, .. } = self.placement;
        let is_text = matches!(document.format, Format::Text | Format::Cells);
        let has_chosen =
            size.is_some() || !matches!(shape, None | Some(Shape::Finite(Topology::Torus)));
        if self.purpose != Purpose::Run || !is_text || has_chosen {
            return None;
        }
        let size = document.frame?.size;
        let looks_published = document.opens_with_comment || ending(path) == "cells";
        let audience = if looks_published && shape.is_none() {
            Audience::Anyone
        } else if size.width.max(size.height) < 10 {
            Audience::Terminal
        } else {
            return None;
        };
        (document.cells.summary().live_box?.size == size).then_some(audience)
    }
}

impl Source {
    fn new(args: &InputArgs) -> Result<Self> {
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
    super::command_named(path.as_os_str()).is_some() && !path.exists()
}

fn documents(
    path: &Path,
    options: ReadOptions,
) -> Box<dyn Iterator<Item = Result<Document>> + Send> {
    match open(path) {
        Ok(file) => Box::new(Reader::new(file, options)),
        Err(error) => Box::new(iter::once(Err(error))),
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
            bail!("no such file; check its name and folder")
        }
        Err(error) => Err(error).context("cannot read"),
    }
}
