//! The dots on the screen with their ages, and the character and colours that they make.
//!
//! Ages are kept only for these dots. Each scene takes over what it can from the one before.

use anyhow::Result;

use super::ink::Ink;
use crate::pattern::Generation;
use crate::view::{Age, Dots, Repertoire, Rgb, Theme, Zoom, blend};
use crate::world::{Cells, Rect, Size, Thumbnail};

pub struct Scene {
    dots: Dots,
    ages: Vec<Age>,
    generation: Generation,
    /// If the rule has colours for its states, this has one for each dot, and ages are not shown.
    colours: Option<Vec<Rgb>>,
}

impl Scene {
    /// Ages move with their cells in a pan. They are lost in a rewind, and if dots change size.
    pub fn new(dots: Dots, generation: Generation, last: Option<&Self>) -> Self {
        let shrink = dots.zoom.shrink(dots.charset);
        let width = dots.thumbnail.width;
        let shares = &dots.thumbnail.shares;
        let mut ages: Vec<Age> = shares.iter().map(|&share| Age::settled(share > 0.0)).collect();
        if let Some(last) = last.filter(|last| last.shrink() == shrink)
            && let Some(elapsed) = Age::between(last.generation, generation, shrink)
        {
            let moved = |now: i64, then: i64| (i128::from(now) - i128::from(then)) >> shrink;
            let right = moved(dots.corner.x, last.dots.corner.x);
            let down = moved(dots.corner.y, last.dots.corner.y);
            for (y, row) in (down..).zip(ages.chunks_exact_mut(width)) {
                for (x, age) in (right..).zip(row) {
                    let is_alive = matches!(age, Age::Alive(_));
                    *age = last.age_at(x, y).map_or(*age, |then| then.after(elapsed, is_alive));
                }
            }
        }
        Self { dots, ages, generation, colours: None }
    }

    /// Gives each dot the colour of its state. A dot of many cells takes that of state 1.
    pub fn colour_by_state(&mut self, cells: &Cells, palette: &[Rgb]) -> Result<()> {
        let Thumbnail { width, height, ref shares } = self.dots.thumbnail;
        let mut states = Vec::from_iter(shares.iter().map(|&share| u8::from(share > 0.0)));
        if self.shrink() == 0 {
            cells.copy_states(
                Rect::new(self.dots.corner, Size::new(width as u64, height as u64)),
                &mut states,
                width,
            )?;
        }
        self.colours = Some(states.iter().map(|&state| palette[usize::from(state)]).collect());
        Ok(())
    }

    fn colour(&self, dot: usize, theme: &Theme) -> Rgb {
        self.colours.as_ref().map_or_else(|| theme.colour(self.ages[dot]), |colours| colours[dot])
    }

    fn shrink(&self) -> u32 {
        self.dots.zoom.shrink(self.dots.charset)
    }

    fn age_at(&self, x: i128, y: i128) -> Option<Age> {
        let within = |at: i128, side: usize| usize::try_from(at).ok().filter(|&at| at < side);
        let (width, height) = (self.dots.thumbnail.width, self.dots.thumbnail.height);
        Some(self.ages[within(y, height)? * width + within(x, width)?])
    }

    /// Without a theme there are no colours, and so no trails.
    pub fn character(&self, column: i128, row: i128, theme: Option<&Theme>) -> (char, Ink) {
        let symbol = self.dots.symbol(column, row);
        let Some(theme) = theme else { return (symbol, Ink::Plain) };
        let dots = self.dots.of(column, row);
        if (self.dots.zoom, self.dots.charset) == (Zoom(0), Repertoire::Unicode) {
            // A half block has a colour for each of its two cells.
            let mut colours = dots.map(|dot| self.colour(dot, theme));
            let [top, bottom] = [(); 2].map(|()| colours.next().unwrap_or(theme.ground));
            return match symbol {
                '▄' => (symbol, Ink::Colour { front: bottom, back: top }),
                _ if top == bottom => (symbol, Ink::Colour { front: top, back: bottom }),
                _ => ('▀', Ink::Colour { front: top, back: bottom }),
            };
        }
        let is_lit = |&dot: &usize| matches!(self.ages[dot], Age::Alive(_));
        let lit = dots.clone().filter(is_lit);
        let dark = dots.filter(|dot| !is_lit(dot));
        let back = mean(dark.map(|dot| self.colour(dot, theme))).unwrap_or(theme.ground);
        let front = mean(lit.map(|dot| self.shaded(dot, theme))).unwrap_or(back);
        (symbol, Ink::Colour { front, back })
    }

    /// A dot of many cells is stronger the more of them live. A lone cell still shows.
    fn shaded(&self, dot: usize, theme: &Theme) -> Rgb {
        // Few patterns are more than half full, and a square root spreads out the sparse ones.
        let strength = (2.0 * self.dots.thumbnail.shares[dot]).sqrt().min(1.0);
        let steps = 5 + (7.0 * strength).round() as u8;
        blend(theme.ground, self.colour(dot, theme), steps, 12)
    }
}

fn mean(colours: impl Iterator<Item = Rgb>) -> Option<Rgb> {
    let add = |(mean, count): (Rgb, u8), colour| (blend(mean, colour, 1, count + 1), count + 1);
    let (mean, count) = colours.fold(([0; 3], 0), add);
    (count > 0).then_some(mean)
}
