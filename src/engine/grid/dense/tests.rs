//! Tests of the ways to cut a grid into bands. `engine::tests` holds the usual way to `reference`.

use rand::RngExt;

use super::*;
use crate::engine::EngineChoice;
use crate::engine::testing::{self, TOPOLOGIES, check_one, rng, soup, soup_of_states};
use crate::pattern::Pattern;
use crate::rule::Rule;

fn check(start: Pattern, plan: BandPlan, legs: &[u64]) {
    check_one(&start, legs, |task, grid| Dense::new(task, &[grid], plan).unwrap());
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

/// The numbers of states lie on both sides of each new plane.
#[test]
fn ages_match_the_reference_in_any_bands_halos_and_threads() {
    let mut rng = rng(3);
    for states in [3, 4, 5, 6, 9, 10, 17, 18, 33, 34, 65, 66, 129, 130, 256] {
        for edges in ['T', 'P'] {
            let bands = rng.random_range(2..5);
            let halo = rng.random_range(2..6);
            let plan = BandPlan::exactly(bands, halo, 2);
            let width = rng.random_range(1..200);
            let height = bands * halo + rng.random_range(0..20);
            let rule = format!("345/2/{states}:{edges}{width},{height}");
            let start = soup_of_states(&mut rng, &rule, Size::default());
            testing::check(&start, &[1, 12], |task| {
                let mut cells = start.cells.try_clone().unwrap();
                vec![(Box::new(Dense::of_cells(task, &mut cells, plan).unwrap()), cells)]
            });
        }
    }
}

#[test]
fn a_snapshot_tells_apart_cells_that_differ_only_in_age() {
    let mut start = testing::pattern("/2/9:T70,9", Grid::drawn("O"), Point::new(69, 8));
    start.cells.set(Point::new(69, 8), 3).unwrap();
    let task = Task::new(start.space, start.rule, Settings::of(EngineChoice::Dense));
    let mut dense = Dense::of_cells(&task, &mut start.cells, BandPlan::exactly(2, 2, 1)).unwrap();
    assert!(dense.take(&mut start.cells) && dense.matches());
    dense.run(1);
    assert!(!dense.matches());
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
