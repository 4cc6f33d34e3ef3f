//! The list of all engines. An engine that is listed here can be chosen, and is tested.

use super::interface::Entry;
use super::{Choice, Settings, dense, hash, list, padded, reference, sparse, thin, tiles, twisted};
use crate::world::{Rule, Size, Space, Stop, Topology};

pub static ENGINES: &[&Entry] = &[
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
];

/// The engines that the user allows, and that can run this rule in this space.
fn allowed(space: Space, rule: Rule, choice: Choice) -> impl Iterator<Item = &'static Entry> {
    let entries = ENGINES.iter().copied();
    entries.filter(move |entry| entry.is_allowed_by(choice) && (entry.supports)(space, rule))
}

/// Like `allowed`, but says why if there are none.
pub fn candidates(space: Space, rule: Rule, choice: Choice) -> Result<Vec<&'static Entry>, Stop> {
    let (entries, name) = (Vec::from_iter(allowed(space, rule, choice)), choice.name());
    if !entries.is_empty() {
        return Ok(entries);
    }
    let Space::Finite(size, topology) = space else {
        rule.check_suits_the_plane().map_err(Stop::refused)?;
        return Err(Stop::refused(format!("--engine {name} cannot run {rule} on the plane")));
    };
    let (grid, plain) = (topology.name(), Space::Finite(Size::new(1, 1), Topology::Bounded));
    Err(Stop::refused(match allowed(plain, Rule::LIFE, choice).next() {
        None => format!(
            "--engine {name} runs only the plane, and this grid is finite: {size} {grid}; drop --engine, or add --infinite"
        ),
        Some(_) => format!(
            "--engine {name} cannot run {rule} on a {size} {grid}; drop --engine, or use --engine dense"
        ),
    }))
}

/// Refuses a grid that is too large to be run with every cell in memory.
pub fn check_room(size: Size, settings: Settings) -> Result<(), Stop> {
    let space = Space::Finite(size, Topology::Bounded);
    let choices = [settings.choice, Choice::Auto].into_iter();
    let mut entries = choices.flat_map(|choice| allowed(space, Rule::LIFE, choice));
    let entry = entries.find(|entry| entry.grid_bytes.is_some());
    Ok(entry.map_or(Ok(()), |entry| entry.check_room(space, settings))?)
}
