//! The part of each generation that is looked at.

use super::Pattern;
use crate::world::{Rect, Size};

#[derive(Clone, Copy, Default)]
pub struct Crop {
    pub window: Option<Rect>,
    /// Only the box of the live cells is looked at, inside any window.
    pub trims: bool,
}

impl Crop {
    /// Returns the rectangle to keep, or `None` if there is no window and no trimming. If trimming
    /// finds no live cell, it keeps one dead cell.
    pub fn rect_in(self, pattern: &Pattern) -> Option<Rect> {
        if !self.trims {
            return self.window;
        }
        let within = self.window.unwrap_or_else(|| pattern.frame());
        pattern
            .cells
            .view(within)
            .summary()
            .live_box
            .or(Some(Rect::new(within.corner, Size::new(1, 1))))
    }
}
