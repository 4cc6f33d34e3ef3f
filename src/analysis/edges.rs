//! Whether what repeats on a finite grid owes anything to the grid's edges.

use anyhow::Result;

use crate::engine::{Choice, Settings, Simulation};
use crate::world::{Pattern, Space};

/// Whether the cells would be the very same on the plane, in each of so many generations.
pub fn runs_as_on_the_plane(
    pattern: &Pattern,
    generations: u64,
    settings: Settings,
) -> Result<bool> {
    if pattern.space == Space::Plane || pattern.rule.has_b0() {
        return Ok(pattern.space == Space::Plane);
    }
    let settings = Settings { choice: Choice::Auto, ..settings };
    let mut here = Simulation::of(pattern, settings)?;
    let copy = pattern.try_clone()?;
    let mut there = Simulation::new(Pattern { space: Space::Plane, ..copy }, settings);
    for _ in 0..generations {
        here.advance(1)?;
        there.advance(1)?;
        if !here.pattern()?.cells.is_same_as(&there.pattern()?.cells)? {
            return Ok(false);
        }
    }
    Ok(true)
}
