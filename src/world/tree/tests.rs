use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::*;
use crate::system::memory;
use crate::world::{Cells, Grid, Size, Summary, View, bits_at};

/// As (y, x), so that they come in reading order.
type Set = BTreeSet<(i64, i64)>;

fn live_cells(view: View) -> Vec<(i64, i64)> {
    let mut cells = Vec::new();
    let corner = view.window().corner;
    let visit = |y: u64, pieces: &[(u64, u64)]| {
        for &(x, bits) in pieces {
            assert_ne!(bits, 0);
            let place =
                |bit| (corner.y.wrapping_add_unsigned(y), corner.x.wrapping_add_unsigned(x + bit));
            cells.extend((0..64).filter(|bit| bits >> bit & 1 == 1).map(place));
        }
        anyhow::Ok(())
    };
    view.for_each_live_row(visit).unwrap();
    cells
}

fn summary(cells: &[(i64, i64)]) -> Summary {
    let single = |&(y, x)| Summary {
        population: 1,
        live_box: Some(Rect::new(Point::new(x, y), Size::new(1, 1))),
    };
    cells.iter().map(single).fold(Summary::default(), Summary::join)
}

#[test]
fn a_tree_shows_counts_crops_and_recentres_exactly_the_cells_it_was_given() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(4);
    for case in 0..200 {
        let reach = [6, 40, 150, 1 << 40][case % 4];
        let mut point =
            || Point::new(rng.random_range(-reach..reach), rng.random_range(-reach..reach));
        let mut builder = TreeBuilder::new();
        let mut set = Set::new();
        for n in 0..case as i64 / 4 {
            let at = point();
            let length = if case == 101 { 9000 } else { 1 + n * n % 70 };
            builder.add_run(at, length as u64).unwrap();
            set.extend((0..length).map(|dx| (at.y, at.x + dx)));
        }
        let by = point();
        let mut cells = Cells::from(builder.finish().unwrap()).translated(by).unwrap();
        set = set.iter().map(|(y, x)| (y + by.y, x + by.x)).collect();
        for at in [point(), point()] {
            cells.toggle(at).unwrap();
            set = &set ^ &Set::from([(at.y, at.x)]);
        }
        let corner = point();
        let side = point().x.unsigned_abs() + 1;
        for window in [Rect::PLANE, Rect::new(corner, Size::new(2 * side, side))] {
            let inside: Vec<_> =
                set.iter().copied().filter(|&(y, x)| window.contains(Point::new(x, y))).collect();
            let view = cells.view(window);
            assert_eq!(
                (live_cells(view), view.summary()),
                (inside.clone(), summary(&inside)),
                "case {case}"
            );
            let copy = view.to_tree(point()).unwrap();
            assert_eq!(live_cells(View::of_tree(&copy, Rect::PLANE)), inside, "case {case}");
        }
        let mut row = [!0; 3];
        for y in 0..20 {
            cells.view(Rect::new(corner, Size::new(130, 20))).read_row(y as u64, &mut row);
            let is_right = |x: i64| {
                (bits_at(&row, x as usize) & 1 == 1)
                    == (x < 130 && set.contains(&(corner.y + y, corner.x + x)))
            };
            assert!((0..192).all(is_right), "case {case}, row {y}");
        }
    }
}

#[test]
fn a_vast_repetitive_pattern_is_counted_past_64_bits_without_being_expanded() {
    memory::with_budget(1 << 20, || {
        let mut tree = Tree::empty();
        tree.fill(Rect::new(Point::new(-5, -7), Size::new(1 << 60, 1 << 61)), true).unwrap();
        assert_eq!(tree.summary(Rect::PLANE).population, 1 << 121);
        let window = Rect::new(Point::new(-6, 3), Size::new(1 << 50, 999));
        assert_eq!(tree.summary(window).population, ((1 << 50) - 1) * 999);
    });
}

#[test]
fn building_collects_its_garbage_and_keeps_every_cell() {
    memory::with_budget(8 << 20, || {
        let mut builder = TreeBuilder::new();
        for y in 0..5000 {
            builder.add_run(Point::new(3, y), 1 << 50).unwrap();
            builder.add(Point::new(-1000 * (y + 1), 64 * y), 1 | 1 << 63).unwrap();
        }
        assert_eq!(
            builder.finish().unwrap().summary(Rect::PLANE).population,
            5000 * ((1 << 50) + 2)
        );
    });
}

#[test]
fn no_live_cell_goes_out_of_range() {
    let edge = Point::new(Point::FURTHEST, -Point::FURTHEST);
    let mut builder = TreeBuilder::new();
    assert!(builder.add(edge, 2).is_err() && builder.add_run(Point::ORIGIN, u64::MAX).is_err());
    builder.add(edge, 1).unwrap();
    let mut tree = builder.finish().unwrap();
    assert_eq!(tree.summary(Rect::PLANE).live_box, Some(Rect::spanning(edge, edge)));
    assert!(tree.translate(Point::new(1, 0)).is_err());
}

#[test]
fn placing_drops_dead_margins_but_never_a_live_cell() {
    let place =
        |x, y| Cells::from(Grid::drawn("..../.OO./....")).placed(Size::new(2, 2), Point::new(x, y));
    assert_eq!(place(-1, 0).unwrap(), Cells::from(Grid::drawn("../OO")));
    assert_ne!(Cells::from(Grid::drawn("O./.O")), Cells::from(Grid::drawn(".O/O.")));
    for (x, y) in [(0, 0), (-2, 0), (-1, 1), (-1, -2), (i64::MIN, i64::MAX)] {
        assert!(place(x, y).unwrap_err().to_string().contains("does not fit in 2x2"));
    }
}
