//! Soups are held to the list engine, which `engine::tests` holds to `reference`.

use rand::RngExt;

use super::*;
use crate::engine::{CellList, EngineChoice, testing};
use crate::rule::RuleString;
use crate::world::Grid;

fn after(cells: CellList, rule: Rule, generations: u64) -> CellList {
    (0..generations).fold(cells, |cells, _| cells.next(rule).unwrap())
}

/// Checks that the ash is the true generation, and that its clusters then go on as if alone. Says
/// whether the soup settled.
fn check(soup: &mut Soup, rule: Rule, grid: &Grid, cap: u64) -> bool {
    let Some(SoupAsh { generation, mut clusters, .. }) =
        soup.settle(grid.view(), cap, true).unwrap()
    else {
        return false;
    };
    let mut parts = Vec::new();
    while let Ok(Some(Cluster { rows, corner, age })) = clusters.next_cluster() {
        let cells = CellList::collect(CellList::of_rows(rows).unwrap().moved(corner)).unwrap();
        parts.push(after(cells, rule, (age + Soup::LONGEST_PERIOD as i64) as u64));
    }
    let mut whole =
        after(CellList::of(grid.view()).unwrap(), rule, generation + Soup::LONGEST_PERIOD);
    for _ in 0..2 {
        let joined = CellList::collect(parts.iter().flat_map(|part| part.iter().copied())).unwrap();
        assert!(joined == whole, "{rule}, generation {generation} of {grid:?}");
        whole = after(whole, rule, 151);
        parts = parts.into_iter().map(|part| after(part, rule, 151)).collect();
    }
    true
}

#[test]
fn the_ash_is_the_true_generation_under_any_circuit_on_every_cpu_path() {
    for cpu in Cpu::all() {
        for rule in ["B3/S23", "B36/S23", "B3/S2-i34q", "B2-a/S12", "B2/S34H"] {
            let rule = rule.parse::<RuleString>().unwrap().rule;
            let mut soup = Soup::on(cpu, rule, Settings::of(EngineChoice::Auto)).unwrap();
            let sizes = [(128, 3), (41, 9), (9, 9), (8, 8), (7, 7)].into_iter().zip(1..);
            let grids =
                sizes.map(|((width, height), seed)| testing::soup(width, height, 0.4, seed));
            assert!(
                grids.filter(|grid| check(&mut soup, rule, grid, 900)).count() > 1,
                "{cpu}, {rule}"
            );
        }
    }
}

#[test]
fn ships_are_put_back_before_they_meet_each_other_or_anything_else() {
    let mut soup = Soup::new(Rule::LIFE, Settings::of(EngineChoice::Auto)).unwrap();
    let rng = &mut testing::rng(5);
    let pictures =
        [testing::GLIDER, testing::GLIDER, ".O..O/O..../O...O/OOOO.", "OOO", "OOOOOOOOOO"];
    let mut settled = 0;
    for _ in 0..300 {
        // Each part starts away from the middle, and a ship heads for somewhere near it.
        let mut grid = Grid::drawn(&vec![".".repeat(128); 128].join("/"));
        for _ in 0..rng.random_range(2..=3) {
            let picture = Grid::drawn(pictures[rng.random_range(0..pictures.len())]);
            let first =
                after(CellList::of(picture.view()).unwrap(), Rule::LIFE, rng.random_range(0..4));
            let later = after(first.try_clone().unwrap(), Rule::LIFE, 60);
            let back = later.shift_from(&first).unwrap_or(Point::ORIGIN) * -rng.random_range(1..=3);
            let [x, y] = [(); 2].map(|()| rng.random_range(-6..=6));
            let signs = [(); 2].map(|()| if rng.random() { 1 } else { -1 });
            for cell in first.moved(Point::new(back.x / 2 + x, back.y / 2 + y)) {
                grid.set(
                    (64 + cell.x * signs[0]) as usize,
                    (64 + cell.y * signs[1]) as usize,
                    true,
                );
            }
        }
        settled += usize::from(check(&mut soup, Rule::LIFE, &grid, 600));
    }
    assert!(settled > 200, "{settled}");
}
