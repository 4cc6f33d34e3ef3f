//! What the filter writes for each generation that it shows: the grid, a frame of a picture, a row
//! of statistics or a point of a chart.

use anyhow::{Context, Result};

use super::formats::{check_holds_several, following, is_grid};
use super::input::{Item, Provenance};
use super::messages::Messages;
use super::origin::{Origin, STANDARD_STREAM};
use super::output::Output;
use super::pictures::Frames;
use crate::analysis;
use crate::engine::{Settings, Simulation};
use crate::format::{self, Format, Heading, Notation, Subject};
use crate::view::{Chart, PictureFormat, Report, ReportFormat, Value, printable};
use crate::world::{Cells, Generation, Pattern, Point, Rect, Space, Summary, Topology};

pub enum Sink {
    Grids(Grids),
    Picture(Box<Frames>),
    Stats(Report),
    Chart(Plot),
}

/// A chart with a line for each run, whether it is made here or read as a stream.
#[derive(Default)]
pub struct Plot {
    chart: Chart,
    /// The label of the last line, and the generation that it has reached.
    last: Option<(String, Generation)>,
}

pub struct Grids {
    /// In place of each input's own.
    pub format: Option<Format>,
    /// Likewise.
    pub notation: Option<Notation>,
    pub headings: Headings,
    /// The format of the last result.
    pub last: Option<Format>,
    pub settings: Settings,
}

/// Which grids get a `!generation` line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Headings {
    /// Those that came with one, or in a stream.
    AsRead,
    All,
    /// All, each naming its seed or file.
    WithOrigin,
}

impl Sink {
    pub fn stats(format: ReportFormat) -> Self {
        let columns = ["source", "generation", "population", "x", "y", "width", "height"];
        Self::Stats(Report::new(format, &columns))
    }

    /// Refuses, before any work is spent on it, an input whose results do not suit the output.
    pub fn admit(
        &mut self,
        Item { pattern, provenance }: &Item,
        window: Option<Rect>,
        output: &Output,
        messages: &Messages,
    ) -> Result<()> {
        match self {
            Self::Grids(grids) => grids.admit(provenance, output, messages),
            Self::Picture(frames) => {
                output.check_suits(frames.target())?;
                frames.admit(pattern, window, provenance)
            }
            Self::Stats(_) => Ok(()),
            Self::Chart(_) => output.check_suits(PictureFormat::Svg),
        }
    }

    /// Whether admitting this input brings a note.
    pub fn changes_format(&self, input: &Provenance) -> bool {
        matches!(self, Self::Grids(grids) if grids.changes_format(input))
    }

    /// Whether it must be told, through `cover`, where the admitted input goes.
    pub fn lacks_box(&self) -> bool {
        matches!(self, Self::Picture(frames) if frames.lacks_box())
    }

    pub fn cover(&mut self, live_box: Option<Rect>) {
        if let Self::Picture(frames) = self {
            frames.cover(live_box);
        }
    }

    pub fn write(
        &mut self,
        output: &mut Output,
        simulation: &mut Simulation,
        window: Option<Rect>,
        provenance: &Provenance,
    ) -> Result<()> {
        let generation = simulation.generation();
        match self {
            Self::Grids(grids) => grids.write(output, simulation.pattern()?, window, provenance),
            Self::Picture(frames) => frames.write(output, simulation.pattern()?),
            Self::Stats(_) | Self::Chart(_) => {
                self.write_summary(output, generation, summary(simulation, window)?, provenance)
            }
        }
    }

    /// Whether `write_summary` serves as well as `write`.
    pub fn takes_summaries(&self) -> bool {
        matches!(self, Self::Stats(_) | Self::Chart(_))
    }

    pub fn write_summary(
        &mut self,
        output: &mut Output,
        generation: Generation,
        summary: Summary,
        provenance: &Provenance,
    ) -> Result<()> {
        match self {
            Self::Stats(report) => {
                let Rect { corner, size } = summary.live_box.unwrap_or_default();
                let row: [Value; _] = [
                    provenance.origin.source().into(),
                    generation.into(),
                    summary.population.into(),
                    corner.x.into(),
                    corner.y.into(),
                    size.width.into(),
                    size.height.into(),
                ];
                output.write(|out| report.write_row(out, &row))
            }
            Self::Chart(plot) => {
                plot.add(provenance, generation, summary);
                Ok(())
            }
            Self::Grids(_) | Self::Picture(_) => unreachable!("it takes no summaries"),
        }
    }

    /// Writes what had to wait for the last result.
    pub fn finish(self, output: &mut Output) -> Result<()> {
        match self {
            Self::Picture(frames) => frames.finish(output),
            Self::Chart(Plot { chart, last: Some(_) }) => output.write(|out| chart.write(out)),
            Self::Grids(_) | Self::Stats(_) | Self::Chart(_) => Ok(()),
        }
    }
}

pub fn summary(simulation: &mut Simulation, window: Option<Rect>) -> Result<Summary> {
    Ok(match window {
        Some(window) => simulation.pattern()?.cells.view(window).summary(),
        None => simulation.summary(),
    })
}

impl Plot {
    fn add(&mut self, input: &Provenance, generation: Generation, summary: Summary) {
        let as_read = input.heading.as_ref().and_then(|heading| heading.label.clone());
        let label = as_read.unwrap_or_else(|| input.origin.to_string());
        if self.last.as_ref().is_none_or(|(last, reached)| *last != label || *reached >= generation)
        {
            self.chart.start_line(&label);
        }
        self.chart.add(generation, summary.population);
        self.last = Some((label, generation));
    }
}

impl Grids {
    fn admit(&mut self, input: &Provenance, output: &Output, messages: &Messages) -> Result<()> {
        let format = self.format_for(input);
        output.check_suits(format)?;
        if self.headings != Headings::AsRead || input.in_stream {
            check_holds_several(format).with_context(|| input.origin.to_string())?;
        }
        if self.changes_format(input) {
            messages.note(format_args!(
                "{}: written in another format than the result before it, so they will not read \
                 back together; choose one with --to",
                input.origin,
            ));
        }
        self.last = Some(format);
        Ok(())
    }

    fn changes_format(&self, input: &Provenance) -> bool {
        self.last.is_some_and(|last| last != self.format_for(input))
    }

    fn format_for(&self, input: &Provenance) -> Format {
        self.format.unwrap_or(following(input.style.format))
    }

    fn write(
        &self,
        output: &mut Output,
        pattern: &Pattern,
        window: Option<Rect>,
        input: &Provenance,
    ) -> Result<()> {
        let (format, frame) = (self.format_for(input), pattern.frame());
        let own_grid;
        let (mut view, mut space) = (pattern.cells.view(window.unwrap_or(frame)), pattern.space);
        // A part of a finite grid is a grid of its own, whose edges were never joined.
        if space != Space::Plane && view.window() != frame {
            let Rect { corner, size } = view.window();
            space = Space::Finite(size, Topology::Bounded);
            if !is_grid(format) {
                let part = Cells::Tree(view.to_tree(corner)?);
                own_grid = part.translated(Point::new(-corner.x, -corner.y))?;
                view = own_grid.view(Rect::new(Point::ORIGIN, size));
            }
        }
        let heading = self.headings.of(input);
        let notation = self.notation.as_ref().unwrap_or(&input.style.notation);
        let (credits, heading) = (&input.style.credits, heading.as_ref());
        let Pattern { rule, generation, .. } = *pattern;
        let subject = Subject { view, space, rule, generation, credits, notation, heading };
        write_pattern(output, format, &subject, self.settings)
    }
}

/// Writes any format, running the pattern first where its name depends on its period.
pub fn write_pattern(
    output: &mut Output,
    format: Format,
    subject: &Subject,
    settings: Settings,
) -> Result<()> {
    if format != Format::Apgcode {
        return output.try_write(|out| Ok(format::write(out, format, subject)?));
    }
    let code = analysis::apgcode(subject.view, subject.rule, settings)?;
    output.write(|out| writeln!(out, "{code}"))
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
