//! Tests of reading and writing PBM and PGM.

use rand::RngExt;

use crate::format::testing::*;
use crate::format::{Credits, Format};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::world::{Grid, Topology};

fn grids(bytes: &[u8]) -> Vec<Grid> {
    read_all(bytes).unwrap().iter().map(|document| document.grid().clone()).collect()
}

#[test]
fn a_stream_of_images_comes_back_raw_or_plain() {
    let mut rng = Rng::seed_from_u64(1);
    let mut all = Vec::new();
    let mut raw = Vec::new();
    let mut plain = String::new();
    for width in (1..140).chain([32_767, 32_768, 32_769]) {
        let grid = random_grid(width, rng.random_range(1..6), 0.5, width);
        let pattern = Pattern::finite(grid.clone(), Topology::Bounded, Rule::LIFE);
        raw.extend(written(Format::Pbm, &pattern, &Credits::default()));
        plain += &format!("P1\n{width} {}\n", grid.height());
        for cell in 0..grid.width() * grid.height() {
            plain +=
                if grid.is_alive(cell % grid.width(), cell / grid.width()) { "1" } else { "0" };
            plain += pick(&mut rng, &["", "", " ", "\r\n", "\t"]);
        }
        all.push(grid);
    }
    assert!(grids(&raw) == all && grids(plain.as_bytes()) == all);
}

#[test]
fn raw_bytes_are_cells_even_where_they_look_like_text() {
    let expected = [Grid::drawn("....O.O./....OO.O/....O.O./..O...OO")];
    for header in ["P4\n8 4\n", "P4 8 4 ", "P4#a\r\n#b\r8\t4#c\n"] {
        assert_eq!(grids(format!("{header}\n\r\n#").as_bytes()), expected, "{header:?}");
    }
}

#[test]
fn the_bits_that_pad_a_row_are_no_cells() {
    assert_eq!(grids(b"P4\n3 2\n\x5f\xff"), [Grid::drawn(".O./OOO")]);
}

#[test]
fn a_bad_image_is_refused_without_taking_the_memory_that_its_header_names() {
    for (image, start) in [
        (
            "P4\n999999999999 999999999999\nabc",
            "the 999999999999x999999999999 image is cut off in row 1",
        ),
        ("P1\n2 2\n0 1 1", "the 2x2 image is cut off in row 2"),
        ("P1\n2 1\n0 1 1", "line 3, column 5: there is more than the 2x1 image"),
        ("P4\n8 1\r\nA", "there is more than the 8x1 image"),
        ("P1\n2 2\n01\n21", "line 4, column 1: found '2'"),
        ("P1\n0 2\n", "line 2, column 1: this number is out of range"),
        ("P1\n2 99999999999999999999\n", "line 2, column 3: this number is out of range"),
        ("P1\n2", "line 2, column 2: the input ends"),
        ("P1\n1 1\n1\nP4\n8 1\n\r", "line 4, column 1: a raw image follows text"),
        ("P5\n2 2\n255\nAAA", "the 2x2 image is cut off in row 2"),
        ("P2\n2 1\n9\n0 10", "line 4, column 3: this number is out of range"),
        ("P5\n2 1\n9\n\0A", "row 1: found 65, and the header says that white is 9"),
        ("P5\n3 1\n255\n\0AB", "pixel 2,0: found 66, but 0 is dead and 65 is already alive"),
        ("P2\n1 1\n0\n0", "line 3, column 1: this number is out of range"),
        ("P6\n99999999 99999999\n255\n", "a picture of 99999999x99999999 pixels needs"),
    ] {
        let error = refusal(image.as_bytes());
        assert!(error.starts_with(start), "{image:?}: {error}");
    }
}
