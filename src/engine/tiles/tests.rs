use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::*;
use crate::engine::reference::Universe;
use crate::system::memory;
use crate::world::{Cells, Density, Grid, Point, Rect, Size, Topology, TreeBuilder, soup};

type Live = BTreeSet<(i64, i64)>;

/// Heads down and to the right.
const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
const BLINKER: [(i64, i64); 3] = [(0, 0), (1, 0), (2, 0)];

fn moved<'a>(cells: impl IntoIterator<Item = &'a (i64, i64)>, x: i64, y: i64) -> Live {
    cells.into_iter().map(|cell| (cell.0 + x, cell.1 + y)).collect()
}

fn live_in(grid: &Grid) -> Live {
    let all = (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| (x, y)));
    all.filter(|&(x, y)| grid.is_alive(x, y)).map(|(x, y)| (x as i64, y as i64)).collect()
}

fn cells_of(live: &Live) -> Cells {
    let mut builder = TreeBuilder::new();
    live.iter().for_each(|&(x, y)| builder.add(Point::new(x, y), 1).unwrap());
    Cells::Tree(builder.finish().unwrap())
}

fn tiles_of(live: &Live, space: Space, rule: Rule, cpu: Cpu) -> Tiles {
    Tiles::new(cells_of(live).view(Rect::PLANE), space, Circuit::new(rule, cpu), cpu).unwrap()
}

fn life(live: &Live, space: Space) -> Tiles {
    tiles_of(live, space, Rule::LIFE, Cpu::detect(crate::engine::Simd::Avx512))
}

fn run(tiles: &mut Tiles, generations: u64) {
    assert_eq!(tiles.advance(generations, &mut Effort::new(u64::MAX)).unwrap(), generations);
}

#[track_caller]
fn assert_holds(tiles: &Tiles, expected: &Live, case: &str) {
    let mut live = Live::new();
    let collect = |at: Point, bits: u64| {
        live.extend((0..64).filter(|bit| bits >> bit & 1 == 1).map(|bit| (at.x + bit, at.y)));
        Ok(())
    };
    tiles.for_each_word(collect).unwrap();
    assert_eq!(live.symmetric_difference(expected).next(), None, "{tiles}: {case}");
    assert_eq!(tiles.summary(), cells_of(expected).summary(), "{tiles}: {case}");
}

/// Runs the reference on a grid, and tiles on its cells moved by `by`, through the same legs.
fn hold_to_reference(mut grid: Grid, space: Space, by: (i64, i64), rule: Rule, legs: &[u64]) {
    let topology =
        if let Space::Finite(_, topology) = space { topology } else { Topology::Bounded };
    let mut universe = Universe::new(&grid, topology, rule).unwrap();
    let start = moved(&live_in(&grid), by.0, by.1);
    let mut all: Vec<_> =
        Cpu::all().into_iter().map(|cpu| tiles_of(&start, space, rule, cpu)).collect();
    for (index, &leg) in legs.iter().enumerate() {
        (0..leg).for_each(|_| universe.step());
        universe.copy_to(&mut grid);
        let expected = moved(&live_in(&grid), by.0, by.1);
        for tiles in &mut all {
            run(tiles, leg);
            assert_holds(tiles, &expected, &format!("{space:?} at {by:?}, {:?}", &legs[..=index]));
        }
    }
}

fn padded_soup(size: Size, margin: u64, seed: u64) -> Grid {
    let cells = soup(size, seed, Density::new(0.35).unwrap()).unwrap();
    let corner = Point::new(-(margin as i64), -(margin as i64));
    let window = Rect::new(corner, Size::new(size.width + 2 * margin, size.height + 2 * margin));
    cells.view().within(window).to_grid().unwrap()
}

#[test]
fn every_kind_of_rule_matches_the_reference_anywhere_on_the_plane() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(5);
    let rules = Rule::samples(3).filter(|&rule| Tiles::supports(Space::Plane, rule));
    for (index, rule) in rules.enumerate() {
        let far = [0, Point::FURTHEST - 200, 100 - Point::FURTHEST][index % 3];
        let by = (far - rng.random_range(0..100), far - rng.random_range(0..100));
        let grid = padded_soup(Size::new(60, 25), 36, rng.random());
        hold_to_reference(grid, Space::Plane, by, rule, &[0, 1, 1, 18, 5, 10]);
    }
}

#[test]
fn finite_grids_match_the_reference_however_the_tiles_divide_them() {
    let sides = [1, 2, 5, 6, 7, 11, 51, 52, 53, 57, 58, 64, 104, 105, 161];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(6);
    let rules: Vec<_> = Rule::samples(2).filter(|rule| !rule.has_b0()).collect();
    for topology in [Topology::Bounded, Topology::Torus] {
        for side in sides {
            let other = sides[rng.random_range(3..sides.len() - 1)];
            for size in [Size::new(side, other), Size::new(other, side)] {
                let space = Space::Finite(size, topology);
                let is_supported = topology == Topology::Bounded || side >= 6;
                assert_eq!(Tiles::supports(space, Rule::LIFE), is_supported, "{space:?}");
                for rule in [Rule::LIFE, rules[rng.random_range(0..rules.len())]] {
                    if is_supported {
                        let grid = padded_soup(size, 0, rng.random());
                        hold_to_reference(grid, space, (0, 0), rule, &[1, 12, 9]);
                    }
                }
            }
        }
    }
}

#[test]
fn soups_match_the_reference_while_their_tiles_fall_asleep_and_are_woken() {
    for (seed, topology) in [(1, Topology::Torus), (2, Topology::Bounded), (3, Topology::Torus)] {
        let grid = padded_soup(Size::new(37, 30), 62, seed);
        let space = Space::Finite(grid.size(), topology);
        hold_to_reference(grid, space, (0, 0), Rule::LIFE, &[300, 2, 2, 2, 1, 1, 1, 401]);
    }
}

#[test]
fn threads_change_neither_the_cells_nor_the_effort() {
    // Gliders, with sleepers between them, in enough tiles for a round to be shared.
    let copies = |cells: &[(i64, i64)], x: i64, y: i64| -> Live {
        (0..400).flat_map(|n| moved(cells, x + 104 * (n % 20), y + 104 * (n / 20))).collect()
    };
    let blinkers = copies(&BLINKER, 90, 20);
    let efforts = [1, 3].map(|threads| {
        let start = &copies(&GLIDER, 44, 44) | &blinkers;
        let mut tiles = life(&start, Space::Plane).with_threads(move || threads);
        let mut effort = Effort::new(u64::MAX);
        assert_eq!(tiles.advance(96, &mut effort).unwrap(), 96);
        assert_holds(&tiles, &(&copies(&GLIDER, 68, 68) | &blinkers), "shared");
        effort.spent()
    });
    assert_eq!(efforts[0], efforts[1]);
}

#[test]
fn a_sleeper_wakes_for_a_glider_from_any_side() {
    let block = [(0, 0), (1, 0), (0, 1), (1, 1)];
    for (dx, dy) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
        for (x, y) in [(52, 52), (51, 51), (50, 75), (75, 52), (56, 46)] {
            let glider = GLIDER.map(|(gx, gy)| (x + dx * (gx - 30), y + dy * (gy - 30)));
            let mut grid = Grid::new(Size::new(110, 110)).unwrap();
            for (x, y) in moved(&block, x, y).into_iter().chain(glider) {
                grid.set(x as usize, y as usize, true);
            }
            let space = Space::Finite(grid.size(), Topology::Bounded);
            hold_to_reference(grid, space, (0, 0), Rule::LIFE, &[138]);
        }
    }
}

#[test]
fn ash_sleeps_through_any_number_of_generations_and_keeps_its_phase() {
    let mut tiles = life(&moved(&BLINKER, -1, 0), Space::Plane);
    assert!(tiles.cost() > 0.0);
    run(&mut tiles, 6);
    assert_eq!(tiles.cost(), 0.0);
    run(&mut tiles, (1 << 62) + 1);
    assert_holds(&tiles, &Live::from([(0, -1), (0, 0), (0, 1)]), "an odd generation");
}

#[test]
fn a_glider_leaves_no_tiles_behind_as_it_wraps_round_a_vast_torus() {
    let side = 1_000_000_000;
    let space = Space::Finite(Size::new(side as u64, side as u64), Topology::Torus);
    let mut tiles = life(&moved(&GLIDER, side - 1000, side - 2000), space);
    run(&mut tiles, 20_000);
    assert_holds(&tiles, &moved(&GLIDER, 4000, 3000), "wrapped");
    assert!(tiles.mosaic.tiles.len() <= 8, "{} tiles", tiles.mosaic.tiles.len());
}

#[test]
fn a_slice_ends_with_its_effort_but_runs_at_least_a_round() {
    let mut tiles = life(&moved(&GLIDER, 20, 20), Space::Plane);
    assert_eq!(tiles.advance(1000, &mut Effort::new(0)).unwrap(), Tiles::STRIDE);
    let done = tiles.advance(1 << 40, &mut Effort::new(100_000)).unwrap();
    assert!((100..100_000).contains(&done), "{done}");
}

#[test]
fn a_mark_is_met_only_by_the_same_cells_in_the_same_place() {
    let mut tiles =
        life(&moved(&GLIDER, 20, 20), Space::Finite(Size::new(156, 156), Topology::Torus));
    assert!(!tiles.is_at_mark());
    tiles.mark().unwrap();
    for generation in 1..=1300 {
        run(&mut tiles, 1);
        assert_eq!(tiles.is_at_mark(), generation % 624 == 0, "generation {generation}");
    }
    let mut dying = life(&Live::from([(20, 20)]), Space::Plane);
    dying.mark().unwrap();
    run(&mut dying, 12);
    assert_eq!(dying.mosaic.ids().count(), 0);
    assert!(!dying.is_at_mark());
}

#[test]
fn a_glider_stops_whole_at_the_end_of_the_coordinates() {
    for way in [1, -1] {
        let glider_at =
            |x| moved(&GLIDER, x, 0).iter().map(|&(x, y)| (way * x, y)).collect::<Live>();
        let mut tiles = life(&glider_at(Point::FURTHEST - 32), Space::Plane);
        assert_eq!(tiles.advance(1000, &mut Effort::new(u64::MAX)).unwrap(), 120);
        let refusal = tiles.advance(1000, &mut Effort::new(u64::MAX)).unwrap_err();
        assert_eq!(refusal.to_string(), crate::world::Stop::OutOfRange.to_string());
        assert_holds(&tiles, &moved(&glider_at(Point::FURTHEST - 2), 0, 30), "at the edge");
    }
}

#[test]
fn running_out_of_memory_loses_nothing() {
    let gliders = (0..20).flat_map(|n| moved(&GLIDER, 20 + 208 * n, 20)).collect();
    let mut tiles = life(&gliders, Space::Plane);
    let done = memory::with_budget(tiles.mosaic.bytes() as u64, || {
        let done = tiles.advance(400, &mut Effort::new(u64::MAX)).unwrap();
        let refusal = tiles.advance(400, &mut Effort::new(u64::MAX)).unwrap_err();
        assert!(refusal.to_string().contains("budget"), "{refusal}");
        assert!(tiles.mark().is_err());
        done
    });
    run(&mut tiles, 400 - done);
    assert_holds(&tiles, &moved(&gliders, 100, 100), "resumed");
}
