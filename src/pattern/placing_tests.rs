//! Turning, moving and pasting, on grids and on trees, held to what they do to each cell.

use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Rng};

use super::{PasteMode, Pattern};
use crate::rule::Rule;
use crate::world::{Cells, Density, Orientation, Point, Size, Space, Symmetry, Topology, soup};

type Points = BTreeSet<(i64, i64)>;

fn points(pattern: &Pattern) -> Points {
    let mut points = Points::new();
    let view = pattern.view();
    let visit = |x, y| {
        let Point { x, y } = view.window().corner.offset(x, y);
        points.insert((x, y));
        anyhow::Ok(())
    };
    view.for_each_live_cell(visit).map(|()| points).unwrap()
}

/// A soup of at least `least` a side, as a grid or a tree, in any kind of space.
fn sample(rng: &mut Rng, least: u64) -> Pattern {
    let size = Size::new(rng.random_range(least..140), rng.random_range(least..80));
    let grid = soup(size, rng.random(), Density::new(0.05).unwrap()).unwrap();
    let mut pattern = Pattern::finite(
        grid,
        [Topology::Bounded, Topology::Torus][rng.random_range(0..2)],
        Rule::LIFE,
    );
    if rng.random() {
        pattern.cells.as_tree().unwrap();
    }
    if rng.random_ratio(1, 3) {
        let by = Point::new(rng.random_range(-1 << 40..1 << 40), rng.random_range(-9..9));
        pattern = Pattern { space: Space::Plane, ..pattern }.shifted(by).unwrap();
    }
    pattern
}

#[test]
fn a_turn_takes_each_cell_to_its_image_and_is_undone_by_its_inverse() {
    for seed in 0..240 {
        let start = sample(&mut Rng::seed_from_u64(seed), 1);
        let [swaps, mirrors_x, mirrors_y] = [1, 2, 4].map(|bit| seed & bit != 0);
        let turn = Orientation { swaps, mirrors_x, mirrors_y };
        let frame = start.frame();
        let Point { x: left, y: top } = frame.corner;
        let Size { width, height } = turn.size(frame.size);
        let image = |&(x, y): &(i64, i64)| {
            let (across, down) = if swaps { (y - top, x - left) } else { (x - left, y - top) };
            let across = if mirrors_x { width as i64 - 1 - across } else { across };
            let down = if mirrors_y { height as i64 - 1 - down } else { down };
            if turn == Orientation::DIAGONAL { (y, x) } else { (left + across, top + down) }
        };
        let turned = start.try_clone().unwrap().oriented(turn).unwrap();
        assert_eq!(points(&turned), points(&start).iter().map(image).collect(), "seed {seed}");
        assert_eq!(turned.oriented(turn.then(turn).then(turn)).unwrap(), start, "seed {seed}");
    }
}

#[test]
fn pasting_and_shifting_wrap_on_a_torus_and_never_cross_a_dead_edge() {
    for seed in 0..300 {
        let rng = &mut Rng::seed_from_u64(seed);
        let start = sample(rng, 20);
        let mode = [PasteMode::Or, PasteMode::Xor, PasteMode::Copy][seed as usize % 3];
        let mut stamp = soup(Size::new(20, 9), seed, Density::HALF).unwrap();
        [(0, 0), (19, 8)].into_iter().for_each(|(x, y)| stamp.set(x, y, true));
        let land = |(x, y): (i64, i64)| match start.space {
            Space::Plane | Space::Tube(_) => Some((x, y)),
            Space::Finite(size, topology) => {
                topology.cell_at(size, Point::new(x, y)).map(|at| (at.x, at.y))
            }
        };
        let by = Point::new(rng.random_range(-9..60), rng.random_range(-5..30));
        let at = start.frame().corner + by;
        let expected = (0..180).try_fold(points(&start), |mut cells, n| {
            let cell = land((at.x + n % 20, at.y + n / 20))?;
            let is_new = stamp.is_alive(n as usize % 20, n as usize / 20);
            let was_alive = cells.remove(&cell);
            let is_alive = [was_alive | is_new, was_alive ^ is_new, is_new][seed as usize % 3];
            cells.extend(is_alive.then_some(cell));
            Some(cells)
        });
        let mut pasted = start.try_clone().unwrap();
        let stamp = Cells::from(stamp).translated(Point::new(seed as i64 % 2 * -77, 0)).unwrap();
        assert_eq!(pasted.paste(&stamp, at, mode).is_ok(), expected.is_some(), "seed {seed}");
        assert_eq!(points(&pasted), expected.unwrap_or(points(&start)), "seed {seed}");

        let expected: Option<Points> =
            points(&start).iter().map(|(x, y)| land((x + by.x, y + by.y))).collect();
        let shifted = start.try_clone().unwrap().shifted(by).ok();
        assert_eq!(shifted.as_ref().map(points), expected, "seed {seed}");
        assert!(
            shifted.is_none_or(|it| it.shifted(Point::ORIGIN - by).unwrap() == start),
            "seed {seed}"
        );
    }
}

#[test]
fn a_symmetric_grid_has_in_each_cell_the_first_of_its_images() {
    type Map = fn(usize, usize, usize) -> (usize, usize);
    let x: Map = |x, y, n| (n - x, y);
    let y: Map = |x, y, n| (x, n - y);
    let half: Map = |x, y, n| (n - x, n - y);
    let quarter: Map = |x, y, n| (n - y, x);
    let diagonal: Map = |x, y, _| (y, x);
    let generators: [&[Map]; 8] =
        [&[], &[half], &[quarter], &[x], &[diagonal], &[x, y], &[diagonal, half], &[x, diagonal]];
    for ((name, symmetry), maps) in Symmetry::ALL.into_iter().zip(generators) {
        for side in [1, 2, 7, 66] {
            let plain = soup(Size::new(side as u64, side as u64), 3, Density::HALF).unwrap();
            let symmetric = symmetry.impose(plain.clone()).unwrap();
            for (x, y) in (0..side * side).map(|n| (n % side, n / side)) {
                let mut images = vec![(x, y)];
                for _ in 0..4 {
                    images.extend(Vec::from_iter(
                        images
                            .iter()
                            .flat_map(|&(x, y)| maps.iter().map(move |map| map(x, y, side - 1))),
                    ));
                }
                let (first_y, first_x) = images.iter().map(|&(x, y)| (y, x)).min().unwrap();
                assert_eq!(
                    symmetric.is_alive(Point::new(x as i64, y as i64)),
                    plain.is_alive(first_x, first_y),
                    "{name}, {side}: {x},{y}"
                );
            }
        }
    }
}
