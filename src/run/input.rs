//! Turns a source into items: each grid is read or drawn, and placed in its space.

use std::iter;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::named_pattern::given_pattern;
use super::origin::{Origin, STANDARD_STREAM, open};
use super::paste::{Paste, load_cells};
use super::ranges::combinations;
use super::reporter::{Audience, Reporter, check_not_strict};
use super::source::Source;
use super::target::ending;
use crate::engine::{Settings, Simulation};
use crate::format::{Document, Format, Heading, Notation, ReadOptions, Reader, Style};
use crate::pattern::{Arrangement, Pattern, Placement, SpaceKind, Surroundings};
use crate::rule::Rule;
use crate::world::{Cells, Density, Point, Rect, Size, Space, Symmetry, Topology, soup};

const NO_ROOM_HINT: &str = "the live cells touch every edge, so the pattern has no room to move; \
    give it some with --size WxH or --infinite, or keep the edges with --bounded";

const FIRST_PATTERN_NOTE: &str =
    "more patterns follow the first '!', and the output holds one, so only the first was taken";

/// The checked plan of what to read and where to put it.
#[derive(Clone)]
pub struct InputPlan {
    pub source: Source,
    pub options: ReadOptions,
    /// This is for soups that are drawn later, as at a prompt.
    pub density: Density,
    /// Whether anything that would get a note is an error instead.
    pub is_strict: bool,
    /// This is run in place of the input's own rule.
    pub rule: Option<Rule>,
    pub arrangement: Arrangement,
    pub pastes: Arc<[Paste]>,
    pub purpose: Purpose,
    /// The output holds one result, so of an RLE file with several patterns only the first is taken.
    pub takes_first_pattern: bool,
    /// The output may show marks that do not count. If not, they are run only where they must be.
    pub shows_marks: bool,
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
#[derive(Clone)]
pub struct Provenance {
    pub origin: Origin,
    /// How it was written, but with any characters that were asked for.
    pub style: Style,
    pub rule: Rule,
    /// The box of its rows, or else of its header's size.
    pub frame: Option<Rect>,
    /// Its input named a finite grid.
    pub declares_grid: bool,
    pub heading: Option<Heading>,
    /// Its input holds other grids too.
    pub in_stream: bool,
    /// The chance that a cell of a soup was alive.
    pub density: Option<f64>,
    /// The place of each paste that goes through a range.
    pub swept_places: Vec<Point>,
}

/// One attempt to read a grid. It may be made on another thread, so its messages wait here.
pub struct InputAttempt {
    /// It is boxed because it is large, and is moved many times on its way.
    pub item: Result<Box<Item>>,
    notes: Vec<String>,
    no_room_hint: Option<Audience>,
}

pub type Entries = Box<dyn Iterator<Item = InputAttempt> + Send>;

impl InputPlan {
    /// Every grid in order, each made only when it is asked for. An error names its origin.
    pub fn entries(&self) -> Entries {
        let input = Arc::new(self.clone());
        let mut entries = Arc::clone(&input).unpasted_entries();
        if !self.pastes.is_empty() {
            let input = Arc::clone(&input);
            entries = Box::new(entries.flat_map(move |entry| Arc::clone(&input).pasted(entry)));
        }
        let mut last_checked = None;
        Box::new(entries.map(move |entry| InputAttempt {
            item: entry.item.and_then(|item| input.ready_to_run(item, &mut last_checked)),
            ..entry
        }))
    }

    /// Prepares an item to be run. This must follow the pastes, as they may add boundary cells.
    /// A sweep's grids mostly share their space and rule, which are then checked only once.
    fn ready_to_run(
        &self,
        mut item: Box<Item>,
        last_checked: &mut Option<(Space, Rule)>,
    ) -> Result<Box<Item>> {
        let origin = item.provenance.origin.clone();
        if !self.shows_marks && item.pattern.rule.marks().is_some() {
            item.pattern = item.pattern.without_idle_marks().context(origin.clone())?;
        }
        let Pattern { space, rule, .. } = item.pattern;
        if self.purpose == Purpose::Run && *last_checked != Some((space, rule)) {
            Simulation::check(space, rule, self.settings).context(origin)?;
            *last_checked = Some((space, rule));
        }
        Ok(item)
    }

    fn unpasted_entries(self: Arc<Self>) -> Entries {
        match self.source.clone() {
            Source::Soups { size, seeds, densities, symmetry } => {
                let soups = densities
                    .all()
                    .flat_map(move |chance| seeds.all().map(move |seed| (chance, seed)));
                Box::new(soups.map(move |(chance, seed)| {
                    InputAttempt::of(self.soup_item(size, seed, chance, symmetry))
                }))
            }
            Source::Patterns(patterns) => Box::new(patterns.into_iter().map(move |text| {
                let document = given_pattern(&text, self.options);
                self.entry(Origin::Pattern(text), document)
            })),
            Source::Files(paths) => Box::new(paths.into_iter().flat_map(move |path| {
                let input = Arc::clone(&self);
                input
                    .documents(&path)
                    .map(move |document| input.entry(Origin::File(Arc::clone(&path)), document))
            })),
        }
    }

    /// What a file holds, read as it is asked for.
    fn documents(&self, path: &Path) -> Box<dyn Iterator<Item = Result<Document>> + Send> {
        let mut reader = match open(path) {
            Ok(file) if path == STANDARD_STREAM => Reader::new(file, self.options),
            Ok(file) => Reader::new(file, self.options).of_file(path),
            Err(error) => return Box::new(iter::once(Err(error))),
        };
        match self.takes_first_pattern.then(|| reader.next()).flatten() {
            Some(Ok(mut first @ Document { format: Format::Rle, in_stream: true, .. })) => {
                first.notes.push(FIRST_PATTERN_NOTE.into());
                first.in_stream = false;
                Box::new(iter::once(Ok(first)))
            }
            first => Box::new(first.into_iter().chain(reader)),
        }
    }

    /// An entry for each way to place the pastes. The first has the messages.
    fn pasted(self: Arc<Self>, entry: InputAttempt) -> Entries {
        let Ok(item) = entry.item else {
            return Box::new(iter::once(entry));
        };
        let Item { pattern, provenance } = *item;
        let mut notes = entry.notes;
        let all_places =
            combinations(self.pastes.iter().map(|paste| paste.places.clone()).collect());
        Box::new(all_places.map(move |places| {
            let mut provenance = provenance.clone();
            let pastes = self.pastes.iter().zip(places);
            for (_, at) in pastes.clone().filter(|(paste, _)| paste.places.is_swept) {
                provenance.swept_places.push(at);
                provenance.origin = provenance.origin.swept(format!("paste {at}"));
            }
            let pasted = pattern.try_clone().and_then(|mut pattern| {
                pastes
                    .into_iter()
                    .try_for_each(|(paste, at)| pattern.paste(&paste.cells, at, paste.mode))?;
                pattern.check_cells().map(|()| pattern)
            });
            let item = pasted
                .context(provenance.origin.clone())
                .map(|pattern| Box::new(Item { pattern, provenance }));
            InputAttempt { notes: std::mem::take(&mut notes), ..InputAttempt::of(item) }
        }))
    }

    pub fn sweeps_places(&self) -> bool {
        self.pastes.iter().any(|paste| paste.places.is_swept)
    }

    /// Whether several grids were asked for, however few there turn out to be.
    pub fn has_several_origins(&self) -> bool {
        self.source.has_several_origins() || self.sweeps_places()
    }

    /// The same plan for another file.
    pub fn of_file(&self, path: &Path) -> Self {
        Self { source: Source::Files(vec![path.into()]), ..self.clone() }
    }

    /// A notation with the symbols that were asked for.
    pub fn notation(&self, own: Notation) -> Result<Notation> {
        own.with_symbols(self.options.alive, self.options.dead)
    }

    fn soup_item(
        &self,
        size: Size,
        seed: u64,
        chance: f64,
        symmetry: Symmetry,
    ) -> Result<Box<Item>> {
        let origin = match self.source.sweeps_density() {
            true => Origin::Seed(seed).swept(format!("density {chance}")),
            false => Origin::Seed(seed),
        };
        let item = || {
            let cells = symmetry.impose(soup(
                size,
                seed,
                Density::new(chance).context("a density is from 0 to 1")?,
            )?)?;
            let mut item =
                self.document_item(Document::of_grid(cells.into(), size), origin.clone())?;
            item.provenance.density = Some(chance);
            anyhow::Ok(item)
        };
        item().with_context(|| origin.clone())
    }

    fn entry(&self, origin: Origin, document: Result<Document>) -> InputAttempt {
        let mut notes = Vec::new();
        let mut no_room_hint = None;
        let item = document.and_then(|document| {
            for note in &document.notes {
                check_not_strict(self.is_strict, note)?;
                notes.push(format!("{origin}: {note}"));
            }
            if let Origin::File(path) = &origin {
                no_room_hint = self.audience_of_no_room_hint(&document, path);
            }
            self.document_item(document, origin.clone())
        });
        InputAttempt { item: item.context(origin), notes, no_room_hint }
    }

    fn document_item(&self, document: Document, origin: Origin) -> Result<Box<Item>> {
        let Document { mut format, space: declared, mut frame, heading, in_stream, .. } = document;
        if let (Format::Coordinates | Format::EmptyList, Some(size)) = (format, self.options.size) {
            format = if format == Format::EmptyList { Format::Json } else { Format::Text };
            frame = Some(Rect::new(Point::ORIGIN, size));
        }
        let surroundings = Surroundings { declared, frame, is_grid: format.is_grid() };
        let rule = self.rule.or(document.rule).unwrap_or(Rule::LIFE);
        let pattern = self.arrangement.apply(document.cells, surroundings, rule)?;
        if matches!(pattern.space, Space::Tube(_)) || matches!(origin, Origin::Pattern(_)) {
            pattern.check_cells()?;
        }
        if matches!(origin, Origin::Pattern(_)) && pattern.space.is_finite() {
            format = Format::Text;
        }
        let style = Style {
            format,
            notation: self.notation(document.notation)?,
            credits: document.credits,
            annotations: document.annotations,
        };
        let declares_grid = matches!(declared, Some(Space::Finite(..)));
        let density = None;
        let swept_places = Vec::new();
        Ok(Box::new(Item {
            pattern: Pattern { generation: document.generation, ..pattern },
            provenance: Provenance {
                origin,
                style,
                rule,
                frame,
                declares_grid,
                heading,
                in_stream,
                density,
                swept_places,
            },
        }))
    }

    /// Collections publish a pattern cut to its live cells' box, and dead edges then wreck it.
    fn audience_of_no_room_hint(&self, document: &Document, path: &Path) -> Option<Audience> {
        let Placement { kind, size, .. } = self.arrangement.placement;
        let has_chosen = size.is_some()
            || self.arrangement.pad.is_some()
            || !matches!(kind, None | Some(SpaceKind::Finite(Topology::Torus)));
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

impl InputAttempt {
    fn of(item: Result<Box<Item>>) -> Self {
        Self { item, notes: Vec::new(), no_room_hint: None }
    }

    pub fn has_messages(&self) -> bool {
        !self.notes.is_empty() || self.no_room_hint.is_some()
    }

    /// Tells the user how the grid was read, and hands it over.
    pub fn report(self, reporter: &dyn Reporter) -> Result<Item> {
        self.notes.iter().for_each(|note| reporter.note(note));
        if let Some(audience) = self.no_room_hint {
            reporter.hint(audience, NO_ROOM_HINT);
        }
        self.item.map(|item| *item)
    }

    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> u64 {
        let of_item = |item: &Item| {
            let Style { credits, annotations, .. } = &item.provenance.style;
            item.pattern.cells.bytes() as u64
                + (size_of::<Item>() + credits.bytes() + annotations.bytes()) as u64
        };
        size_of::<Self>() as u64 + self.item.as_deref().map_or(0, of_item)
    }
}

/// The cells to paste for a file's name, a pattern's name, an apgcode or RLE.
pub fn load_stamp(source: &str, input: &InputPlan, reporter: &dyn Reporter) -> Result<Cells> {
    load_cells(source, input.options, input.is_strict, reporter)
}
