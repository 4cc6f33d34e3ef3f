//! Aligns one grid of a golden file with a result, and describes how they differ.

use std::fmt::Write;

use anyhow::Result;

use super::compare::{Comparison, Difference};
use super::picture::DifferencePicture;
use crate::analysis::is_phase_of;
use crate::format::{Document, Format, golly_origin};
use crate::pattern::{Crop, Pattern};
use crate::world::{Cells, Grid, Point, Rect, Size, Space};

pub struct Golden {
    pub document: Document,
    /// The part of each result that is compared.
    pub crop: Crop,
    /// A text grid has no position of its own, so it is placed here, at the corner of the input.
    pub corner: Point,
}

/// What two sets of cells must share to be equal.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Alignment {
    /// The grid's size, and each cell's place in it.
    Grid,
    /// The live cells' box, wherever it lies.
    Shape,
    /// Each live cell's place on the plane.
    Position,
}

impl Golden {
    pub fn matches(&self, result: &Pattern) -> Result<bool> {
        if self.matches_by(self.alignment(result), result)? {
            return Ok(true);
        } else if self.document.format != Format::Apgcode {
            return Ok(false);
        }
        // An apgcode names an object in every phase and orientation.
        let shown = self.crop.rect_in(result).unwrap_or_else(|| result.frame());
        let part = Pattern { cells: result.cells.cropped(shown)?, ..*result };
        Ok(is_phase_of(&part, &self.document.cells)?)
    }

    pub fn wrong_cells(&self, result: &Pattern) -> Result<u128> {
        let pair = self.laid_on(result, self.alignment(result));
        let Difference { only_wanted, only_found, .. } = pair.difference()?;
        let recoloured = self.recoloured(result, pair)?.map_or(0, |(count, _)| count);
        Ok(only_wanted + only_found + recoloured)
    }

    /// Its live cells, if they can be laid on the whole of a finite result.
    pub fn on_grid_of(&self, result: &Pattern) -> Result<Option<Grid>> {
        let alignment = self.alignment(result);
        let Comparison { found, wanted } = self.laid_on(result, alignment);
        let fits = result.space.is_finite()
            && alignment != Alignment::Shape
            && found.window() == result.frame()
            && wanted.size() == found.size();
        Ok(fits.then(|| wanted.to_grid()).transpose()?)
    }

    fn matches_by(&self, alignment: Alignment, result: &Pattern) -> Result<bool> {
        let pair = self.laid_on(result, alignment);
        Ok((alignment == Alignment::Position || pair.found.size() == pair.wanted.size())
            && pair.difference()?.first.is_none()
            && self.recoloured(result, pair)?.is_none())
    }

    /// The cells that live in both but in different states: how many, and the first from the corner.
    fn recoloured(&self, result: &Pattern, pair: Comparison) -> Result<Option<(u128, Point)>> {
        Ok(result.cells.recoloured(
            pair.found.window(),
            &self.document.cells,
            pair.wanted.window(),
        )?)
    }

    /// Chooses the strictest alignment for which both the file and the result have the information.
    fn alignment(&self, result: &Pattern) -> Alignment {
        let Document { format, space, frame, ref cells, .. } = self.document;
        let is_finite = result.space.is_finite();
        match (format, space) {
            _ if format.is_grid() && (is_finite || self.crop.rect_in(result).is_some()) => {
                Alignment::Grid
            }
            // Text that is cut to its live cells does not show where they are.
            _ if format.is_grid() && frame == cells.summary().live_box => Alignment::Shape,
            (Format::Apgcode, _) => Alignment::Shape,
            (Format::Coordinates | Format::EmptyList, _) => Alignment::Position,
            _ if !is_finite => Alignment::Position,
            (_, Some(Space::Finite(..))) => Alignment::Grid,
            // A header whose size is not that of the live cells' box describes a grid.
            _ if frame.is_some() && frame != cells.summary().live_box => Alignment::Grid,
            _ => Alignment::Shape,
        }
    }

    fn laid_on<'a>(&'a self, result: &'a Pattern, alignment: Alignment) -> Comparison<'a> {
        let Document { space, frame, ref cells, .. } = self.document;
        let shown = self.crop.rect_in(result).unwrap_or_else(|| result.frame());
        let live = |cells: &Cells, within| cells.view(within).summary().live_box;
        let wanted = live(cells, Rect::PLANE);
        let (found, wanted) = match alignment {
            Alignment::Grid => {
                let frame = match space {
                    Some(Space::Finite(size, _)) => Rect::new(Point::ORIGIN, size),
                    _ => frame.unwrap_or_default(),
                };
                (shown, wanted.map_or(frame, |live| live.hull(frame)))
            }
            Alignment::Shape => {
                (live(&result.cells, shown).unwrap_or_default(), wanted.unwrap_or_default())
            }
            Alignment::Position => {
                let origin = match self.document.format.is_grid() {
                    true => {
                        Point::new(self.corner.x.saturating_neg(), self.corner.y.saturating_neg())
                    }
                    false => golly_origin(space.unwrap_or(Space::Plane)),
                };
                let moved = |Rect { corner, size }, sign: i64| {
                    let x = corner.x.saturating_add(sign * origin.x);
                    Rect::new(Point::new(x, corner.y.saturating_add(sign * origin.y)), size)
                };
                let boxes = match result.space {
                    Space::Plane | Space::Tube(_) => live(&result.cells, shown).into_iter(),
                    Space::Finite(..) => Some(shown).into_iter(),
                };
                let hull = boxes.chain(wanted.map(|live| moved(live, -1))).reduce(Rect::hull);
                let both = self.crop.rect_in(result).or(hull).unwrap_or_default();
                (both, moved(both, 1))
            }
        };
        Comparison { found: result.cells.view(found), wanted: cells.view(wanted) }
    }

    /// Says in lines how a result differs from this grid, whose file is called `name`.
    pub fn describe(&self, result: &Pattern, name: &str) -> Result<String> {
        let alignment = self.alignment(result);
        let pair = self.laid_on(result, alignment);
        let found = pair.found.size();
        let wanted = pair.wanted.size();
        let mut text = String::new();
        if found != wanted {
            let what = if alignment == Alignment::Shape { "live cells' box" } else { "grid" };
            writeln!(text, "The {what} is {found} in the result and {wanted} in {name}.")?;
        }
        let Difference { only_wanted, only_found, first } = pair.difference()?;
        if let Some((count, first)) = self.recoloured(result, pair)? {
            let [ours, theirs] = [pair.found, pair.wanted].map(|view| view.window().corner + first);
            let found = result.cells.state(ours);
            let wanted = self.document.cells.state(theirs);
            let cells = if count == 1 {
                "1 live cell is".into()
            } else {
                format!("{count} live cells are")
            };
            writeln!(
                text,
                "{cells} in the wrong state. Cell {ours} is {found} in the result and {wanted} in {name}."
            )?;
        }
        let Some((y, x)) = first else { return Ok(text) };
        let count = match only_wanted + only_found {
            1 => "1 cell differs".to_owned(),
            count => format!("{count} cells differ"),
        };
        let laid = if found == wanted { "" } else { "Laid corner on corner, " };
        writeln!(
            text,
            "{laid}{count}: {only_wanted} alive only in {name} (-), {only_found} only in the result (+)."
        )?;
        let cell = pair.found.window().corner.offset(x, y);
        match self.place(pair.wanted.window().corner.offset(x, y)) {
            Some(place) => writeln!(text, "The first is at {place} of {name}: cell {cell}.")?,
            None => writeln!(text, "The first is cell {cell}.")?,
        }
        let picture = DifferencePicture::new(pair.size(), x, y, |x, y| pair.cell(x, y));
        if let Some((x, y)) = picture.part_from {
            let corner = pair.found.window().corner.offset(x, y);
            writeln!(text, "Its neighbourhood, from cell {corner}:")?;
        }
        text += &picture.rows;
        if alignment != Alignment::Shape && self.matches_by(Alignment::Shape, result)? {
            text += "The live cells have the same shape, in another place.\n";
        }
        Ok(text)
    }

    /// Where an editor shows this cell of a text grid.
    fn place(&self, cell: Point) -> Option<String> {
        let Size { height, .. } = self.document.frame?.size;
        let (x, y) = (cell.x.unsigned_abs(), cell.y.unsigned_abs());
        Some(match self.document.places.of(x, y).filter(|_| y < height && x < 1 << 60)? {
            (line, Some(column)) => format!("line {line}, column {column}"),
            (line, None) => format!("line {line}, field {}", x + 1),
        })
    }
}
