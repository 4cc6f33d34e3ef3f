//! Reduces a pattern under History or Super to what decides the future of its odd states.
//!
//! Trails and labels would hide that a pattern has come back, so no proof may see them.

use super::cycles::search::holds_all_round;
use crate::engine::{Settings, Simulation};
use crate::pattern::{Pattern, PatternView};
use crate::rule::MarkRole;
use crate::world::Stop;

/// The pattern whose odd states run as these do, with two states unless it has boundaries.
pub fn reduced(pattern: &Pattern, settings: Settings) -> Result<PatternView<'_>, Stop> {
    if pattern.rule.mark_role() != Some(MarkRole::Carried) {
        return Ok(PatternView::Whole(pattern));
    } else if !pattern.has_boundaries()? {
        return pattern.counted();
    }
    // Beside a boundary, a label of Super prevents a birth. It lasts only one generation there.
    let erased = pattern.with_marks_erased()?;
    let labelled = Pattern { rule: erased.rule, ..pattern.try_clone()? };
    let is_same = run_alike(&labelled, &erased, 1, settings)?;
    Ok(PatternView::Reduced(Box::new(if is_same { erased } else { labelled })))
}

/// The odd states of a pattern that repeats, if they would do the same without its boundaries.
pub fn unhindered(
    pattern: &Pattern,
    period: u64,
    settings: Settings,
) -> Result<Option<PatternView<'_>>, Stop> {
    let alone = pattern.counted()?;
    let is_same = !pattern.rule.hides_marks() || run_alike(pattern, &alone, period, settings)?;
    Ok(is_same.then_some(alone))
}

/// Whether the cells that count are the same in each of the next so many generations.
fn run_alike(
    one: &Pattern,
    other: &Pattern,
    generations: u64,
    settings: Settings,
) -> Result<bool, Stop> {
    let mut other = Simulation::of(other, settings)?;
    holds_all_round(&mut Simulation::of(one, settings)?, generations, |phase, _| {
        other.advance(1)?;
        phase.counted()?.cells.is_same_as(&other.pattern()?.counted()?.cells)
    })
}
