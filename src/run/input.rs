//! Turns a source into items: each grid is read or drawn, and placed in its space.
//!
//! A sweep is ranges within ranges. The rule changes slowest, and then the density, the input, its
//! orientation and what is pasted on it.

use std::iter;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::catagolue;
use super::item::{Entries, InputAttempt, Item, Provenance};
use super::named_pattern::given_pattern;
use super::orientations::{self, each_orientation};
use super::origin::{Origin, STANDARD_STREAM, open};
use super::paste::{Paste, each_pasting};
use super::reporter::{Audience, check_not_strict};
use super::rule_sweep::RuleSweep;
use super::source::Source;
use super::target::ending;
use super::template::Template;
use crate::analysis::Patience;
use crate::engine::{Settings, Simulation};
use crate::format::{Document, Format, Notation, ReadOptions, Reader, Style};
use crate::pattern::{Arrangement, Pattern, Placement, SpaceKind, Surroundings};
use crate::rule::{Rule, RuleChoice};
use crate::view::Value;
use crate::world::{Density, Point, Rect, Size, Space, Symmetry, Topology, soup};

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
    /// If there is one, all the inputs are read again under each of its rules.
    pub rule_sweep: Option<Arc<RuleSweep>>,
    pub arrangement: Arrangement,
    /// Each input is taken in every different orientation.
    pub sweeps_orientations: bool,
    /// A random grid is on the plane, unless the flags give it a grid.
    pub has_soups_on_plane: bool,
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

impl InputPlan {
    /// The same plan for a rule that the user asks for, or with `None` for each input's own.
    pub fn under(&self, choice: Option<RuleChoice>) -> Result<Self> {
        let rule = choice.map(|it| it.rule.counting_marks_if(self.options.keeps_states));
        let placement = self.arrangement.placement.with_suffix(choice.and_then(|it| it.space))?;
        let options = ReadOptions {
            rule_overridden: rule.is_some(),
            states: rule.map(|rule| rule.counted().states()),
            marks: rule.and_then(Rule::marks),
            size: placement.size,
            ..self.options
        };
        let arrangement = Arrangement { placement, ..self.arrangement.clone() };
        Ok(Self { rule, options, arrangement, ..self.clone() })
    }

    /// Every grid in order, each made only when it is asked for. An error names its origin.
    pub fn entries(&self) -> Entries {
        let plan = self.clone();
        match &self.rule_sweep {
            None => plan.entries_of_one_rule(),
            Some(sweep) => {
                sweep.entries(move |rule| Ok(plan.under(Some(rule))?.entries_of_one_rule()))
            }
        }
    }

    fn entries_of_one_rule(self) -> Entries {
        let input = Arc::new(self);
        let unplaced = Arc::clone(&input).unplaced_entries();
        let placer = Arc::clone(&input);
        let mut entries: Entries = match input.sweeps_orientations {
            true => Box::new(unplaced.flat_map(move |entry| {
                entry.swept(|item| each_orientation(&item, &placer.arrangement, place))
            })),
            false => Box::new(unplaced.map(move |entry| InputAttempt {
                item: entry.item.and_then(|item| place(item, &placer.arrangement)),
                ..entry
            })),
        };
        if !input.pastes.is_empty() {
            let pastes = Arc::clone(&input.pastes);
            let pasted = move |entry: InputAttempt| entry.swept(|item| each_pasting(item, &pastes));
            entries = Box::new(entries.flat_map(pasted));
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

    /// The cells of these items are still in the coordinates of their input.
    fn unplaced_entries(self: Arc<Self>) -> Entries {
        match self.source.clone() {
            Source::Soups { size, seeds, densities, symmetry } => {
                let soups = densities
                    .all()
                    .flat_map(move |chance| seeds.all().map(move |seed| (chance, seed)));
                Box::new(soups.map(move |(chance, seed)| {
                    InputAttempt::of(self.soup_item(size, seed, chance, symmetry))
                }))
            }
            Source::Catagolue { ids, symmetry } => {
                Box::new(ids.into_iter().flat_map(|ids| ids.all()).map(move |id| {
                    let document = catagolue::soup(&id, symmetry);
                    self.entry(Origin::Soup(id.into()), document)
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
        let opened =
            self.rule_sweep.as_ref().map_or_else(|| open(path), |sweep| sweep.inputs.open(path));
        let mut reader = match opened {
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

    /// The column of each range that is swept, from the slowest to the fastest.
    pub fn swept_columns(&self) -> Vec<&'static str> {
        let mut names = Vec::from_iter(self.rule_sweep.as_ref().map(|_| "rule"));
        names.extend(self.source.sweeps_density().then_some("density"));
        names.extend(orientations::COLUMNS.iter().filter(|_| self.sweeps_orientations));
        names.extend(self.pastes.iter().flat_map(Paste::columns));
        names
    }

    /// Whether several grids were asked for, however few there turn out to be.
    pub fn has_several_origins(&self) -> bool {
        self.source.has_several_names() || !self.swept_columns().is_empty()
    }

    /// Whether there is thought to be more than one grid, before any is read.
    pub fn has_several_items(&self) -> bool {
        self.source.has_several_items()
            || self.swept_columns().iter().any(|&name| name != "density")
    }

    pub fn patience(&self) -> Patience {
        if self.rule_sweep.is_some() { Patience::Short } else { Patience::Usual }
    }

    pub fn reads_files(&self) -> bool {
        matches!(self.source, Source::Files(_))
            || self.rule_sweep.as_ref().is_some_and(|sweep| sweep.file.is_some())
    }

    /// Whether something is read that is no regular file, and so may keep us waiting.
    pub fn reads_a_pipe(&self) -> bool {
        self.source.reads_a_pipe() || self.rule_sweep.as_ref().is_some_and(|it| it.reads_a_pipe())
    }

    /// Refuses a template with a field for which these inputs have no value.
    pub fn check_template(&self, template: &Template) -> Result<()> {
        let swept = self.swept_columns();
        for name in template.columns().filter(|name| !swept.contains(name)) {
            match name {
                "rule" => {}
                "density" if matches!(self.source, Source::Soups { .. }) => {}
                "density" => {
                    bail!("{{density}} is that of a random grid; add --random WxH, or leave it out")
                }
                "flip" | "rotate" => {
                    bail!("{{{name}}} is swept by --rotate all; add that, or leave it out")
                }
                _ => bail!(
                    "no --paste sweeps {{{name}}}; give it a range or a stream, or leave this out"
                ),
            }
        }
        Ok(())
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
        let is_swept = self.source.sweeps_density();
        let origin = match is_swept {
            true => Origin::Seed(seed).swept(format!("density {chance}")),
            false => Origin::Seed(seed),
        };
        let item = || {
            let density = Density::new(chance).context("a density is from 0 to 1")?;
            let cells = symmetry.impose(soup(size, seed, density)?)?;
            let mut item =
                self.document_item(Document::of_grid(cells.into(), size), origin.clone())?;
            let Arrangement { placement: Placement { kind, size, .. }, pad, .. } = self.arrangement;
            let names_grid = kind.is_some() || size.is_some() || pad.is_some();
            let Provenance { surroundings, density, swept, .. } = &mut item.provenance;
            surroundings.is_grid = names_grid || !self.has_soups_on_plane;
            *density = Some(chance);
            swept.extend(is_swept.then(|| ("density", Value::Decimal(chance.to_string()))));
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

    fn document_item(&self, document: Document, mut origin: Origin) -> Result<Box<Item>> {
        let Document { mut format, cells, mut frame, generation, heading, in_stream, .. } =
            document;
        if let (Format::Coordinates | Format::EmptyList, Some(size)) = (format, self.options.size) {
            format = if format == Format::EmptyList { Format::Json } else { Format::Text };
            frame = Some(Rect::new(Point::ORIGIN, size));
        }
        let rule = self.rule.or(document.rule).unwrap_or(Rule::LIFE);
        let mut swept = Vec::new();
        if self.rule_sweep.is_some() {
            let spelled = rule.to_string();
            origin = origin.swept(format!("rule {spelled}"));
            swept.push(("rule", spelled.into()));
        }
        let style = Style {
            format,
            notation: self.notation(document.notation)?,
            credits: document.credits,
            annotations: document.annotations,
        };
        let surroundings =
            Surroundings { declared: document.space, frame, is_grid: format.is_grid() };
        Ok(Box::new(Item {
            pattern: Pattern { cells, space: Space::Plane, rule, generation },
            provenance: Provenance {
                heading,
                in_stream,
                swept,
                ..Provenance::of(origin, style, rule, surroundings)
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

/// Puts the cells of an item where they are to run.
fn place(mut item: Box<Item>, arrangement: &Arrangement) -> Result<Box<Item>> {
    let Pattern { cells, rule, generation, .. } = item.pattern;
    let Provenance { origin, surroundings, style, .. } = &mut item.provenance;
    let is_given = matches!(origin.unswept(), Origin::Pattern(_) | Origin::Soup(_));
    let placed = arrangement.apply(cells, *surroundings, rule).and_then(|pattern| {
        if is_given || matches!(pattern.space, Space::Tube(_)) {
            pattern.check_cells()?;
        }
        Ok(pattern)
    });
    item.pattern = Pattern { generation, ..placed.with_context(|| origin.clone())? };
    if is_given && item.pattern.space.is_finite() {
        style.format = Format::Text;
    }
    Ok(item)
}
