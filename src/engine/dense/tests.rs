use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::*;
use crate::engine::reference::Universe;
use crate::world::{Density, Size, soup};

const ONE_BAND: Plan = Plan { bands: 1, halo: 1, threads: 1 };
const TOPOLOGIES: [Topology; 2] = [Topology::Bounded, Topology::Torus];

/// Runs each leg in turn, comparing cells and summary with the reference's after every one.
fn check_rule(rule: Rule, grid: &Grid, topology: Topology, plan: Plan, legs: &[u64]) {
    let mut universe = Universe::new(grid, topology, rule).unwrap();
    let load = |cpu| Dense::new(grid, topology, rule, plan, cpu).unwrap();
    let mut engines: Vec<_> = Cpu::all().into_iter().map(load).collect();
    let (mut expected, mut found) = (grid.clone(), grid.clone());
    for &generations in legs {
        (0..generations).for_each(|_| universe.step());
        universe.copy_to(&mut expected);
        for dense in &mut engines {
            dense.advance_on(plan.threads, generations);
            dense.copy_to(&mut found).unwrap();
            assert_eq!(
                found, expected,
                "{dense}, {rule}, {topology:?}, legs {legs:?}, from {grid:?}"
            );
            assert_eq!(
                dense.summary(),
                expected.view().summary(),
                "{dense}, {topology:?}, from {grid:?}"
            );
        }
    }
}

fn check(grid: &Grid, topology: Topology, plan: Plan, legs: &[u64]) {
    check_rule(Rule::LIFE, grid, topology, plan, legs);
}

fn seeded(width: u64, height: u64, chance: f64) -> Grid {
    soup(Size::new(width, height), width << 32 | height, Density::new(chance).unwrap()).unwrap()
}

#[test]
fn every_path_is_right_on_all_512_neighbourhoods() {
    let mut grid = Grid::new(Size::new(3 * 512, 48)).unwrap();
    for (x, y) in (0..grid.width()).flat_map(|x| (0..48).map(move |y| (x, y))) {
        grid.set(x, y, (x / 3) >> (3 * (y % 3) + x % 3) & 1 == 1);
    }
    for rule in Rule::samples(8) {
        check_rule(rule, &grid, Topology::Torus, ONE_BAND, &[1]);
    }
}

#[test]
fn every_kind_of_rule_matches_the_reference_at_edges_and_between_bands() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(5);
    for rule in Rule::samples(60) {
        let plan = Plan { bands: rng.random_range(1..4), halo: 2, threads: 2 };
        let grid = seeded(rng.random_range(1..140), rng.random_range(6..90), 0.4);
        check_rule(rule, &grid, TOPOLOGIES[rng.random_range(0..2)], plan, &[1, 4]);
    }
}

#[test]
fn every_path_matches_the_reference_across_word_and_lane_boundaries() {
    for width in [1, 2, 3, 31, 63, 64, 65, 127, 128, 129, 200] {
        for height in [1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 26] {
            for topology in TOPOLOGIES {
                check(&seeded(width, height, 0.4), topology, ONE_BAND, &[0, 1, 2, 5]);
            }
        }
    }
}

#[test]
fn every_path_matches_the_reference_where_blocks_pass_64_columns() {
    for width in [4032, 4095, 4096, 4097, 4160, 8193] {
        for topology in TOPOLOGIES {
            check(&seeded(width, 11, 0.4), topology, ONE_BAND, &[0, 3]);
        }
    }
}

#[test]
fn any_bands_halos_and_threads_match_the_reference() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for case in 0..120 {
        let (bands, halo) = (rng.random_range(2..7), rng.random_range(1..7));
        let plan = Plan { bands, halo, threads: rng.random_range(1..6) };
        let height = (bands * halo) as u64 + rng.random_range(0..30);
        let grid = seeded(rng.random_range(1..200), height, [0.4, 0.4, 0.06][case % 3]);
        let legs = [rng.random_range(0..3), rng.random_range(1..25), halo as u64];
        check(&grid, TOPOLOGIES[case % 2], plan, &legs);
    }
}

#[test]
fn the_plan_for_a_large_grid_uses_bands_and_threads_and_is_right() {
    let grid = seeded(700, 1100, 0.4);
    let plan = Plan::new(grid.size(), || 2);
    assert!(plan.bands > 1 && plan.threads == 2, "{plan:?}");
    check(&grid, Topology::Torus, plan, &[plan.halo as u64 + 1]);
}

#[test]
fn no_plan_has_a_band_shorter_than_its_halo() {
    for width in [1, 64, 1000, 100_000, 10_000_000] {
        for height in (1..300).chain([1023, 1025, 100_000]) {
            for cores in [1, 2, 3, 64] {
                let plan = Plan::new(Size::new(width, height), || cores);
                let fits = |rows: Rows| rows.count >= rows.above.max(rows.below).max(1);
                assert!(plan.rows(height as usize, true).all(fits), "{width}x{height}: {plan:?}");
            }
        }
    }
}
