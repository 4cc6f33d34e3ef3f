//! Reads a picture that `life` drew, by the legend that it carries.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};

use super::pixels::Pixels;
use crate::format::values::ValueGrid;
use crate::format::{Declarations, ReadOptions};
use crate::pattern::Legend;
use crate::world::{Cells, Place, Size};

const REMEDY: &str = "read it as any other picture with --cell-size, --threshold and --foreground";

pub fn cells(
    pixels: &Pixels,
    legend: &Legend,
    declared: &mut Declarations,
    options: ReadOptions,
) -> Result<(Cells, Size)> {
    let &Legend::Exact { size, scale, ref colours, ref rule } = legend else {
        bail!(
            "this picture was reduced when it was drawn, so it does not hold each cell; draw it with --scale 1"
        );
    };
    let drawn = Size::new(size.width.saturating_mul(scale), size.height.saturating_mul(scale));
    ensure!(
        drawn == pixels.size,
        "life drew this picture with {drawn} pixels, and it now has {}; {REMEDY}",
        pixels.size
    );
    if let Some(rule) = rule {
        declared.take_rule(rule, Place::line(1), options)?;
    }
    let mut states = HashMap::new();
    for (state, colours) in (0..=u8::MAX).zip(colours) {
        states.extend(colours.iter().map(|&[red, green, blue]| ([red, green, blue, 255], state)));
    }
    let mut grid = ValueGrid::new(size, colours.len() as u16)?;
    let mut row = Vec::new();
    // Most cells are like the one before, which saves looking them up.
    let mut last = None;
    while let count @ 1.. = grid.next_piece() {
        let first = grid.next_cell();
        row.clear();
        for x in first.x as u64..first.x as u64 + count as u64 {
            let at = Pixels::middle_of(x, first.y as u64, scale);
            let colour = pixels.colour(at);
            let state = match last {
                Some((known, state)) if known == colour => state,
                _ => {
                    let &state = states.get(&colour).with_context(|| {
                        format!("pixel {at} is in none of the colours that life drew this picture in; {REMEDY}")
                    })?;
                    declared.state(state.into(), options, || Place::line(1))?
                }
            };
            last = Some((colour, state));
            row.push(state);
        }
        grid.push_states(&row);
    }
    Ok((grid.finish(), size))
}
