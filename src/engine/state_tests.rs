//! Holds the engines for more states and longer ranges to `reference_states`.

use super::testing::{check_all, pattern, rng, soup, soup_of_states};
use super::{EngineChoice, Settings, Simulation};
use crate::pattern::{PasteMode, Pattern};
use crate::world::{CellsBuilder, Point, Size};

const RANGE_1: [&str; 9] = [
    "/2/3",
    "345/2/4",
    "2-a3/2ce3/5",
    "12/2/7V",
    "23/3/19",
    "23/23/256",
    "WireWorld",
    "LifeHistory",
    "B36/S23Super",
];

#[test]
fn rules_of_range_1_on_every_kind_of_grid() {
    let mut rng = rng(1);
    for rule in RANGE_1 {
        for grid in [
            "T1,1", "T63,7", "T64,8", "T65,17", "P64,16", "P129,3", "P2,15", "K20*,9", "C17,5",
            "S18",
        ] {
            check_all(
                &soup_of_states(&mut rng, &format!("{rule}:{grid}"), Size::default()),
                &[0, 1, 22, 2],
            );
        }
    }
}

#[test]
fn rules_of_range_1_on_the_plane() {
    let mut rng = rng(2);
    for rule in RANGE_1 {
        check_all(&soup_of_states(&mut rng, rule, Size::new(21, 9)), &[0, 1, 35, 3]);
    }
}

#[test]
fn larger_than_life_in_every_neighbourhood() {
    let named = "MNC2BD+X*#HA3L".chars().map(|shape| format!("R3,C3,S1,3-5,8,B2,4,6-7,N{shape}"));
    let others = [
        "R2,C0,M1,S9..40,B8..25,NG",
        "R2,C2,S2-5,B3,N@A5F03CL",
        "R1,C3,S0-9,B4-11,NW1A3F25079,013",
        "R1,C2,S100-300,B90-200,NW7F7F01FF107F2A7F7FL",
        "R9,C0,M1,S90..200,B100..170,NM",
    ];
    let mut rng = rng(3);
    for rule in named.chain(others.map(String::from)) {
        for grid in [":T70,9", ":T2,3", ":P9,13", ""] {
            check_all(
                &soup_of_states(&mut rng, &format!("{rule}{grid}"), Size::new(7, 6)),
                &[1, 2],
            );
        }
    }
}

/// One soup spreads over the grid's corner, and the other from one block into the next.
#[test]
fn larger_than_life_wakes_what_a_change_can_reach() {
    for rule in ["R2,C2,S5-9,B7-8,NM", "R2,C3,S2-5,B3,NN", "R2,C2,S2-5,B3,N@A5F03CL"] {
        for grid in ["T900,61", "P900,61"] {
            let place = |corner| pattern(&format!("{rule}:{grid}"), soup(12, 9, 0.4, 1), corner);
            let mut start = place(Point::new(1, 1));
            let other = place(Point::ORIGIN).cells;
            start.paste(&other, Point::new(241, 29), PasteMode::Xor).unwrap();
            check_all(&start, &[9]);
        }
    }
}

#[test]
fn counts_past_16_bits() {
    let start = soup_of_states(
        &mut rng(4),
        "R16,C0,M0,S30000..41000,B66000..83000,NG:T9,7",
        Size::default(),
    );
    check_all(&start, &[2]);
    let full =
        soup_of_states(&mut rng(4), "R16,C0,M0,S41000..43000,B0..83000,NG:T9,7", Size::default());
    check_all(&full, &[1, 1, 1]);
}

#[test]
fn auto_takes_chaos_to_a_grid_and_a_lone_ship_to_hashing() {
    let engines = |start: &Pattern, generations| {
        let [mut auto, mut oracle] = [EngineChoice::Auto, EngineChoice::Hash]
            .map(|choice| Simulation::of(start, Settings::of(choice)).unwrap());
        auto.advance(generations).unwrap();
        oracle.advance(generations).unwrap();
        assert_eq!(auto.pattern().unwrap(), oracle.pattern().unwrap());
        auto.description().unwrap().rsplit("; ").next().unwrap().to_owned()
    };
    let mut start = soup_of_states(&mut rng(5), "/2/3", Size::new(60, 60));
    assert!(engines(&start, 150).contains("planes of bits"));
    let mut ship = CellsBuilder::new();
    (0..2).for_each(|y| ship.add_run(Point::new(0, y), 2, 1 + y as u8).unwrap());
    start.cells = ship.finish().unwrap();
    assert!(engines(&start, 1 << 40).contains("hash"));
}
