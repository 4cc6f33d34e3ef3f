//! Names the mistake in another program that would make it give exactly a golden grid.

use super::golden::Golden;
use crate::engine::{Settings, Simulation};
use crate::world::{Pattern, Space, Topology};

/// The slips that lead from `start` to the golden grid, where the right way leads to `result`.
pub fn slips(
    golden: &Golden,
    start: &Pattern,
    result: &Pattern,
    settings: Settings,
) -> Vec<&'static str> {
    // A guess that cannot be run is only a hint that is not given.
    let matches = |from: &Pattern, space, generations| {
        let run = || {
            let mut simulation = Simulation::new(Pattern { space, ..from.try_clone()? }, settings);
            simulation.advance(generations)?;
            golden.matches(simulation.pattern()?)
        };
        run().unwrap_or(false)
    };
    let (age, mut slips) = ((result.generation - start.generation) as u64, Vec::new());
    if matches(result, result.space, 1) {
        slips.push("one generation more");
    }
    if age > 0 && matches(start, start.space, age - 1) {
        slips.push("one generation fewer");
    }
    if let Space::Finite(size, own) = start.space {
        for (topology, slip) in [
            (Topology::Torus, "edges that wrap (--wrap)"),
            (Topology::Bounded, "dead edges (--bounded, in place of --wrap)"),
        ] {
            if topology != own && matches(start, Space::Finite(size, topology), age) {
                slips.push(slip);
            }
        }
    }
    slips
}
