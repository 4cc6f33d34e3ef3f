//! Holds every engine in the registry to `reference`, on each of these cases that it supports.

use rand::RngExt;

use super::effort::Effort;
use super::interface::Task;
use super::testing::{
    GLIDER, TOPOLOGIES, check_all, on_plane, pattern, rng, soup, supporting, twisted_soups,
};
use super::{EngineChoice, Settings, Simulation};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::world::{Grid, Point, Size, Stop, Topology};

#[test]
fn all_512_neighbourhoods() {
    let mut grid = Grid::new(Size::new(3 * 512, 48)).unwrap();
    for (x, y) in (0..grid.width()).flat_map(|x| (0..48).map(move |y| (x, y))) {
        grid.set(x, y, (x / 3) >> (3 * (y % 3) + x % 3) & 1 == 1);
    }
    for rule in Rule::samples(8) {
        check_all(&Pattern::finite(grid.clone(), Topology::Torus, rule), &[1]);
    }
}

#[test]
fn grids_across_word_and_lane_boundaries() {
    for topology in TOPOLOGIES {
        let start = |width, height| {
            Pattern::finite(soup(width, height, 0.4, width << 32 | height), topology, Rule::LIFE)
        };
        for width in [1, 2, 3, 31, 63, 64, 65, 127, 128, 129, 200] {
            for height in [1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 26] {
                check_all(&start(width, height), &[0, 1, 5, 2]);
            }
        }
        // Here the blocks of `dense` pass 64 columns.
        for width in [4032, 4095, 4096, 4097, 4160, 8193] {
            check_all(&start(width, 11), &[0, 3]);
        }
    }
}

/// With eight lanes these give blocks of 4 to 97 columns, all or only some of which are whole.
#[test]
fn thin_grids_either_way_up_under_any_rule() {
    let mut rng = rng(3);
    let rules = Vec::from_iter(Rule::samples(3));
    for (long, short) in [(2048, 1), (2049, 2), (2559, 67), (16_384, 3), (17_001, 2), (49_200, 1)] {
        for (topology, is_tall) in
            TOPOLOGIES.into_iter().flat_map(|kind| [(kind, false), (kind, true)])
        {
            let (width, height) = if is_tall { (short, long) } else { (long, short) };
            // The second of the drawn rules is lopsided, so it shows a grid that is held on its side.
            let rule =
                rules[if is_tall { rules.len() - 2 } else { rng.random_range(0..rules.len()) }];
            let start = Pattern::finite(soup(width, height, 0.4, rng.random()), topology, rule);
            assert_eq!(supporting(&start).filter(|entry| entry.name == "dense").count(), 2);
            check_all(&start, &[0, 7]);
        }
    }
}

#[test]
fn grids_however_tiles_divide_them() {
    let sides = [1, 2, 5, 6, 7, 11, 51, 52, 53, 57, 58, 64, 104, 105, 161];
    let mut rng = rng(6);
    let rules = Vec::from_iter(Rule::samples(2).filter(|rule| !rule.has_b0()));
    for (topology, side) in TOPOLOGIES.into_iter().flat_map(|kind| sides.map(|side| (kind, side))) {
        let other = sides[rng.random_range(3..sides.len() - 1)];
        for (width, height) in [(side, other), (other, side)] {
            for rule in [Rule::LIFE, rules[rng.random_range(0..rules.len())]] {
                let start =
                    Pattern::finite(soup(width, height, 0.35, rng.random()), topology, rule);
                let has_tiles = supporting(&start).any(|entry| entry.name == "tiles");
                assert_eq!(has_tiles, topology == Topology::Bounded || side >= 6, "{start:?}");
                check_all(&start, &[1, 12, 9]);
            }
        }
    }
}

#[test]
fn shifted_and_twisted_grids_that_are_tiny_or_cross_word_boundaries() {
    let mut rng = rng(1);
    for width in [1, 2, 3, 4, 62, 63, 64, 65, 126, 128] {
        for height in [1, 2, 3, 6, 7, 16] {
            for start in twisted_soups(&mut rng, width, height) {
                check_all(&start, &[0, 4, 1]);
            }
        }
    }
}

#[test]
fn soups_that_settle_in_parts_and_are_disturbed_again() {
    for (seed, space) in [(1, "T"), (2, "P"), (3, "T")] {
        let cells = soup(37, 30, 0.35, seed);
        let start = pattern(&format!("Life:{space}161,154"), cells, Point::new(62, 62));
        check_all(&start, &[300, 2, 2, 2, 1, 1, 1, 401]);
    }
}

#[test]
fn a_glider_that_hits_a_block_from_any_side() {
    for (dx, dy) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
        for (x, y) in [(52, 52), (51, 51), (50, 75), (75, 52), (56, 46)] {
            let block = [(0, 0), (1, 0), (0, 1), (1, 1)];
            let glider = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
            let glider = glider.map(|(right, down)| (dx * (right - 30), dy * (down - 30)));
            let mut grid = Grid::new(Size::new(110, 110)).unwrap();
            for (right, down) in block.into_iter().chain(glider) {
                grid.set((x + right) as usize, (y + down) as usize, true);
            }
            check_all(&Pattern::finite(grid, Topology::Bounded, Rule::LIFE), &[138]);
        }
    }
}

#[test]
fn any_rule_anywhere_on_the_plane() {
    let mut rng = rng(6);
    let rules = Rule::samples(24).filter(|rule| !rule.has_b0()).chain([Rule::LIFE; 12]);
    for (index, rule) in rules.enumerate() {
        let grid = soup(rng.random_range(1..70), rng.random_range(1..40), 0.5, rng.random());
        let far = rng.random_range(-1 << 61..1 << 61);
        let far = [0, far, Point::FURTHEST - 200, 200 - Point::FURTHEST][index % 4];
        let corner = Point::new(far - rng.random_range(0..100), far - rng.random_range(0..100));
        let legs = [0, 1, 1, rng.random_range(1..20), 5, rng.random_range(1..40)];
        check_all(&on_plane(rule, grid, corner), &legs);
    }
}

#[test]
fn a_glider_flies_to_the_end_of_the_range_and_no_further() {
    for rule in ["Life", "B3/S2-i34q"] {
        let glider_at = |at| pattern(rule, Grid::drawn(GLIDER), Point::new(at, at));
        flies_to_the_end(&glider_at(Point::FURTHEST - 102), &glider_at(Point::FURTHEST - 2));
    }
}

fn flies_to_the_end(start: &Pattern, end: &Pattern) {
    for choice in
        supporting(start).map(|entry| EngineChoice::Named(entry.name)).chain([EngineChoice::Auto])
    {
        let mut simulation = Simulation::of(start, Settings::of(choice)).unwrap();
        simulation.advance(400).unwrap();
        assert_eq!(simulation.pattern().unwrap().cells, end.cells, "{choice:?}");
        assert!(matches!(simulation.advance(4), Err(Stop::OutOfRange)), "{choice:?}");
        let history = simulation.description().unwrap();
        assert!(!history.contains("memory"), "{history}");
    }
}

/// Legs of whole rounds let everything fall asleep, and then end in each phase of the pulsar.
#[test]
fn ash_of_period_six_keeps_its_phase_while_it_sleeps() {
    let mut grid = Grid::new(Size::new(30, 13)).unwrap();
    for (along, across) in
        [2, 3, 4, 8, 9, 10].into_iter().flat_map(|n| [0, 5, 7, 12].map(|m| (n, m)))
    {
        grid.set(along, across, true);
        grid.set(across, along, true);
    }
    (25..28).for_each(|x| grid.set(x, 6, true));
    // This rule differs from Life only in a neighbourhood that neither oscillator has.
    let start = pattern("B38/S23", grid, Point::new(-7, 3));
    check_all(&start, &[20, 22, 24, 1, 14]);
    let far = 6 << 40;
    for entry in supporting(&start).filter(|entry| entry.name == "tiles") {
        let task = Task::new(start.space, start.rule, Settings::of(EngineChoice::Auto));
        let mut cells = start.cells.try_clone().unwrap();
        let mut engine = (entry.start)(&task, &mut cells).unwrap();
        let mut effort = Effort::new(100_000);
        assert_eq!(engine.advance(&mut cells, far, &mut effort).unwrap(), far);
        engine.export(&mut cells, None).unwrap();
        assert_eq!(cells, start.cells, "{}", engine.describe());
    }
}

#[test]
fn ash_that_is_left_behind_under_a_non_totalistic_rule() {
    for (seed, rule) in [(1, "B3/S2-i34q"), (2, "B2-a/S12"), (3, "B36/S23")] {
        check_all(&pattern(rule, soup(30, 25, 0.4, seed), Point::new(-40, 7)), &[130, 1, 2]);
    }
}
