//! Tests of the ways to cut a grid into bands. `engine::tests` holds the usual way to `reference`.

use rand::RngExt;

use super::*;
use crate::engine::testing::{TOPOLOGIES, check_one, rng, soup};
use crate::pattern::Pattern;
use crate::rule::Rule;

fn check(start: Pattern, plan: BandPlan, legs: &[u64]) {
    check_one(&start, legs, |task, grid| Dense::new(task, grid, plan).unwrap());
}

#[test]
fn every_kind_of_rule_matches_the_reference_at_edges_and_between_bands() {
    let mut rng = rng(5);
    for rule in Rule::samples(60) {
        let plan = BandPlan::exactly(rng.random_range(1..4), 2, 2);
        let grid = soup(rng.random_range(1..140), rng.random_range(6..90), 0.4, rng.random());
        check(Pattern::finite(grid, TOPOLOGIES[rng.random_range(0..2)], rule), plan, &[1, 4]);
    }
}

#[test]
fn any_bands_halos_and_threads_match_the_reference() {
    let mut rng = rng(2);
    for case in 0..120 {
        let bands = rng.random_range(2..7);
        let halo = rng.random_range(1..7);
        let plan = BandPlan::exactly(bands, halo, rng.random_range(1..6));
        let height = (bands * halo) as u64 + rng.random_range(0..30);
        let grid = soup(rng.random_range(1..200), height, [0.4, 0.4, 0.06][case % 3], rng.random());
        let legs = [rng.random_range(0..3), rng.random_range(1..25), halo as u64];
        check(Pattern::finite(grid, TOPOLOGIES[case % 2], Rule::LIFE), plan, &legs);
    }
}

#[test]
fn the_plan_for_a_large_grid_uses_bands_and_threads_and_is_right() {
    let grid = soup(700, 1100, 0.4, 1);
    let plan @ BandPlan { bands, halo, threads, .. } = BandPlan::new(grid.size(), || 2);
    assert!(bands > 1 && threads == 2, "{plan:?}");
    assert_eq!([1, 30, 50, 1000].map(|generations| plan.threads_for(generations)), [0, 1, 2, 2]);
    let start = Pattern::finite(grid, Topology::Torus, Rule::LIFE);
    check(start, BandPlan::exactly(bands, halo, threads), &[halo as u64 + 1]);
}

#[test]
fn no_plan_has_a_band_shorter_than_its_halo() {
    for width in [1, 64, 1000, 100_000, 10_000_000] {
        for height in (1..300).chain([1023, 1025, 100_000]) {
            for cores in [1, 2, 3, 64] {
                let plan = BandPlan::new(Size::new(width, height), || cores);
                let fits = |rows: OwnedRows| rows.count >= rows.above.max(rows.below).max(1);
                assert!(plan.rows(height as usize, true).all(fits), "{width}x{height}: {plan:?}");
            }
        }
    }
}
