//! Spells an object's apgcode, and tells whether two lists of cells are the same object.

use super::object::largest_phase;
use crate::analysis::work::push;
use crate::engine::CellList;
use crate::format::apgcode::{CodePrefix, Encoder};
use crate::pattern::Pattern;
use crate::rule::{Rule, Symmetries};
use crate::world::{Cells, Point, Rect, Stop};

/// No more cells than this are stepped in search of an object's phases.
const MOST_WORK: usize = 1 << 22;

/// The apgcode of an object, given an encoder that has seen each of its phases.
pub fn code(phases: Encoder, period: u64, shift: Point, population: u64) -> String {
    phases.code(match (period, shift) {
        (1, Point::ORIGIN) => CodePrefix::StillLife { population },
        (_, Point::ORIGIN) => CodePrefix::Oscillator { period },
        _ => CodePrefix::Spaceship { period },
    })
}

/// Whether one list is the other, moved and turned by one of the symmetries.
pub fn are_alike(one: &CellList, other: &CellList, symmetries: &Symmetries) -> Result<bool, Stop> {
    let Some(&first) = one.first().filter(|_| one.len() == other.len()) else { return Ok(false) };
    for turn in symmetries.turns() {
        let turned = CellList::collect(one.iter().map(|&cell| turn.of(cell - first)))?;
        if turned.shift_from(other).is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Every phase of these cells under a plain rule, or none if they are not seen to come back.
pub fn phases(first: CellList, rule: Rule) -> Result<Vec<CellList>, Stop> {
    let most_cells = largest_phase(first.len() as u128);
    let mut work = 0;
    let mut all = vec![first];
    while work < MOST_WORK && !rule.has_b0() {
        let next = all[all.len() - 1].next(rule)?;
        work += next.len() + 16;
        if next.shift_from(&all[0]).is_some() {
            return Ok(all);
        } else if !(1..=most_cells).contains(&(next.len() as u128)) {
            break;
        }
        push(&mut all, next)?;
    }
    Ok(Vec::new())
}

/// Whether a pattern is this object, in any phase, place and orientation.
pub fn is_phase_of(pattern: &Pattern, object: &Cells) -> Result<bool, Stop> {
    let populations = [&pattern.cells, object].map(|cells| cells.summary().population);
    if !pattern.rule.is_plain() || populations.iter().any(|&count| count > MOST_WORK as u128) {
        return Ok(false);
    }
    let cells = CellList::of(pattern.cells.view(Rect::PLANE))?;
    let symmetries = pattern.rule.symmetries();
    for phase in phases(CellList::of(object.view(Rect::PLANE))?, pattern.rule)? {
        if are_alike(&phase, &cells, &symmetries)? {
            return Ok(true);
        }
    }
    Ok(false)
}
