//! Finds the isotropic rules under which a pattern has the very same history.

use super::analyst::Description;
use crate::engine::{CellList, Monitor};
use crate::pattern::Pattern;
use crate::rule::{Neighbourhoods, RuleRange};
use crate::world::{Space, Stop};

/// No more cells than this are stepped, in all the generations together.
const MOST_WORK: u128 = 1 << 26;

/// Notes every neighbourhood that ever turns up. That can be done only if the whole pattern dies or
/// comes back, and on a finite grid only if it would do the same on the plane.
pub fn rule_range(
    pattern: &Pattern,
    description: &Description,
    monitor: &Monitor,
) -> Result<Option<RuleRange>, Stop> {
    let Description { fate, start, apgcode, .. } = description;
    let is_alone =
        apgcode.is_some() || pattern.space == Space::Plane && !pattern.rule.hides_marks();
    let pattern = &*pattern.counted()?;
    let Some(lifespan) = fate.lifespan.filter(|_| is_alone && pattern.has_objects()) else {
        return Ok(None);
    };
    let period = if description.final_population == Some(0) { Some(0) } else { fate.period };
    let Some(period) = period.filter(|_| start.population < MOST_WORK >> 4) else {
        return Ok(None);
    };
    let mut seen: Neighbourhoods = [false; _];
    // The background is empty, and must stay so.
    seen[0] = true;
    let mut cells = CellList::of(pattern.view())?;
    let mut settled = CellList::default();
    let mut work = 0;
    for generation in 0..lifespan.saturating_add(period) {
        monitor.check()?;
        work += cells.len() as u128 + 16;
        if work > MOST_WORK {
            return Ok(None);
        } else if generation == lifespan {
            settled = cells.try_clone()?;
        }
        cells = cells.next_by(|neighbourhood| {
            seen[neighbourhood] = true;
            pattern.rule.next(neighbourhood)
        })?;
    }
    let is_back = cells.is_empty() || cells.shift_from(&settled).is_some();
    Ok(pattern.rule.range_over(&seen).filter(|_| is_back))
}
