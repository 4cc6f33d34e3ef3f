//! Several grids as one NumPy array. Its header has their number, so they are held until the last.

use anyhow::anyhow;

use crate::format::{self, Credits, Notation, Subject};
use crate::pattern::{Crop, Pattern};
use crate::run::failure::Failure;
use crate::run::runner::Runner;
use crate::system::memory;
use crate::world::{Rect, Stop};

#[derive(Default)]
pub struct Stack {
    grids: Vec<Pattern>,
    /// The part of every grid that is written. On the plane it grows to hold them all.
    window: Option<Rect>,
    /// Whether the window is a whole grid or the user's, which must not grow.
    is_fixed: bool,
}

impl Stack {
    pub fn add(&mut self, pattern: &Pattern, crop: Crop) -> Result<(), Failure> {
        let own = crop.rect_in(pattern).unwrap_or_else(|| pattern.frame());
        let is_fixed = !crop.trims && (pattern.space.is_finite() || crop.window.is_some());
        if let Some(window) = self.window.filter(|&window| window != own)
            && (is_fixed || self.is_fixed)
        {
            return Err(Failure::Input(anyhow!(
                "the grids of one array are all of one size, and this is {} after {}; choose the box with --window X,Y,WxH, or give each a file with --output-each",
                own.size,
                window.size,
            )));
        }
        self.is_fixed = is_fixed;
        self.window = Some(self.window.map_or(own, |window| window.hull(own)));
        memory::grow(&mut self.grids, 1, "holding the array").map_err(Stop::from)?;
        self.grids.push(pattern.try_clone()?);
        Ok(())
    }

    pub fn write(self, runner: &mut Runner) -> Result<(), Failure> {
        let Some(window) = self.window else { return Ok(()) };
        let credits = Credits::default();
        let notation = Notation::default();
        let subjects = self.grids.iter().map(|pattern| Subject {
            view: pattern.cells.view(window),
            ..Subject::of(pattern, &credits, &notation)
        });
        runner.try_write(|out| format::write_stack(out, subjects.clone()))
    }
}
