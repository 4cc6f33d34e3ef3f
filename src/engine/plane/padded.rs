//! The plane, for the engines that need a grid.
//!
//! Cells spread by at most one a generation. So the live box with a dead margin
//! is as good as the plane for as many generations as the margin is wide.

use anyhow::Result;

use crate::engine::Settings;
use crate::engine::effort::Effort;
use crate::engine::finite::Finite;
use crate::world::{Cells, Point, Rect, Rule, Size, Topology};

/// Wide enough that laying the grid out costs less than running it.
const WIDEST_MARGIN: u64 = 64;

/// Runs some of the generations, at least one, and says how many.
pub fn advance(
    cells: &mut Cells,
    rule: Rule,
    settings: Settings,
    generations: u64,
    effort: &mut Effort,
) -> Result<u64> {
    let Some(live) = cells.summary().live_box else { return Ok(generations) };
    let margin = generations.min(WIDEST_MARGIN);
    let corner = Point::new(live.corner.x - margin as i64, live.corner.y - margin as i64);
    let size = Size::new(live.size.width + 2 * margin, live.size.height + 2 * margin);
    let mut grid = Cells::Grid(cells.view(Rect::new(corner, size)).to_grid()?);
    let mut finite = Finite::new(size, Topology::Bounded, rule, settings)?;
    // Stopping early would waste the margin.
    let (mut done, mut whole) = (0, Effort::new(u64::MAX));
    while done < margin {
        done += finite.advance(&mut grid, margin - done, &mut whole)?;
    }
    effort.spend(whole.spent());
    finite.sync(&mut grid)?;
    *cells = grid.translated(corner)?;
    Ok(done)
}
