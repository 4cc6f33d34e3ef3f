use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::*;
use crate::engine::reference::Universe;
use crate::system::memory;
use crate::world::{Density, Grid, Point, RuleString, Size, Topology, soup};

const R_PENTOMINO: &str = ".OO/OO./.O.";
const GLIDER: &str = ".O./..O/OOO";

fn plane(rule: Rule, choice: Choice) -> Plane {
    Plane::new(rule, Settings::of(choice), 0).unwrap()
}

fn at(grid: &Grid, corner: Point) -> Cells {
    Cells::Grid(grid.clone()).translated(corner).unwrap()
}

/// Runs in slices of this much effort, and leaves the cells up to date.
fn run(plane: &mut Plane, cells: &mut Cells, mut generations: u64, slice: u64) -> Result<()> {
    while generations > 0 {
        generations -= plane.advance(cells, generations, &mut Effort::new(slice))?;
    }
    plane.sync(cells)
}

/// The textbook's answer, on a grid too large for the cells to reach its edges.
fn by_reference(grid: &Grid, corner: Point, rule: Rule, generations: u64) -> Cells {
    let margin = generations as i64;
    let size = Size::new(grid.size().width + 2 * generations, grid.size().height + 2 * generations);
    let mut padded =
        grid.view().within(Rect::new(Point::new(-margin, -margin), size)).to_grid().unwrap();
    let mut universe = Universe::new(&padded, Topology::Bounded, rule).unwrap();
    (0..generations).for_each(|_| universe.step());
    universe.copy_to(&mut padded);
    at(&padded, Point::new(corner.x - margin, corner.y - margin))
}

#[test]
fn every_engine_matches_the_reference_anywhere_on_the_plane_under_any_rule() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(6);
    for rule in Rule::samples(24).filter(|rule| !rule.has_b0()).chain([Rule::LIFE; 12]) {
        let size = Size::new(rng.random_range(1..70), rng.random_range(1..40));
        let grid = soup(size, rng.random(), Density::HALF).unwrap();
        let reach = [70, 1 << 61][rng.random_range(0..2)];
        let corner = Point::new(rng.random_range(-reach..reach), rng.random_range(-reach..reach));
        let legs = [rng.random_range(1..20), rng.random_range(1..60)];
        let expected = by_reference(&grid, corner, rule, legs.iter().sum());
        let mut ways = [Choice::Auto, Choice::Tiles, Choice::Dense]
            .map(|choice| (choice, Cpu::Portable))
            .to_vec();
        ways.extend(Cpu::all().into_iter().map(|cpu| (Choice::Hash, cpu)));
        for (choice, cpu) in ways {
            let (mut plane, mut cells) = (plane(rule, choice), at(&grid, corner));
            plane.hash = Hash::new(Circuit::new(rule, cpu), cpu);
            run(&mut plane, &mut cells, legs[0], u64::MAX).unwrap();
            run(&mut plane, &mut cells, legs[1], 1).unwrap();
            assert_eq!(cells, expected, "{choice:?}, {cpu}, {rule}, {legs:?}, {size} at {corner}");
            assert_eq!(plane.summary(&cells), expected.summary());
        }
    }
}

#[test]
fn changing_engine_in_mid_run_changes_no_cell() {
    let (grid, corner) = (soup(Size::new(40, 30), 1, Density::HALF).unwrap(), Point::new(-33, -7));
    let (mut plane, mut cells) = (plane(Rule::LIFE, Choice::Hash), at(&grid, corner));
    for leg in [17, 1, 32, 9] {
        run(&mut plane, &mut cells, leg, u64::MAX).unwrap();
        // A leap that is left unfinished must not come back to haunt the next.
        assert_eq!(plane.hash(&mut cells, 16, &mut Effort::new(1)).unwrap(), 0);
        plane.take_up_tiles(&mut cells, "test").unwrap();
        run(&mut plane, &mut cells, leg, u64::MAX).unwrap();
        plane.take_up_hashing(&mut cells, "test").unwrap();
    }
    assert_eq!(plane.history().len(), 9);
    assert_eq!(cells, by_reference(&grid, corner, Rule::LIFE, 118));
}

#[test]
fn auto_leaves_chaos_to_tiles_and_takes_ash_to_hashing() {
    let grid = soup(Size::new(300, 300), 2, Density::HALF).unwrap();
    let finish = |choice| {
        let (mut plane, mut cells) = (plane(Rule::LIFE, choice), Cells::Grid(grid.clone()));
        run(&mut plane, &mut cells, 2000, 1 << 20).unwrap();
        let was_tiled = plane.tiles.is_some();
        run(&mut plane, &mut cells, 1 << 40, 1 << 20).unwrap();
        (cells, was_tiled, plane.tiles.is_some())
    };
    assert_eq!(finish(Choice::Auto), (finish(Choice::Hash).0, true, false));
}

#[test]
fn a_small_budget_forces_collections_in_mid_step_and_changes_no_cell() {
    let grid = soup(Size::new(100, 100), 3, Density::HALF).unwrap();
    let finish = |choice, slice| {
        let (mut plane, mut cells) = (plane(Rule::LIFE, choice), Cells::Grid(grid.clone()));
        run(&mut plane, &mut cells, 3001, slice).map(|()| (cells, plane.hash.tally.collections))
    };
    let (expected, _) = finish(Choice::Tiles, u64::MAX).unwrap();
    for slice in [u64::MAX, 5000] {
        let (cells, collections) =
            memory::with_budget(100 << 10, || finish(Choice::Hash, slice)).unwrap();
        assert!(collections > 12, "{collections} collections in nine leaps");
        assert_eq!(cells, expected);
    }
    let refusal = memory::with_budget(20 << 10, || finish(Choice::Hash, u64::MAX)).unwrap_err();
    assert!(refusal.to_string().contains("budget"), "{refusal}");
}

#[test]
fn the_r_pentomino_has_116_cells_for_ever() {
    let (mut plane, mut cells) =
        (plane(Rule::LIFE, Choice::Auto), Cells::Grid(Grid::drawn(R_PENTOMINO)));
    for leg in [1103, 1, (1 << 62) - 1104] {
        run(&mut plane, &mut cells, leg, u64::MAX).unwrap();
        assert_eq!(cells.summary().population, 116);
    }
}

#[test]
fn auto_keeps_leaping_when_its_credit_passes_64_bits() {
    // Under this rule one cell grows into a fractal, at the speed of light.
    let rule = "B1/S12".parse::<RuleString>().unwrap().rule;
    let (mut plane, mut cells) = (plane(rule, Choice::Auto), Cells::Grid(Grid::drawn("O")));
    let (mut left, mut slices) = (1 << 61, 0);
    while left > 0 && slices < 1000 {
        left -= plane.advance(&mut cells, left, &mut Effort::new(1 << 24)).unwrap();
        slices += 1;
    }
    assert_eq!((left, cells.summary().live_box.unwrap().size.width), (0, (1 << 62) + 1));
}

#[test]
fn a_glider_flies_to_the_end_of_the_range_and_no_further() {
    let glider = Grid::drawn(GLIDER);
    let [start, end] = [Point::FURTHEST - 102, Point::FURTHEST - 2].map(|at| Point::new(at, at));
    for choice in [Choice::Auto, Choice::Tiles, Choice::Hash, Choice::Dense] {
        let (mut plane, mut cells) = (plane(Rule::LIFE, choice), at(&glider, start));
        run(&mut plane, &mut cells, 400, u64::MAX).unwrap();
        assert_eq!(cells, at(&glider, end), "{choice:?}");
        let refusal = run(&mut plane, &mut cells, 4, u64::MAX).unwrap_err();
        assert_eq!(refusal.to_string(), crate::world::Stop::OutOfRange.to_string(), "{choice:?}");
    }
}
