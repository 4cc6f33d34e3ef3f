//! The list of all engines. An engine that is listed here can be chosen, and is tested.

use super::grid::{bytes, dense, padded, thin, twisted};
use super::interface::Registration;
use super::reference::states;
use super::tiled::{sparse, tiles};
use super::{EngineChoice, Settings, hash, list, reference};
use crate::rule::Rule;
use crate::world::{Size, Space, Stop, Topology};

pub static ENGINES: &[&Registration] = &[
    &reference::ENTRY,
    &dense::ENTRY,
    &thin::ENTRY,
    &twisted::ENTRY,
    &tiles::ENTRY,
    &sparse::ENTRY,
    &hash::ENTRY,
    &list::ENTRY,
    &padded::REFERENCE,
    &padded::DENSE,
    &states::ENTRY,
    &bytes::ENTRY,
    &hash::STATES,
    &padded::AUTOMATIC,
];

/// The engines that the user allows, and that can run this rule in this space.
fn allowed(
    space: Space,
    rule: Rule,
    choice: EngineChoice,
) -> impl Iterator<Item = &'static Registration> {
    let entries = ENGINES.iter().copied();
    entries.filter(move |entry| entry.is_allowed_by(choice) && (entry.supports)(space, rule))
}

/// Like `allowed`, but says why if there are none.
pub fn candidates(
    space: Space,
    rule: Rule,
    choice: EngineChoice,
) -> Result<Vec<&'static Registration>, Stop> {
    let entries = Vec::from_iter(allowed(space, rule, choice));
    let name = choice.name();
    if !entries.is_empty() {
        return Ok(entries);
    }
    let place = space.name();
    let plain = Space::Finite(Size::new(1, 1), Topology::Bounded);
    Err(Stop::refused(match (allowed(space, rule, EngineChoice::Auto).next(), space) {
        (None, Space::Finite(..)) => {
            format!("{rule} cannot run on a {place}; add --wrap or --bounded")
        }
        (None, _) if rule.hides_marks() => format!(
            "{rule} would fill the {place} with marks; drop them with --rule {}, or give the pattern a grid with --size WxH",
            rule.counted(),
        ),
        (None, _) => format!(
            "{rule} brings dead cells to life far from any live one, which would fill the {place}; give the pattern a grid with --size WxH"
        ),
        (_, Space::Finite(..)) if allowed(plain, Rule::LIFE, choice).next().is_none() => format!(
            "--engine {name} runs only the plane, and this grid is finite: {place}; drop --engine, or add --infinite"
        ),
        (_, Space::Plane) => format!(
            "--engine {name} cannot run {rule} on the plane; drop --engine, or use --engine dense"
        ),
        _ => format!(
            "--engine {name} cannot run {rule} on a {place}; drop --engine, or use --engine dense"
        ),
    }))
}

/// Refuses a grid that is too large to be run with every cell in memory.
pub fn check_room(size: Size, settings: Settings) -> Result<(), Stop> {
    let space = Space::Finite(size, Topology::Bounded);
    let choices = [settings.choice, EngineChoice::Auto].into_iter();
    let mut entries = choices.flat_map(|choice| allowed(space, Rule::LIFE, choice));
    let entry = entries.find(|entry| entry.grid_bytes.is_some());
    Ok(entry.map_or(Ok(()), |entry| entry.check_room(space, settings))?)
}
