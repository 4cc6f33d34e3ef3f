//! Tests of reading and writing arrays. `tests/cli/images.rs` holds them to NumPy itself.

use crate::format::testing::*;
use crate::format::{Credits, Format, ReadOptions};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::world::{Grid, Point, Topology};

fn array(number: &str, order: &str, shape: &str, data: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': {number}, 'fortran_order': {order}, 'shape': ({shape}), }}\n");
    [b"\x93NUMPY\x01\0", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data].concat()
}

fn grids(bytes: &[u8]) -> Vec<Grid> {
    read_all(bytes).unwrap().iter().map(|document| document.grid().clone()).collect()
}

#[test]
fn arrays_and_greymaps_of_any_width_come_back() {
    for format in [Format::Npy, Format::Pgm] {
        let widths = (1..140).chain([4095, 4096, 4097, 9000]);
        let all = Vec::from_iter(widths.map(|width| random_grid(width, 3, 0.5, width)));
        let bytes = all.iter().flat_map(|grid| {
            let pattern = Pattern::finite(grid.clone(), Topology::Bounded, Rule::LIFE);
            written(format, &pattern, &Credits::default())
        });
        assert!(grids(&Vec::from_iter(bytes)) == all, "{format:?}");
    }
}

#[test]
fn every_state_comes_back() {
    let states = Vec::from_iter(0..=255);
    let options = ReadOptions { states: Some(256), ..ReadOptions::default() };
    let saved = array("'|u1'", "False", "2, 128", &states);
    let cells = read_with(&saved[..], options).unwrap().remove(0).cells;
    assert_eq!(cells.state(Point::new(127, 1)), 255);
    let rule = "/2/256".parse::<crate::rule::RuleString>().unwrap().rule;
    let blank = Pattern::finite(random_grid(128, 2, 0.0, 0), Topology::Bounded, rule);
    let bytes = written(Format::Npy, &Pattern { cells, ..blank }, &Credits::default());
    assert_eq!(bytes[128..], states);
}

#[test]
fn an_array_stored_by_columns_mixes_its_grids() {
    let saved = array("'|b1'", "True", "2, 2, 3", &[1, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 1]);
    assert_eq!(grids(&saved), [Grid::drawn("OO./..."), Grid::drawn(".../.OO")]);
}

#[test]
fn a_bad_array_is_refused_with_its_cause() {
    let bytes = |shape, data| array("'|u1'", "False", shape, data);
    let halves = |data| array("'>f2'", "False", "1, 2", data);
    for (saved, cause) in [
        (bytes("2, 2", &[0, 1, 1]), "cut off at or soon after element [1, 0]"),
        (bytes("1, 2", &[0, 1, 1]), "there is more than the array"),
        (bytes("2, 1, 2", &[0, 1, 1, 2]), "element [1, 0, 1]: found 2, but 0 is dead and 1 is"),
        (array("'|i1'", "True", "2, 2", &[1, 255, 0, 0]), "element [1, 0]: found -1, but"),
        (halves(&[0x3c, 0, 0x38, 0]), "found 0.5, but 0 is dead and 1 is"),
        (halves(&[0, 0, 0x7e, 0]), "element [0, 1]: found NaN"),
        (bytes("4,", &[0; 4]), "shape (4,); reshape it"),
        (bytes("0, 4", &[]), "has no cells"),
        (bytes("9999999999, 9999999999", &[]), "a 9999999999x9999999999 grid"),
        (array("'|u1'", "True", "9999999999, 9999999999, 9", &[]), "grid"),
        (bytes("2, x", &[]), "header is damaged"),
        (bytes("2, 2", &[])[..20].to_vec(), "cut off in its header"),
        (array("'|O'", "False", "1, 1", &[0]), "Python objects"),
        (array("'<c16'", "False", "1, 1", &[0]), "type '<c16'"),
        (array("[('a', '<i4')]", "False", "1, 1", &[0]), "records"),
    ] {
        let error = refusal(&saved[..]);
        assert!(error.contains(cause), "{cause}: {error}");
    }
}
