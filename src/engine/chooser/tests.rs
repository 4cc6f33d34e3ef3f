//! Tests of the chooser with the real engines.

use rand::RngExt;

use super::*;
use crate::engine::testing::{GLIDER, by_reference, pattern, rng, soup};
use crate::engine::tiled::tiles;
use crate::engine::{EngineChoice, Settings, Simulation, hash, registry};
use crate::pattern::Pattern;
use crate::system::memory;
use crate::world::{Grid, Point, Size, TreeBuilder};

fn settings(choice: EngineChoice) -> Settings {
    Settings { threads: Some(1.try_into().unwrap()), ..Settings::of(choice) }
}

fn simulation(start: &Pattern, choice: EngineChoice) -> Simulation {
    Simulation::of(start, settings(choice)).unwrap()
}

fn drawn(rule: &str, picture: &str) -> Pattern {
    pattern(rule, Grid::drawn(picture), Point::ORIGIN)
}

fn random(rule: &str, width: u64, height: u64, seed: u64) -> Pattern {
    pattern(rule, soup(width, height, 0.5, seed), Point::ORIGIN)
}

/// A chooser with its cells, for tests that reach inside it or set the length of its slices.
struct Run(Chooser, Cells);

impl Run {
    fn new(&Pattern { space, rule, ref cells, .. }: &Pattern, choice: EngineChoice) -> Self {
        let entries = registry::candidates(space, rule, choice).unwrap();
        let chooser = Chooser::new(Task::new(space, rule, settings(choice)), entries, 0);
        Self(chooser, cells.try_clone().unwrap())
    }

    fn advance(&mut self, mut generations: u64, slice: u64) -> Result<&Cells, Stop> {
        let Self(chooser, cells) = self;
        while generations > 0 {
            generations -= chooser.advance(cells, generations, &mut Effort::new(slice))?;
        }
        let summary = chooser.summary(cells);
        chooser.export(cells)?;
        assert_eq!(summary, cells.summary());
        Ok(cells)
    }

    fn latest(&self) -> String {
        self.0.running.as_ref().unwrap().describe()
    }
}

#[track_caller]
fn assert_says(history: &str, words: &str) {
    assert!(history.contains(words), "{words:?} is not in {history:?}");
}

/// Gives every generation by `reference` until one comes back, and which one that is.
fn orbit(start: &Pattern) -> (Vec<Grid>, usize) {
    let mut reference = simulation(start, EngineChoice::Reference);
    let mut seen = Vec::new();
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
    let mut rng = rng(1);
    for seed in 0..12 {
        let w = rng.random_range(5..22);
        let h = rng.random_range(5..22);
        for (rule, choice) in [
            (format!("Life:T{w},{h}"), EngineChoice::Auto),
            (format!("B36/S23:P{w},{h}"), EngineChoice::Dense),
            (format!("B0123478/S01234678:T{w},{h}"), EngineChoice::Auto),
            (format!("Life:K{w}*,{h}"), EngineChoice::Auto),
            (format!("Life:P{w},{h}"), EngineChoice::Tiles),
        ] {
            let start = random(&rule, w, h, seed);
            let (seen, lead) = orbit(&start);
            let mut ours = simulation(&start, choice);
            for most in [9, 700, 1 << 60, 5, 1 << 50, 1 << 62] {
                ours.advance(rng.random_range(most / 2..most)).unwrap();
                let now = ours.generation() as usize;
                let period = seen.len() - lead;
                let expected =
                    &seen[now.checked_sub(lead).map_or(now, |past| lead + past % period)];
                assert_eq!(ours.summary(), expected.view().summary(), "{rule}, seed {seed}");
                assert_eq!(&ours.pattern().unwrap().view().to_grid().unwrap(), expected);
            }
            assert_says(&ours.description().unwrap(), "skipping a cycle");
        }
    }
}

#[test]
fn a_glider_in_any_band_is_not_taken_for_a_still_grid() {
    // There are two bands, with ragged blocks. The glider is home after 4 * 2060 generations.
    for y in [0, 1025, 2050] {
        let start = pattern("Life:T103,2060", Grid::drawn(GLIDER), Point::new(100, y));
        for choice in [EngineChoice::Dense, EngineChoice::Tiles] {
            let mut run = Run::new(&start, choice);
            assert_eq!(run.advance(8240 * 1_000_000_007, u64::MAX).unwrap(), &start.cells);
            assert_eq!(run.0.cycle_length(), Some(8240));
        }
    }
}

#[test]
fn a_tight_budget_costs_the_snapshot_or_the_idle_grid_but_no_cell() {
    let start = drawn("Life:T256,256", GLIDER);
    let mut skipped = Vec::new();
    for bytes in (16_000..40_000).step_by(500) {
        let mut run = Run::new(&start, EngineChoice::Dense);
        memory::with_budget(bytes, || {
            if Simulation::check_room(Size::new(256, 256), settings(EngineChoice::Dense)).is_ok() {
                for _ in 0..2 {
                    assert_eq!(run.advance(1024 * 50, u64::MAX).unwrap(), &start.cells, "{bytes}");
                }
                skipped.push(run.0.cycle_length().is_some());
            }
        });
    }
    assert!(skipped.is_sorted() && !skipped[0] && skipped[skipped.len() - 1], "{skipped:?}");
}

#[test]
fn the_first_engine_suits_the_job() {
    let lone_glider = pattern("Life:T4096,4096", Grid::drawn(GLIDER), Point::new(9, 9));
    for (start, generations, engine, reason) in [
        (random("Life:T256,256", 256, 256, 1), 100, "dense", "the job is small"),
        (random("Life:T256,256", 256, 256, 1), 400, "dense", "the grid is busy"),
        (lone_glider, 10, "tiles", "the grid is mostly quiet"),
        (random("Life", 256, 256, 1), 100, "tiles", "the run is short"),
        (random("Life", 256, 256, 1), 1000, "hash", "the run is long enough to try it"),
    ] {
        let mut run = Run::new(&start, EngineChoice::Auto);
        let (entry, why) = run.0.choose(&run.1, generations);
        assert_eq!((entry.name, why), (engine, reason));
    }
    let names = |start| Run::new(&start, EngineChoice::Auto).0.candidates.len();
    assert_eq!(["Life:T100,100", "Life:T130,130"].map(|rule| names(drawn(rule, "O"))), [1, 2]);
}

/// Holds `auto` to `oracle` over some legs, with samples taken as often as can be.
fn changes_engine(start: &Pattern, oracle: EngineChoice, legs: [u64; 3], reason: &str) {
    let mut ours = Run::new(start, EngineChoice::Auto);
    let mut oracle = Run::new(start, oracle);
    ours.0.reviews.sample_spacing = 0;
    for leg in legs {
        assert_eq!(ours.advance(leg, 20_000).unwrap(), oracle.advance(leg, u64::MAX).unwrap());
    }
    assert_says(&ours.0.history()[1..].concat(), reason);
}

#[test]
fn auto_moves_to_tiles_when_a_soup_calms_down() {
    for (seed, rule) in [(1, "B3/S2:T400,330"), (2, "B3/S2:P390,321")] {
        changes_engine(
            &random(rule, 390, 321, seed),
            EngineChoice::Reference,
            [7, 190, 11],
            "quiet",
        );
    }
    let start = random("Life:T700,600", 700, 600, 3);
    changes_engine(&start, EngineChoice::Dense, [1001, 20_000, 5], "quiet");
}

#[test]
fn auto_moves_to_dense_when_a_spark_fills_the_grid() {
    for (seed, rule) in [(1, "B2/S:T600,530"), (2, "B2/S:P577,640")] {
        let start = pattern(rule, soup(9, 9, 0.5, seed), Point::new(300, 200));
        changes_engine(&start, EngineChoice::Dense, [200, 3001, 8], "busy");
    }
}

#[test]
fn another_engine_takes_over_when_tiles_run_out_of_memory() {
    let line = pattern("B2/S:T1000,1000", soup(9, 9, 0.5, 1), Point::new(300, 200));
    for (start, budget, generations, heir) in
        [(line, 300 << 10, 700, "dense"), (drawn("B1/S12", "O"), 100 << 10, 256, "hash")]
    {
        let mut ours = Run::new(&start, EngineChoice::Auto);
        let mut oracle = Run::new(&start, EngineChoice::Tiles);
        let found = memory::with_budget(budget, || ours.advance(generations, u64::MAX)).unwrap();
        assert_eq!(found, oracle.advance(generations, u64::MAX).unwrap());
        assert_says(&ours.latest(), &format!(" generations {heir}"));
        assert_says(&ours.latest(), "as tiles would not fit in memory");
    }
}

#[test]
fn a_full_budget_costs_the_cache_first_and_then_an_engine_but_never_the_last() {
    let Run(mut chooser, mut cells) = Run::new(&drawn("Life", GLIDER), EngineChoice::Auto);
    chooser.candidates = vec![&tiles::ENTRY, &hash::ENTRY];
    for entry in [&hash::ENTRY, &tiles::ENTRY] {
        chooser.hand_over(&mut cells, (entry, "")).unwrap();
    }
    chooser.trials.reusable = Some(TreeBuilder::new().finish().unwrap());
    let mut recover = |stop| {
        let recovered = chooser.recover(stop, Some(chooser.candidates[0]), &mut cells).is_ok();
        (recovered, chooser.trials.reusable.is_some(), chooser.candidates.len())
    };
    let full = || memory::check(u128::MAX, "a test").unwrap_err().into();
    assert_eq!(recover(Stop::OutOfRange), (false, true, 2));
    assert_eq!(recover(full()), (true, false, 2));
    assert_eq!(recover(full()), (true, false, 1));
    assert_eq!(recover(full()), (false, false, 1));
    assert_eq!(cells.summary().population, 5);
}

#[test]
fn a_glider_crosses_the_corner_of_a_torus_too_vast_to_be_held() {
    let at = |x, y| pattern("Life:T1000000000,1000000000", Grid::drawn(GLIDER), Point::new(x, y));
    memory::with_budget(8 << 20, || {
        let mut run = Run::new(&at(999_999_990, 999_999_980), EngineChoice::Auto);
        assert_eq!(run.advance(400, u64::MAX).unwrap(), &at(90, 80).cells);
        assert_says(&run.latest(), "as dense would not fit");
    });
}

#[test]
fn changing_engine_in_mid_run_changes_no_cell() {
    let start = pattern("Life", soup(40, 30, 0.5, 1), Point::new(-33, -7));
    let Run(mut chooser, mut cells) = Run::new(&start, EngineChoice::Auto);
    for (leg, entry) in
        [17, 1, 32, 9].into_iter().flat_map(|n| [(n, &hash::ENTRY), (n, &tiles::ENTRY)])
    {
        chooser.hand_over(&mut cells, (entry, "")).unwrap();
        let mut left = leg;
        while left > 0 {
            chooser.trials.credit = 1e9;
            left -= chooser.run(&mut cells, left, &mut Effort::new(u64::MAX)).unwrap();
        }
        // A leap that is left unfinished must not affect the next.
        if chooser.trials.is_under_way() {
            assert_eq!(chooser.run(&mut cells, 16, &mut Effort::new(1)).unwrap(), 0);
        }
        assert_eq!(chooser.trials.reusable.is_some(), !chooser.trials.is_under_way());
    }
    chooser.export(&mut cells).unwrap();
    assert_eq!(chooser.history().len(), 8);
    assert_eq!(cells, by_reference(&start, &[118])[0]);
}

#[test]
fn auto_leaves_chaos_to_tiles_and_takes_ash_to_hashing() {
    let start = random("Life", 300, 300, 2);
    let mut ours = Run::new(&start, EngineChoice::Auto);
    let mut oracle = Run::new(&start, EngineChoice::Hash);
    for (leg, engine) in [(2000, "tiles"), (1 << 40, "hash")] {
        assert_eq!(ours.advance(leg, 1 << 20).unwrap(), oracle.advance(leg, 1 << 20).unwrap());
        assert_says(&ours.latest(), &format!("generations {engine},"));
    }
}

#[test]
fn a_small_budget_forces_collections_in_mid_step_and_changes_no_cell() {
    let start = random("Life", 100, 100, 3);
    let mut oracle = Run::new(&start, EngineChoice::Tiles);
    let expected = oracle.advance(3001, u64::MAX).unwrap();
    for slice in [u64::MAX, 5000] {
        let mut run = Run::new(&start, EngineChoice::Hash);
        assert_eq!(memory::with_budget(100 << 10, || run.advance(3001, slice)).unwrap(), expected);
        let collections: u64 = run.latest().rsplit(' ').nth(1).unwrap().parse().unwrap();
        assert!(collections > 12, "{collections} collections in nine leaps");
    }
    let mut run = Run::new(&start, EngineChoice::Hash);
    let outcome = memory::with_budget(20 << 10, || run.advance(3001, u64::MAX));
    assert!(matches!(outcome, Err(Stop::OutOfMemory(_))), "{outcome:?}");
}

#[test]
fn hashing_forgets_what_it_has_measured_when_it_collects_garbage() {
    let mut run = Run::new(&random("B3/S2-i34q", 100, 100, 3), EngineChoice::Hash);
    // Each call compares the engine's summary with that of the cells.
    memory::with_budget(100 << 10, || {
        (0..200).for_each(|_| _ = run.advance(16, u64::MAX).unwrap())
    });
    assert_says(&run.latest(), "collected garbage");
}

#[test]
fn small_tiles_give_way_to_large_ones_as_a_spark_fills_the_plane() {
    let start = drawn("B2-a345/S1", "OO.O/.O.O/O..O/.OOO");
    let mut run = Run::new(&start, EngineChoice::Tiles);
    assert_eq!(
        run.advance(700, 20_000).unwrap(),
        Run::new(&start, EngineChoice::Dense).advance(700, u64::MAX).unwrap()
    );
    assert_says(&run.0.history()[0], "tiles of 12x12");
    assert_says(&run.latest(), "generations tiles, ");
}

#[test]
fn a_thin_grid_is_run_along_its_long_side_and_skips_its_cycle() {
    for rule in ["Life:T8,6000", "Life:T6000,8"] {
        let start = drawn(rule, GLIDER);
        let mut run = Run::new(&start, EngineChoice::Dense);
        assert_eq!(run.advance(24_000 * 1_000_000_007, u64::MAX).unwrap(), &start.cells);
        assert_says(&run.latest(), "along the long side");
    }
}

#[test]
fn the_r_pentomino_has_116_cells_for_ever() {
    let mut run = Run::new(&drawn("Life", ".OO/OO./.O."), EngineChoice::Auto);
    for leg in [1103, 1, (1 << 62) - 1104] {
        assert_eq!(run.advance(leg, u64::MAX).unwrap().summary().population, 116);
    }
}

#[test]
fn auto_keeps_leaping_when_its_credit_passes_64_bits() {
    // Under this rule one cell grows into a fractal, at the speed of light.
    let mut ours = simulation(&drawn("B1/S12", "O"), EngineChoice::Auto);
    let mut slices = 0;
    while ours.generation() < 1 << 61 && slices < 1000 {
        ours.advance_a_while((1 << 61) - ours.generation() as u64).unwrap();
        slices += 1;
    }
    assert_eq!(ours.summary().live_box.unwrap().size.width, (1 << 62) + 1);
}

#[test]
fn a_cancelled_simulation_stops_and_reports_what_ran() {
    let settings =
        Settings { monitor: crate::engine::Monitor::new(true), ..settings(EngineChoice::Auto) };
    let mut ours = Simulation::new(drawn("Life:T9,9", GLIDER), settings);
    ours.advance(4).unwrap();
    settings.monitor.cancel();
    assert!(matches!(ours.advance(4), Err(Stop::Cancelled)));
    drop(ours);
    assert_says(&settings.monitor.histories().concat(), "dense");
}
