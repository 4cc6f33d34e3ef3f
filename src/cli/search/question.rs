//! Reads the input of a search, and makes the question of it and the flags.

use std::io::{self, BufRead, IsTerminal};
use std::num::NonZeroU64;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::options::Args;
use crate::cli::messages::Messages;
use crate::cli::space::compiled_rule;
use crate::format::{self, Credits, Document, Format, ReadOptions, Style, UNKNOWN_STATE};
use crate::pattern::{Arrangement, Pattern, Placement, SpaceKind, Surroundings};
use crate::rule::Rule;
use crate::run::{
    Origin, Provenance, Reporter, Role, STANDARD_STREAM, given_pattern, open, protect,
};
use crate::search::{Goal, Question};
use crate::system::memory;
use crate::world::{Cells, Grid, Point, Rect, Size, Space};

impl Args {
    fn goal(&self) -> Result<Goal> {
        Ok(match (self.parent, self.period) {
            (true, _) => Goal::Parent { generations: self.gens.map_or(1, NonZeroU64::get) },
            (_, Some(period)) => {
                Goal::Periodic { period: period.get(), shift: self.shift.unwrap_or_default() }
            }
            _ => bail!("say what to search for, with --parent or --period P; see 'life search -h'"),
        })
    }

    pub(super) fn question(&self, messages: &Messages) -> Result<(Question, Provenance)> {
        let goal = self.goal()?;
        let choice = self.rule.as_deref().map(compiled_rule).transpose()?;
        let suffix = choice.and_then(|it| it.space);
        // With --period, --size is the box on the plane too, so --infinite only has to suit the rule.
        let names_plane =
            self.infinite && (self.parent || suffix.is_some_and(|it| it != Space::Plane));
        let kind = SpaceKind::of_flags(self.wrap, self.bounded, names_plane);
        let placement = Placement { kind, size: self.size, corner: None };
        let placement = placement.with_suffix(suffix)?;
        ensure!(
            placement.kind != Some(SpaceKind::Plane) || self.size.is_none(),
            "--infinite cannot be used with --size; give only one of them"
        );
        let options = ReadOptions {
            alive: self.alive,
            dead: self.dead,
            rule_overridden: choice.is_some(),
            states: choice.map(|_| 2),
            ..ReadOptions::default()
        };
        let (origin, document) = self.document(placement.size, options)?;
        document.notes.iter().for_each(|note| messages.note(&format_args!("{origin}: {note}")));
        let Document { cells, frame, space: declared, generation, .. } = document;
        let rule = choice.map(|it| it.rule.counted()).or(document.rule).unwrap_or(Rule::LIFE);
        // With --period, the input's box is placed as a grid, so that its dead cells count. It is
        // moved to the plane below, unless it was given edges.
        let is_grid =
            document.format.is_grid() || !self.parent && declared.is_none() && frame.is_some();
        let surroundings = Surroundings { declared, frame, is_grid };
        let arrangement = Arrangement { turns: Vec::new(), pad: None, placement, shift: None };
        let placed = arrangement.apply(cells, surroundings, rule).context(origin.clone())?;
        let mut given = Pattern { generation, ..placed };
        let mut region = given.frame();
        match goal {
            Goal::Parent { generations } if given.space == Space::Plane => {
                let margin = self.margin.unwrap_or(generations + 1);
                ensure!(margin < 1 << 31, "a search with a margin of {margin} cells is too large");
                region = region.grown(margin);
            }
            Goal::Parent { .. } => {
                ensure!(self.margin.is_none(), "--margin is for the plane; add --infinite")
            }
            Goal::Periodic { .. }
                if self.infinite || placement.kind.is_none() && declared.is_none() =>
            {
                given.space = Space::Plane
            }
            Goal::Periodic { .. } => {}
        }
        let is_drawn = self.pattern.is_some() && given.space.is_finite();
        let style = Style {
            format: if is_drawn { Format::Text } else { document.format },
            notation: document.notation.with_symbols(self.alive, self.dead)?,
            credits: Credits::default(),
            annotations: Default::default(),
        };
        let symmetry = self.symmetry.unwrap_or_default();
        let question = Question { given, region, goal, symmetry, most_cells: self.max_population };
        question.check()?;
        Ok((question, Provenance::of(origin, style, rule, surroundings)))
    }

    fn document(&self, size: Option<Size>, options: ReadOptions) -> Result<(Origin, Document)> {
        if let Some(text) = &self.pattern {
            let origin = Origin::Pattern(text.as_str().into());
            return Ok((origin.clone(), given_pattern(text, options).context(origin)?));
        } else if self.file.is_none()
            && self.period.is_some()
            && let Some(size) = size
            && !has_piped_input()?
        {
            return Ok((Origin::Pattern("the box".into()), unknown_box(size)?));
        }
        let path = self.file.as_deref().unwrap_or(Path::new(STANDARD_STREAM));
        ensure!(
            self.file.is_some() || !io::stdin().is_terminal(),
            "no input; name a file, pipe a grid in, or use -p, or give --period a --size"
        );
        protect(path, Role::Input)?;
        let document = open(path).and_then(|file| format::read_with_unknown_cells(file, options));
        Ok((Origin::file(path), document.with_context(|| Origin::file(path))?))
    }
}

fn has_piped_input() -> Result<bool> {
    let mut input = io::stdin().lock();
    Ok(!input.is_terminal() && !input.fill_buf().context("cannot read standard input")?.is_empty())
}

fn unknown_box(size: Size) -> Result<Document> {
    /// No cell of a search takes less memory than this.
    const LEAST_BYTES: u128 = 256;
    memory::check(
        size.cells().saturating_mul(LEAST_BYTES),
        format_args!("a search of {size} cells"),
    )?;
    let mut cells = Cells::from(Grid::new(size)?);
    cells.as_grids(size, Cells::digits_for(u16::from(UNKNOWN_STATE) + 1) + 1)?;
    Rect::new(Point::ORIGIN, size).cells().try_for_each(|cell| cells.set(cell, UNKNOWN_STATE))?;
    Ok(Document::of_grid(cells, size))
}
