//! Gives an object its apgcode, and a pattern its built-in name.

use std::sync::OnceLock;

use anyhow::Result;

use crate::engine::CellList;
use crate::format::apgcode::{CodePrefix, Encoder};
use crate::format::library::{self, BuiltInPattern};
use crate::pattern::Pattern;
use crate::rule::Symmetries;
use crate::world::{Point, Stop};

/// A built-in pattern of a longer period is known only in the phase that is listed.
const LONGEST_PERIOD: u64 = 256;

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

/// The name of the built-in pattern that these cells are a phase of. What has no apgcode, such as a
/// methuselah, a gun or a glider on a torus, is known by its shape. A pattern of more states is
/// known only as it is listed.
pub fn built_in_name(pattern: &Pattern, apgcode: Option<&str>) -> Result<Option<&'static str>> {
    static PHASES: OnceLock<Vec<NamedPhase>> = OnceLock::new();
    if let Some(apgcode) = apgcode {
        return Ok(library::name_of(apgcode, pattern.rule));
    }
    let summary = pattern.cells.summary();
    let Some(live) = summary.live_box else { return Ok(None) };
    if !pattern.rule.is_plain() {
        let cells = pattern.cells.cropped(live)?;
        for entry in library::all().filter(|entry| entry.rule == pattern.rule) {
            if entry.document()?.cells.is_same_as(&cells)? {
                return Ok(Some(entry.name));
            }
        }
        return Ok(None);
    }
    let phases = match PHASES.get() {
        Some(phases) => phases,
        None => built_in_phases().map(|phases| PHASES.get_or_init(|| phases))?,
    };
    for NamedPhase { entry, cells, area } in phases {
        if (cells.len() as u128, *area) == (summary.population, live.size.cells())
            && entry.rule == pattern.rule
            && are_alike(&CellList::of(pattern.cells.view(live))?, cells, &entry.rule.symmetries())?
        {
            return Ok(Some(entry.name));
        }
    }
    Ok(None)
}

struct NamedPhase {
    entry: &'static BuiltInPattern,
    cells: CellList,
    /// The area of its bounding box.
    area: u128,
}

fn built_in_phases() -> Result<Vec<NamedPhase>> {
    let mut phases = Vec::new();
    for entry in library::all().filter(|entry| entry.rule.is_plain()) {
        let repeats = entry.apgcode.is_some() || entry.kind == "grows";
        let period = entry.period.filter(|&period| repeats && period <= LONGEST_PERIOD);
        let first = entry.document()?.cells;
        let mut next = CellList::of(first.view(first.summary().live_box.unwrap_or_default()))?;
        for _ in 0..period.unwrap_or(1) {
            let area = next.summary().live_box.unwrap_or_default().size.cells();
            let after = next.next(entry.rule)?;
            phases.push(NamedPhase { entry, cells: std::mem::replace(&mut next, after), area });
        }
    }
    Ok(phases)
}
