//! Rounds are held to the list engine, which `engine::tests` holds to `reference`.

use rand::RngExt;

use super::*;
use crate::engine::{CellList, EngineChoice, testing};
use crate::rule::Rule;
use crate::world::{Grid, Point};

fn live_cells(soup: &Soup) -> CellList {
    let Area { left, top, right, bottom } = soup.used;
    let places = (top..bottom).flat_map(|y| (left..right).map(move |x| (x, y)));
    let live = places.filter(|&(x, y)| soup.cells.word(x, y) & 1 == 1);
    CellList::collect(live.map(|(x, y)| Point::new(x as i64, y as i64))).unwrap()
}

fn after(cells: CellList, generations: usize) -> CellList {
    (0..generations).fold(cells, |cells, _| cells.next(Rule::LIFE).unwrap())
}

#[test]
fn a_round_is_six_generations_on_every_cpu_path() {
    for cpu in Cpu::all() {
        let mut soup = Soup::on(cpu, Settings::of(EngineChoice::Auto)).unwrap();
        for (seed, (width, height)) in
            [(128, 5), (16, 16), (41, 70), (40, 40)].into_iter().enumerate()
        {
            let grid = testing::soup(width, height, 0.4, seed as u64);
            soup.load(grid.view()).unwrap();
            let mut expected = CellList::of(grid.view()).unwrap();
            expected.translate(Point::new(SIDE as i64 / 2, SIDE as i64 / 2));
            for round in 0..25 {
                soup.run_round();
                expected = after(expected, ROUND);
                assert!(live_cells(&soup) == expected, "{cpu}, {width}x{height}, round {round}");
            }
        }
    }
}

#[test]
fn a_glider_is_taken_out_only_if_it_would_never_meet_anything() {
    let mut soup = Soup::new(Settings::of(EngineChoice::Auto)).unwrap();
    let rng = &mut testing::rng(5);
    let mut taken = 0;
    let mut left = 0;
    let glider = Grid::drawn(".O./..O/OOO");
    for _ in 0..2000 {
        // One or two gliders with the same heading lie around a corner of words, near a small soup.
        let mut live = Vec::new();
        let signs = [(); 2].map(|()| if rng.random() { 1 } else { -1 });
        for _ in 0..rng.random_range(1..=2) {
            let phase = after(CellList::of(glider.view()).unwrap(), rng.random_range(0..4));
            let [x, y] = [(); 2].map(|()| rng.random_range(-4..=4));
            live.extend(phase.iter().map(|at| ((at.x + x) * signs[0], (at.y + y) * signs[1])));
        }
        let [x, y] = [(); 2].map(|()| rng.random_range(-12..8));
        live.extend((0..25).filter(|_| rng.random()).map(|n| (x + n % 5, y + n / 5)));
        let mut grid = Grid::drawn(&vec![".".repeat(80); 80].join("/"));
        for &(x, y) in &live {
            grid.row_mut((64 + y) as usize)[(64 + x) as usize / 64] |= 1 << ((64 + x) % 64);
        }

        soup.load(grid.view()).unwrap();
        let whole = live_cells(&soup);
        let mut gliders = Gliders::default();
        gliders.take_out(&mut soup.cells, soup.used, &mut soup.windows, true);
        if gliders.count == 0 {
            assert!(live_cells(&soup) == whole, "{live:?}");
            left += 1;
        } else {
            let rest = after(live_cells(&soup), 40).len();
            assert_eq!(rest + 5 * gliders.count, after(whole, 40).len(), "{live:?}");
            taken += 1;
        }
    }
    assert!(taken > 100 && left > 100, "{taken} {left}");
}
