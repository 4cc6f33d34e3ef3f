//! Finds what a pattern is called, among the built-in patterns and then in the user's folders.

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

use anyhow::Result;

use super::objects::identity::{are_alike, phases};
use crate::engine::CellList;
use crate::format::apgcode::{CodePrefix, Encoder};
use crate::format::library::{self, BuiltInPattern, folders};
use crate::format::{Format, ReadOptions, Reader};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::world::Rect;

/// Unless it has an apgcode, a built-in pattern of a longer period is known only in its listed phase.
const LONGEST_PERIOD: u64 = 256;
/// A user's pattern of more cells gives nothing its name.
const MOST_CELLS: u128 = 1 << 14;

/// An object has its name under any rule in which it goes through the same phases.
pub fn name_of_object(apgcode: &str, rule: Rule) -> Option<&'static str> {
    let rule = rule.counted();
    let built_in = library::with_apgcode(apgcode);
    if let Some(entry) = built_in.filter(|entry| entry.rule == rule) {
        return Some(entry.name);
    } else if !rule.is_plain() || built_in.is_none() && folders::all().is_empty() {
        return None;
    }
    let options = ReadOptions { from: Some(Format::Apgcode), ..ReadOptions::default() };
    let object = Reader::new(Box::new(apgcode.as_bytes()), options).next()?.ok()?.cells;
    let phases = phases(CellList::of(object.view(Rect::PLANE)).ok()?, rule).ok()?;
    let does_the_same = |other: Rule| {
        let steps_alike = |phase: &CellList| phase.next(other).ok() == phase.next(rule).ok();
        other.is_plain() && !other.has_b0() && !phases.is_empty() && phases.iter().all(steps_alike)
    };
    (built_in.filter(|entry| does_the_same(entry.rule)).map(|entry| entry.name))
        .or_else(|| phases.iter().find_map(|phase| name_in_folders(phase, rule, does_the_same)))
}

/// What has no apgcode, such as a methuselah, a gun or a glider on a torus, is known by its shape.
/// A pattern of more states is then known only as it is listed.
pub fn name_of_pattern(pattern: &Pattern, apgcode: Option<&str>) -> Result<Option<&'static str>> {
    if let Some(apgcode) = apgcode {
        return Ok(name_of_object(apgcode, pattern.rule));
    } else if let Some(name) = built_in_name(pattern)? {
        return Ok(Some(name));
    } else if !pattern.rule.is_plain() || pattern.cells.summary().population > MOST_CELLS {
        return Ok(None);
    }
    Ok(name_in_folders(&CellList::of(pattern.view())?, pattern.rule, |rule| rule == pattern.rule))
}

struct UserPattern {
    name: String,
    rule: Rule,
    cells: CellList,
}

/// The name of the first file that has these cells, turned as `rule` allows, and whose own rule `suits`.
fn name_in_folders(
    cells: &CellList,
    rule: Rule,
    suits: impl Fn(Rule) -> bool,
) -> Option<&'static str> {
    static BY_SHAPE: LazyLock<HashMap<String, Vec<UserPattern>>> = LazyLock::new(|| {
        let mut by_shape = HashMap::<_, Vec<_>>::new();
        for file in folders::all().iter().filter(|file| file.is_small()) {
            if let Ok(document) = file.document()
                && document.cells.summary().population <= MOST_CELLS
                && let Ok(cells) = CellList::of(document.cells.view(Rect::PLANE))
                && let Some(shape) = shape(&cells)
            {
                let rule = document.rule.unwrap_or(Rule::LIFE);
                let name = file.name(&document).to_owned();
                by_shape.entry(shape).or_default().push(UserPattern { name, rule, cells });
            }
        }
        by_shape
    });
    let by_shape = Some(&*BY_SHAPE).filter(|all| !all.is_empty())?;
    let is_alike = |other| matches!(are_alike(cells, other, &rule.symmetries()), Ok(true));
    let mut candidates = by_shape.get(&shape(cells)?)?.iter();
    candidates.find(|it| suits(it.rule) && is_alike(&it.cells)).map(|it| it.name.as_str())
}

/// A text that is the same for these cells in every place and orientation.
fn shape(cells: &CellList) -> Option<String> {
    let mut encoder = Encoder::new(Rule::LIFE);
    encoder.add_phase(cells, &[]).ok().filter(|()| !cells.is_empty())?;
    Some(encoder.code(CodePrefix::StillLife { population: cells.len() as u64 }))
}

fn built_in_name(pattern: &Pattern) -> Result<Option<&'static str>> {
    static PHASES: OnceLock<Vec<NamedPhase>> = OnceLock::new();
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
        if cells.len() as u128 == summary.population
            && *area == live.size.cells()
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
