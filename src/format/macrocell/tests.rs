//! Tests of reading and writing macrocell files.

use rand::RngExt;

use crate::format::testing::*;
use crate::format::{Credits, Document, Format};
use crate::pattern::Pattern;
use crate::rule::RuleString;
use crate::world::*;

fn read(text: &str) -> Document {
    read_all(text.as_bytes()).unwrap().remove(0)
}

fn cells_at(points: &[(i64, i64)]) -> Cells {
    let mut builder = TreeBuilder::new();
    points.iter().for_each(|&(x, y)| builder.add(Point::new(x, y), 1).unwrap());
    Cells::from(builder.finish().unwrap())
}

fn text_of(pattern: &Pattern) -> String {
    String::from_utf8(written(Format::Macrocell, pattern, &Credits::default())).unwrap()
}

#[test]
fn a_finite_grid_comes_back_with_its_space_rule_and_generation() {
    let mut rng = Rng::seed_from_u64(1);
    let rule = "B36/S23".parse::<RuleString>().unwrap().rule;
    for seed in 0..100 {
        let (width, height) = (rng.random_range(1..150), rng.random_range(1..70));
        let grid = random_grid(width, height, [0.0, 0.01, 0.5, 1.0][seed % 4], seed as u64);
        let pattern = Pattern {
            generation: (seed as u128) << 70,
            ..Pattern::finite(grid, Topology::Torus, rule)
        };
        let document = read(&text_of(&pattern));
        assert_eq!(document.notes, [""; 0]);
        assert_eq!(pattern_of(document), pattern, "seed {seed}");
    }
}

#[test]
fn cells_anywhere_on_the_plane_come_back_and_give_the_same_bytes_whatever_their_history() {
    let mut rng = Rng::seed_from_u64(2);
    for scale in 0..62 {
        let mut coordinate = || rng.random_range(-1 << scale..=1 << scale);
        let points: Vec<_> = (0..20).map(|_| (coordinate(), coordinate())).collect();
        let text = text_of(&on_the_plane(cells_at(&points)));
        assert_eq!(read(&text).cells, cells_at(&points), "scale {scale}");

        let elsewhere: Vec<_> = points.iter().rev().map(|&(x, y)| (x - 77, y + 5)).collect();
        let mut cells = cells_at(&elsewhere).translated(Point::new(77, -5)).unwrap();
        (0..2).for_each(|_| cells.toggle(Point::new(1 << 62, 9)).unwrap());
        assert_eq!(text_of(&on_the_plane(cells)), text, "scale {scale}");
    }
}

#[test]
fn the_south_east_quarter_of_any_root_begins_one_row_below_the_origin() {
    for nodes in [
        "*$\n4 0 0 0 1",
        "*\n4 1 0 0 0\n5 0 0 0 2",
        "$$$$....*$",
        "1 0 0 0 1",
        "1 1 0 0 0\n2 0 0 0 1",
    ] {
        assert_eq!(read(&format!("[M2]\n{nodes}\n")).cells, cells_at(&[(0, 1)]), "{nodes}");
    }
    assert_eq!(
        text_of(&on_the_plane(cells_at(&[(0, 1)]))),
        "[M2] (life)\n#R B3/S23\n*$\n4 0 0 0 1\n"
    );
}

#[test]
fn a_full_square_of_2_to_the_120_cells_is_never_expanded() {
    let nodes: String = (4..=60).map(|k| format!("{k} {0} {0} {0} {0}\n", k - 3)).collect();
    let text = format!("[M2] (life)\n#R B3/S23\n{}\n{nodes}", "********$".repeat(8));
    let cells = read(&text).cells;
    assert_eq!(cells.summary().population, 1 << 120);
    assert_eq!(text_of(&on_the_plane(cells)), text);
}

#[test]
fn the_states_of_life_history_are_kept() {
    let document =
        read("[M2]\n#R LifeHistory\n1 1 2 3 4\n1 5 6 0 0\n2 1 0 0 2\n3 0 0 0 3\n4 0 0 0 4\n");
    assert_eq!(document.cells.odd_states().unwrap(), cells_at(&[(4, 5), (4, 6), (6, 7)]));
    assert_eq!(document.cells.state(Point::new(7, 7)), 6);
}

#[test]
fn only_a_timeline_may_have_nodes_that_the_root_leaves_out() {
    let notes = |nodes: &str| read(&format!("[M2]\n*$\n4 1 0 0 0\n{nodes}")).notes.concat();
    assert!(read_all("[M2]\n*$\n4 1 0 0 0\n4 0 1 0 0\n".as_bytes()).is_err());
    assert!(notes("#FRAME 0 2\n4 0 1 0 0\n").contains("timeline"));
    assert_eq!(notes("4 0 1 0 0\n5 2 3 0 0\n"), "");
}

#[test]
fn a_bad_node_is_refused_at_its_place() {
    let too_far: String = (4..=64).map(|k| format!("{k} {} 0 0 0\n", k - 3)).collect();
    for (nodes, start) in [
        ("4 0 0 0 2", "line 3, column 9: node 2 names a node that does not come before"),
        ("4 0 99999999999999999999999 0 0", "line 3, column 5: node 2 names"),
        ("5 0 1 0 0", "line 3, column 5: node 1 is of level 3"),
        ("0 0 0 0 0", "line 3, column 1: no node has this level"),
        ("4 0 1 0", "line 3, column 8: found the line's end"),
        ("4 0 1 0 0 0", "line 3, column 11: found '0'"),
        ("4 0 -1 0 0", "line 3, column 5: found '-'"),
        ("........*$", "line 3, column 9: this lies outside"),
        ("$$$$$$$$*", "line 3, column 9: this lies outside"),
        (".O$", "line 3, column 2: found 'O'"),
        ("1 0 2 0 0", "line 3, column 5: found state 2"),
        (&too_far, "line 63, column 1: live cells would lie more than 2^62"),
    ] {
        let error = refusal(format!("[M2]\n*$\n{nodes}\n").as_bytes());
        assert!(error.starts_with(start), "{nodes}: {error}");
    }
}
