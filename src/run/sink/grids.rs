//! Each frame as a grid or a pattern, in one of the formats that can be read back.

use std::io::Write;
use std::ops::ControlFlow;

use anyhow::{Context, anyhow};

use super::interface::Sink;
use super::stack::Stack;
use crate::analysis;
use crate::engine::Settings;
use crate::format::{self, Format, Heading, Notation, Subject};
use crate::pattern::{Crop, Pattern};
use crate::run::failure::Failure;
use crate::run::item::{Item, Provenance};
use crate::run::reporter::Audience;
use crate::run::rewrite::{annotations, would_run_differently};
use crate::run::runner::Runner;
use crate::run::target::Target;
use crate::view::printable;
use crate::world::{Point, Rect, Space, Stop, Topology, WriteError};

pub struct Grids {
    /// These are written in place of each input's own format and notation.
    format: Option<Format>,
    notation: Option<Notation>,
    headings: Headings,
    crop: Crop,
    first_format: Option<Format>,
    stack: Stack,
}

/// Which grids get a `!generation` line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Headings {
    /// Those that came with one, or in a stream.
    AsRead,
    All,
    /// All of them, each naming its seed or file.
    WithOrigin,
}

impl Grids {
    pub fn new(
        format: Option<Format>,
        notation: Option<Notation>,
        headings: Headings,
        crop: Crop,
    ) -> Self {
        Self { format, notation, headings, crop, first_format: None, stack: Stack::default() }
    }

    fn format_for(&self, input: &Provenance) -> Format {
        self.format.unwrap_or(input.style.format.written_back_as())
    }
}

impl Sink for Grids {
    fn admit(&mut self, runner: &mut Runner, item: &Item) -> Result<(), Failure> {
        let Provenance { origin, in_stream, .. } = &item.provenance;
        let format = self.format_for(&item.provenance);
        let target = Target::Pattern(format);
        runner.output().check_suits(target).map_err(Failure::Fatal)?;
        if self.headings != Headings::AsRead || *in_stream {
            target.check_holds_several().context(origin.clone()).map_err(Failure::Fatal)?;
        }
        format::check_rule(format, item.pattern.rule.counted()).map_err(Failure::Input)?;
        if *self.first_format.get_or_insert(format) != format {
            return Err(Failure::Input(anyhow!(
                "its format is not that of the result before it, so the two would not read back \
                 together; choose one with --to, or give each a file with --output-each",
            )));
        }
        if runner.output().is_whole_file()
            && would_run_differently(&item.provenance, &item.pattern, format)
        {
            let hint = "this format records neither the rule nor joined edges; RLE keeps both";
            runner.reporter()?.hint(Audience::Terminal, hint);
        }
        Ok(())
    }

    fn write(
        &mut self,
        runner: &mut Runner,
        pattern: &Pattern,
        input: &Provenance,
    ) -> Result<ControlFlow<()>, Failure> {
        let format = self.format_for(input);
        let settings = runner.settings;
        let pattern = &*format::as_shown(format, pattern)?;
        let heading = self.headings.of(input);
        if format == Format::Npy && (self.headings != Headings::AsRead || input.in_stream) {
            return self.stack.add(pattern, self.crop).map(ControlFlow::Continue);
        }
        let notation = self.notation.as_ref().unwrap_or(&input.style.notation);
        let mut subject = Subject::of(pattern, &input.style.credits, notation);
        subject.heading = heading.as_ref();
        subject.annotations = annotations(&input.style, format, runner.output());
        let cropped;
        if let Some(window) =
            self.crop.rect_in(pattern).filter(|&window| window != subject.view.window())
        {
            subject.view = subject.view.within(window);
            // A part of a finite grid is a grid of its own, whose edges were never joined.
            if pattern.space.is_finite() {
                subject.space = Space::Finite(window.size, Topology::Bounded);
                if !format.is_grid() {
                    cropped = pattern.cells.cropped(window)?;
                    subject.cells = &cropped;
                    subject.view = cropped.view(Rect::new(Point::ORIGIN, window.size));
                }
            }
        }
        let write = |out: &mut dyn Write| write_pattern(out, format, &subject, settings);
        runner.try_write(write).map(ControlFlow::Continue)
    }

    fn finish(self: Box<Self>, runner: &mut Runner) -> Result<(), Failure> {
        self.stack.write(runner)
    }
}

/// Writes any format. An apgcode depends on the period, so for that the pattern is run first.
pub fn write_pattern(
    out: &mut dyn Write,
    format: Format,
    subject: &Subject,
    settings: Settings,
) -> Result<(), WriteError> {
    if format != Format::Apgcode {
        return format::write(out, format, subject);
    }
    if let Space::Tube(_) = subject.space {
        return Err(Stop::refused("an apgcode is of an object on the plane; add --infinite").into());
    }
    let code = analysis::apgcode(subject.view, subject.rule, settings);
    Ok(writeln!(out, "{}", code.map_err(WriteError::Refused)?)?)
}

impl Headings {
    fn of(self, input: &Provenance) -> Option<Heading> {
        if self == Self::AsRead && input.heading.is_none() && !input.in_stream {
            return None;
        }
        let as_read = input.heading.as_ref().and_then(|heading| heading.label.clone());
        let label = match self {
            Self::AsRead | Self::All => as_read,
            Self::WithOrigin if input.origin.is_standard_input() => {
                as_read.or(Some(input.origin.source().into()))
            }
            Self::WithOrigin => Some(input.origin.to_string()),
        };
        Some(Heading { label: label.map(|label| printable(&label).into_owned()) })
    }
}
