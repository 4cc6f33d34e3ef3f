//! Patterns for the engines' tests, and the check that holds an engine to `reference`.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::effort::Effort;
use super::interface::{Cost, Engine, Registration, Task};
use super::kernel::Cpu;
use super::reference::states;
use super::registry::ENGINES;
use super::{EngineChoice, Settings, reference};
use crate::pattern::Pattern;
use crate::rule::{Rule, RuleString};
use crate::world::{Cells, CellsBuilder, Density, Grid, Point, Rect, Size, Space, Topology};

/// It heads down and to the right.
pub const GLIDER: &str = ".O./..O/OOO";
pub const TOPOLOGIES: [Topology; 2] = [Topology::Bounded, Topology::Torus];

pub fn rng(seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(seed)
}

pub fn soup(width: u64, height: u64, density: f64, seed: u64) -> Grid {
    crate::world::soup(Size::new(width, height), seed, Density::new(density).unwrap()).unwrap()
}

/// A soup of all the rule's states, most of them 0 or 1. On the plane it lies left of the origin.
pub fn soup_of_states(rng: &mut Xoshiro256PlusPlus, text: &str, size: Size) -> Pattern {
    let RuleString { rule, space } = text.parse().unwrap();
    let (corner, size) = match space {
        Space::Finite(size, _) => (Point::ORIGIN, size),
        _ => (Point::new(-rng.random_range(0..99), 7), size),
    };
    let mut builder = CellsBuilder::new();
    for (x, y) in (0..size.height).flat_map(|y| (0..size.width).map(move |x| (x, y))) {
        let most = if rng.random_ratio(1, 5) { rule.states() } else { 2 };
        builder.add_run(corner.offset(x, y), 1, rng.random_range(0..most) as u8).unwrap();
    }
    Pattern { cells: builder.finish().unwrap(), space, rule, generation: 0 }
}

/// Puts the cells at `corner` of the grid that the rule names, or else of the plane.
pub fn pattern(rule: &str, cells: Grid, corner: Point) -> Pattern {
    let RuleString { rule, space, .. } = rule.parse().unwrap();
    let Space::Finite(size, _) = space else { return on_plane(rule, cells, corner) };
    let cells = Cells::from(cells).placed(size, corner).unwrap();
    Pattern { cells, space, rule, generation: 0 }
}

pub fn on_plane(rule: Rule, cells: Grid, corner: Point) -> Pattern {
    let cells = Cells::from(cells).translated(corner).unwrap();
    Pattern { cells, space: Space::Plane, rule, generation: 0 }
}

/// Makes a soup of about this size in each shifted or twisted space, under any kind of rule.
pub fn twisted_soups(rng: &mut Xoshiro256PlusPlus, width: u64, height: u64) -> [Pattern; 8] {
    let shift = rng.random_range(-300..300);
    let rules = Vec::from_iter(Rule::samples(24));
    let suffixes = [
        format!("T{width}{shift:+},{height}"),
        format!("T{width},{height}{shift:+}"),
        format!("K{width}*,{height}"),
        format!("K{width},{height}*"),
        format!("K{width}*+1,{height}"),
        format!("K{width},{height}*+1"),
        format!("C{width},{height}"),
        format!("S{height}"),
    ];
    suffixes.map(|suffix| {
        let space = RuleString::space_of(&format!(":{suffix}")).unwrap();
        let Space::Finite(size, topology) = space else { panic!("{suffix}") };
        let rule = rules[rng.random_range(0..rules.len()) * usize::from(rng.random_ratio(2, 3))];
        Pattern::finite(soup(size.width, size.height, 0.4, rng.random()), topology, rule)
    })
}

/// Runs all the generations, in slices of this much effort.
pub fn run(engine: &mut dyn Engine, cells: &mut Cells, mut generations: u64, slice: u64) {
    while generations > 0 {
        generations -= engine.advance(cells, generations, &mut Effort::new(slice)).unwrap();
    }
}

/// The cells after each leg. A grid whose edges the cells cannot reach stands for the plane.
pub fn by_reference(start: &Pattern, legs: &[u64]) -> Vec<Cells> {
    let mut frame = start.frame();
    let mut space = start.space;
    if space == Space::Plane {
        let Rect { corner, size } = frame;
        let margin = legs.iter().sum::<u64>() * start.rule.reach();
        // On a grid of triangles, x + y must stay odd or even.
        let slip = Point::new((corner.x ^ corner.y) & 1, 0);
        let corner = corner - slip;
        let size = Size::new(size.width + 1, size.height);
        let size = Size::new(size.width + 2 * margin, size.height + 2 * margin);
        frame = Rect::new(corner - Point::new(1, 1) * margin as i64, size);
        space = Space::Finite(size, Topology::Bounded);
    }
    let mut cells = start.cells.to_grids(frame).unwrap();
    let task = Task::new(space, start.rule, Settings::of(EngineChoice::Reference));
    let entry = if start.rule.is_plain() { &reference::ENTRY } else { &states::ENTRY };
    let mut engine = (entry.start)(&task, &mut cells).unwrap();
    let after = |&leg| {
        run(&mut *engine, &mut cells, leg, u64::MAX);
        cells.try_clone().unwrap().translated(frame.corner).unwrap()
    };
    legs.iter().map(after).collect()
}

/// Holds the engines that `new` starts on each CPU path to the reference, after each leg.
/// If there are more than two legs, the last is run in the shortest slices.
pub fn check(start: &Pattern, legs: &[u64], new: impl Fn(&Task) -> Vec<(Box<dyn Engine>, Cells)>) {
    let expected = by_reference(start, legs);
    let &Pattern { space, rule, .. } = start;
    let settings = Settings::of(EngineChoice::Auto);
    let task = |cpu| Task::on(cpu, space, rule, settings);
    for (mut engine, mut cells) in Cpu::all().into_iter().flat_map(|cpu| new(&task(cpu))) {
        for (index, (&leg, expected)) in legs.iter().zip(&expected).enumerate() {
            let slice = if index >= 2 && index + 1 == legs.len() { 1 } else { u64::MAX };
            run(&mut *engine, &mut cells, leg, slice);
            engine.export(&mut cells, None).unwrap();
            let found = (engine.summary(&cells), &cells);
            let name = engine.describe();
            assert_eq!(found, (expected.summary(), expected), "{name}, {legs:?}, {start:?}");
        }
    }
}

/// Like `check`, for one engine that is made from a grid.
pub fn check_one<E: Engine + 'static>(
    start: &Pattern,
    legs: &[u64],
    new: impl Fn(&Task, &Grid) -> E,
) {
    let grid = start.view().to_grid().unwrap();
    check(start, legs, |task| vec![(Box::new(new(task, &grid)), Cells::from(grid.clone()))]);
}

pub fn supporting(start: &Pattern) -> impl Iterator<Item = &'static Registration> {
    ENGINES.iter().copied().filter(|entry| (entry.supports)(start.space, start.rule))
}

/// Like `check`, for every engine in the registry that can run the pattern.
pub fn check_all(start: &Pattern, legs: &[u64]) {
    assert!(supporting(start).count() > 1, "no fast engine runs {start:?}");
    check(start, legs, |task| {
        // The reference has only one CPU path, and on a grid it is itself the oracle.
        let wants_reference = task.space == Space::Plane && matches!(task.cpu, Cpu::Portable);
        let entries =
            supporting(start).filter(|entry| wants_reference || entry.name != "reference");
        let started = entries.map(|entry| {
            let mut cells = start.cells.try_clone().unwrap();
            let engine = (entry.start)(task, &mut cells).unwrap();
            assert!(!matches!(entry.cost, Cost::ByActivity(_)) || engine.activity(0).is_some());
            (engine, cells)
        });
        started.collect()
    });
}
