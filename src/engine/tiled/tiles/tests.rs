//! Tests of what is particular to tiles. `engine::tests` holds them to `reference`.

use std::collections::BTreeSet;

use super::*;
use crate::engine::{EngineChoice, Settings};
use crate::rule::Rule;
use crate::system::memory;
use crate::world::{Point, Size, Topology, TreeBuilder};

type Live = BTreeSet<(i64, i64)>;

/// It heads down and to the right.
const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
const BLINKER: [(i64, i64); 3] = [(0, 0), (1, 0), (2, 0)];

fn moved<'a>(cells: impl IntoIterator<Item = &'a (i64, i64)>, x: i64, y: i64) -> Live {
    cells.into_iter().map(|cell| (cell.0 + x, cell.1 + y)).collect()
}

fn cells_of(live: &Live) -> Cells {
    let mut builder = TreeBuilder::new();
    live.iter().for_each(|&(x, y)| builder.add(Point::new(x, y), 1).unwrap());
    Cells::from(builder.finish().unwrap())
}

fn life(live: &Live, space: Space) -> Tiles {
    Tiles::new(&Task::new(space, Rule::LIFE, Settings::of(EngineChoice::Tiles)), &cells_of(live))
        .unwrap()
}

fn nothing() -> Cells {
    Cells::default()
}

fn advance(tiles: &mut Tiles, generations: u64, effort: u64) -> Result<u64, Stop> {
    tiles.advance(&mut nothing(), generations, &mut Effort::new(effort))
}

fn run(tiles: &mut Tiles, generations: u64) {
    assert_eq!(advance(tiles, generations, u64::MAX).unwrap(), generations);
}

#[track_caller]
fn assert_holds(tiles: &mut Tiles, expected: &Live) {
    let mut cells = nothing();
    let expected = cells_of(expected);
    tiles.export(&mut cells, None).unwrap();
    assert_eq!((tiles.summary(&cells), cells), (expected.summary(), expected));
}

#[test]
fn threads_change_neither_the_cells_nor_the_effort() {
    // There are gliders, with sleeping tiles between them, in enough tiles for a round to be shared.
    let copies = |cells: &[(i64, i64)], x: i64, y: i64| -> Live {
        (0..400).flat_map(|n| moved(cells, x + 104 * (n % 20), y + 104 * (n / 20))).collect()
    };
    let blinkers = copies(&BLINKER, 90, 20);
    let efforts = [1, 3].map(|threads| {
        let mut tiles = life(&(&copies(&GLIDER, 44, 44) | &blinkers), Space::Plane);
        tiles.pool = ThreadPool::new(move || threads);
        let mut effort = Effort::new(u64::MAX);
        assert_eq!(tiles.advance(&mut nothing(), 96, &mut effort).unwrap(), 96);
        assert_holds(&mut tiles, &(&copies(&GLIDER, 68, 68) | &blinkers));
        assert_eq!(tiles.pool.threads(), threads);
        effort.spent()
    });
    assert_eq!(efforts[0], efforts[1]);
}

#[test]
fn ash_sleeps_through_any_number_of_generations_and_keeps_its_phase() {
    let mut tiles = life(&moved(&BLINKER, -1, 0), Space::Plane);
    assert!(tiles.activity(0).unwrap().awake > 0.0);
    run(&mut tiles, 6);
    assert_eq!(tiles.activity(0).unwrap().awake, 0.0);
    run(&mut tiles, (1 << 62) + 1);
    assert_holds(&mut tiles, &Live::from([(0, -1), (0, 0), (0, 1)]));
}

#[test]
fn a_glider_leaves_no_tiles_behind_as_it_wraps_round_a_vast_torus() {
    let side = 1_000_000_000;
    let space = Space::Finite(Size::new(side as u64, side as u64), Topology::Torus);
    let mut tiles = life(&moved(&GLIDER, side - 1000, side - 2000), space);
    run(&mut tiles, 20_000);
    assert_holds(&mut tiles, &moved(&GLIDER, 4000, 3000));
    assert!(tiles.map.index.id_limit() <= 8, "{} tiles", tiles.map.index.id_limit());
}

#[test]
fn a_slice_ends_with_its_effort_but_runs_at_least_a_round() {
    let mut tiles = life(&moved(&GLIDER, 20, 20), Space::Plane);
    assert_eq!(advance(&mut tiles, 1000, 0).unwrap(), ROUND);
    let done = advance(&mut tiles, 1 << 40, 100_000).unwrap();
    assert!((100..100_000).contains(&done), "{done}");
}

#[test]
fn a_snapshot_matches_only_the_same_cells_in_the_same_place() {
    let mut tiles =
        life(&moved(&GLIDER, 20, 20), Space::Finite(Size::new(156, 156), Topology::Torus));
    assert!(!tiles.matches() && tiles.take(&mut nothing()));
    for generation in 1..=1300 {
        run(&mut tiles, 1);
        assert_eq!(tiles.matches(), generation % 624 == 0, "generation {generation}");
    }
    let mut dying = life(&Live::from([(20, 20)]), Space::Plane);
    assert!(dying.take(&mut nothing()));
    run(&mut dying, 12);
    assert_eq!(dying.map.index.ids().count(), 0);
    assert!(!dying.matches());
}

#[test]
fn a_glider_stops_whole_at_the_end_of_the_coordinates() {
    for sign in [1, -1] {
        let glider_at =
            |x| moved(&GLIDER, x, 0).iter().map(|&(x, y)| (sign * x, y)).collect::<Live>();
        let mut tiles = life(&glider_at(Point::FURTHEST - 32), Space::Plane);
        assert_eq!(advance(&mut tiles, 1000, u64::MAX).unwrap(), 120);
        assert!(matches!(advance(&mut tiles, 1000, u64::MAX), Err(Stop::OutOfRange)));
        assert_holds(&mut tiles, &moved(&glider_at(Point::FURTHEST - 2), 0, 30));
    }
}

#[test]
fn running_out_of_memory_loses_nothing() {
    let gliders = (0..20).flat_map(|n| moved(&GLIDER, 20 + 208 * n, 20)).collect();
    let mut tiles = life(&gliders, Space::Plane);
    let done = memory::with_budget(tiles.map.index.bytes() as u64, || {
        let done = advance(&mut tiles, 400, u64::MAX).unwrap();
        assert!(matches!(advance(&mut tiles, 400, u64::MAX), Err(Stop::OutOfMemory(_))));
        assert!(!tiles.take(&mut nothing()));
        done
    });
    run(&mut tiles, 400 - done);
    assert_holds(&mut tiles, &moved(&gliders, 100, 100));
}
