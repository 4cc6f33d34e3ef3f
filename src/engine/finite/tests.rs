use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::*;
use crate::engine::Simulation;
use crate::system::memory;
use crate::world::{Density, Pattern, RuleString, soup};

fn settings(choice: Choice) -> Settings {
    Settings { threads: Some(1.try_into().unwrap()), ..Settings::of(choice) }
}

/// These cells at `corner` of the grid that the rule names.
fn pattern(rule: &str, cells: Grid, corner: Point) -> Pattern {
    let RuleString { rule, grid, .. } = rule.parse().unwrap();
    let (size, topology) = grid.unwrap();
    let cells = Cells::Grid(cells).placed(size, corner).unwrap();
    Pattern { cells, space: Space::Finite(size, topology), rule, generation: 0 }
}

fn random(width: u64, height: u64, seed: u64) -> Grid {
    soup(Size::new(width, height), seed, Density::HALF).unwrap()
}

fn simulation(start: &Pattern, choice: Choice) -> Simulation {
    Simulation::new(start.try_clone().unwrap(), settings(choice))
}

#[track_caller]
fn assert_history(simulation: &Simulation, words: &str) {
    let history = simulation.description().unwrap();
    assert!(history.contains(words), "{words:?} is not in {history:?}");
}

/// Every generation by `reference` until one comes back, and which one that is.
fn orbit(start: &Pattern) -> (Vec<Grid>, usize) {
    let (mut reference, mut seen) = (simulation(start, Choice::Reference), Vec::new());
    loop {
        let grid = reference.pattern().unwrap().view().to_grid().unwrap();
        if let Some(lead) = seen.iter().position(|earlier| *earlier == grid) {
            return (seen, lead);
        }
        seen.push(grid);
        reference.advance(1).unwrap();
    }
}

#[test]
fn a_grid_in_a_cycle_skips_to_the_cells_of_the_reference_leg_after_leg() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for seed in 0..12 {
        let (w, h) = (rng.random_range(5..22), rng.random_range(5..22));
        for (rule, choice) in [
            (format!("Life:T{w},{h}"), Choice::Auto),
            (format!("B36/S23:P{w},{h}"), Choice::Dense),
            (format!("B0123478/S01234678:T{w},{h}"), Choice::Auto),
            (format!("Life:K{w}*,{h}"), Choice::Auto),
            (format!("Life:P{w},{h}"), Choice::Tiles),
        ] {
            let start = pattern(&rule, random(w, h, seed), Point::ORIGIN);
            let ((seen, lead), mut ours) = (orbit(&start), simulation(&start, choice));
            for most in [9, 700, 1 << 60, 5, 1 << 50, 1 << 62] {
                ours.advance(rng.random_range(most / 2..most)).unwrap();
                let (now, period) = (ours.generation() as usize, seen.len() - lead);
                let expected =
                    &seen[now.checked_sub(lead).map_or(now, |past| lead + past % period)];
                assert_eq!(ours.summary(), expected.view().summary(), "{rule}, seed {seed}");
                assert_eq!(&ours.pattern().unwrap().view().to_grid().unwrap(), expected);
            }
            assert_history(&ours, "skipping a cycle");
        }
    }
}

#[test]
fn a_glider_in_any_band_is_not_taken_for_a_still_grid() {
    // Two bands, with ragged blocks. The glider is home after 4 * 2060 generations.
    for y in [0, 1025, 2050] {
        let start = pattern("Life:T103,2060", Grid::drawn(".O./..O/OOO"), Point::new(100, y));
        for choice in [Choice::Dense, Choice::Tiles] {
            let mut ours = simulation(&start, choice);
            ours.advance(8240 * 1_000_000_007).unwrap();
            assert_eq!(ours.pattern().unwrap().cells, start.cells);
            assert_history(&ours, "skipping a cycle");
        }
    }
}

#[test]
fn a_tight_budget_costs_the_mark_or_the_idle_grid_but_no_cell() {
    let start = pattern("Life:T256,256", Grid::drawn(".O./..O/OOO"), Point::ORIGIN);
    let mut skipped = Vec::new();
    for bytes in (16_000..40_000).step_by(500) {
        let settings = settings(Choice::Dense);
        let mut ours = Simulation::new(start.try_clone().unwrap(), settings);
        memory::with_budget(bytes, || {
            if check_room(Size::new(256, 256), settings).is_ok() {
                for _ in 0..2 {
                    ours.advance(1024 * 50).unwrap();
                    assert_eq!(ours.pattern().unwrap().cells, start.cells, "{bytes} bytes");
                }
                skipped.push(ours.description().unwrap().contains("skipping"));
            }
        });
    }
    assert!(skipped.is_sorted() && !skipped[0] && skipped[skipped.len() - 1], "{skipped:?}");
}

/// Holds `auto` to `oracle` over some legs, with samples taken as often as can be.
fn changes_engine(start: &Pattern, oracle: Choice, legs: [u64; 3], words: &str) {
    let Space::Finite(size, topology) = start.space else { unreachable!() };
    let mut ours = Finite::new(size, topology, start.rule, settings(Choice::Auto)).unwrap();
    ours.rarity = 0;
    let (mut cells, mut oracle) = (start.cells.try_clone().unwrap(), simulation(start, oracle));
    for leg in legs {
        let mut left = leg;
        while left > 0 {
            left -= ours.advance(&mut cells, left, &mut Effort::new(20_000)).unwrap();
        }
        oracle.advance(leg).unwrap();
        assert_eq!(ours.summary(&mut cells), oracle.summary());
        ours.sync(&mut cells).unwrap();
        assert_eq!(cells, oracle.pattern().unwrap().cells);
    }
    assert!(
        ours.history().iter().skip(1).any(|event| event.contains(words)),
        "{:?}",
        ours.history()
    );
}

#[test]
fn auto_moves_to_tiles_when_a_soup_calms_down() {
    for (seed, space) in [(1, "T400,330"), (2, "P390,321")] {
        let start = pattern(&format!("B3/S2:{space}"), random(390, 321, seed), Point::ORIGIN);
        changes_engine(&start, Choice::Reference, [7, 190, 11], "mostly quiet");
    }
    let start = pattern("Life:T700,600", random(700, 600, 3), Point::ORIGIN);
    changes_engine(&start, Choice::Dense, [1001, 20_000, 5], "mostly quiet");
}

#[test]
fn auto_moves_to_dense_when_a_spark_fills_the_grid() {
    for (seed, space) in [(1, "T600,530"), (2, "P577,640")] {
        let start = pattern(&format!("B2/S:{space}"), random(9, 9, seed), Point::new(300, 200));
        changes_engine(&start, Choice::Dense, [200, 3001, 8], "become busy");
    }
}

#[test]
fn a_glider_crosses_the_corner_of_a_torus_too_vast_to_be_held() {
    memory::with_budget(8 << 20, || {
        let (rule, glider) = ("Life:T1000000000,1000000000", || Grid::drawn(".O./..O/OOO"));
        let start = pattern(rule, glider(), Point::new(999_999_990, 999_999_980));
        let mut ours = Simulation::new(start, settings(Choice::Auto));
        ours.advance(400).unwrap();
        assert_eq!(
            ours.pattern().unwrap().cells,
            pattern(rule, glider(), Point::new(90, 80)).cells
        );
        assert_history(&ours, "would not fit");
    });
}
