//! Tests of what rule files mean, and of how their faults are told.

use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::{RngExt, SeedableRng};

use super::sections::{Home, read};
use super::words::RuleLine;
use crate::rule::{Family, Rule, RuleString};
use crate::world::Place;

fn rule(text: &str) -> anyhow::Result<Rule> {
    let line = |(text, line): (&str, u64)| RuleLine { text: text.into(), place: Place::line(line) };
    read(
        &Vec::from_iter(format!("@RULE R|{text}").split('|').zip(1..).map(line)),
        "R",
        Home::Installed,
    )
}

fn table(states: u16, neighbourhood: &str, symmetries: &str, rest: &str) -> String {
    format!("@TABLE|n_states:{states}|neighborhood:{neighbourhood}|symmetries:{symmetries}|{rest}")
}

fn nine(digits: &str) -> [u8; 9] {
    Vec::from_iter(digits.bytes().filter(u8::is_ascii_digit).map(|it| it - b'0'))
        .try_into()
        .unwrap()
}

#[test]
fn a_table_with_permutations_is_the_built_in_wireworld() {
    let variables = "var a={0,1,2,3}|var b={a}|var c={a}|var d={a}|var e={a}|var f={a}|var g={a}|var h={a}|var i={0,2,3}|var j={i}|var k={i}|var l={i}|var m={i}|var n={i}|var o={i}";
    let lines = "1,a,b,c,d,e,f,g,h,2|2,a,b,c,d,e,f,g,h,3|3,1,i,j,k,l,m,n,o,1 # one head|3,1,1,i,j,k,l,m,n,1";
    let read = rule(&table(4, "Moore", "permute", &format!("{variables}|{lines}"))).unwrap();
    let built_in = "WireWorld".parse::<RuleString>().unwrap().rule;
    let mut rng = Rng::seed_from_u64(1);
    for _ in 0..5000 {
        let cells = [(); 9].map(|()| rng.random_range(0..4));
        let heads = cells.iter().filter(|&&state| state == 1).count();
        let expected = [0, 2, 3, if matches!(heads, 1 | 2) { 1 } else { 3 }][usize::from(cells[4])];
        assert_eq!(
            [read.next_state(cells), built_in.next_state(cells)],
            [expected; 2],
            "{cells:?}"
        );
    }
}

#[test]
fn each_symmetry_has_its_number_of_images() {
    for (neighbourhood, line, symmetries) in [
        (
            "vonNeumann",
            "012003",
            "none 1 rotate4 4 reflect_horizontal 2 rotate4reflect 8 permute 12",
        ),
        (
            "Moore",
            "0120000003",
            "rotate4 4 rotate8 8 rotate4reflect 8 rotate8reflect 16 permute 56",
        ),
        ("hexagonal", "01200003", "rotate2 2 rotate3 3 rotate6 6 rotate6reflect 12"),
        ("oneDimensional", "0123", "none 1 reflect 2"),
    ] {
        for pair in Vec::from_iter(symmetries.split(' ')).chunks(2) {
            let rule = rule(&table(4, neighbourhood, pair[0], line)).unwrap();
            let cells =
                |(one, two)| std::array::from_fn(|n| u8::from(n == one) + 2 * u8::from(n == two));
            let pairs = (0..81).map(|n| (n / 9, n % 9)).filter(|(one, two)| one != two);
            let images = pairs.filter(|&pair| rule.next_state(cells(pair)) == 3).count();
            assert_eq!(images.to_string(), pair[1], "{neighbourhood} {}", pair[0]);
        }
    }
}

#[test]
fn the_first_match_wins_and_a_repeated_variable_has_one_value() {
    let rule =
        rule(&table(4, "vonNeumann", "none", "var a={1,2}|0,1,0,1,0,3|0,a,0,a,0,a")).unwrap();
    assert_eq!(
        ["010 000 010", "020 000 020", "010 000 020", "000 020 000"]
            .map(|it| rule.next_state(nine(it))),
        [3, 2, 0, 2]
    );
}

#[test]
fn a_tree_asks_about_the_north_first_and_the_cell_last() {
    let nodes = "1 0 0|1 1 1|2 0 0|2 1 1|3 2 2|3 3 3|4 4 4|4 5 5|5 6 7";
    let rule = rule(&format!("@TREE|num_states=2|num_neighbors=4|num_nodes=9|{nodes}")).unwrap();
    assert!(rule.is_plain() && (0..512).all(|cells| rule.next(cells) == (cells & 0o200 != 0)));
}

#[test]
fn colours_are_given_one_by_one_or_as_a_gradient() {
    let rule = rule(&table(
        4,
        "Moore",
        "none",
        "@COLORS|0 0 0 90 20 10|0 1 2 3 dark|9 9 9 9|@COLORS|0 7 7 7",
    ))
    .unwrap();
    let Family::File(file) = rule.family() else { panic!("{rule}") };
    assert_eq!(file.colours, [[1, 2, 3], [0, 0, 0], [45, 10, 5], [90, 20, 10]].map(Some));
}

#[test]
fn a_fault_is_told_by_line_and_column() {
    let tree = "@TREE|num_states=2|num_neighbors=4";
    let wide = Vec::from_iter((0..256).map(|state| state.to_string())).join(",");
    for (text, message) in [
        (
            table(3, "vonNeumann", "none", "0,1,2,3,0,1"),
            "line 6, column 7: found \"3\"; expected a variable, or a state from 0 to 2",
        ),
        (table(3, "vonNeumann", "none", "01201"), "line 6, column 5: the line ends after this"),
        (
            table(3, "vonNeumann", "none", "var a={1,2}|0,0,0,0,0,a"),
            "line 7, column 11: found \"a\"; expected a state, or",
        ),
        (
            table(3, "vonNeumann", "rotate8", ""),
            "line 5, column 12: found \"rotate8\"; expected one of none,",
        ),
        (table(257, "Moore", "none", ""), "line 3, column 10: found \"257\""),
        (table(3, "Margolus", "none", ""), "line 4, column 14: found \"Margolus\""),
        (
            table(
                256,
                "Moore",
                "none",
                &format!("var a={{{wide}}}|var b={{a}}|var c={{a}}|a,a,b,b,c,c,0,0,0,1"),
            ),
            "line 9, column 1: with this line the table expands",
        ),
        ("@TABLE|0,0".into(), "line 3, column 1: found \"0\"; expected n_states"),
        (
            format!("{tree}|1 0 1|3 0 0"),
            "line 6, column 3: found \"0\"; expected the number of an earlier node of level 2",
        ),
        (
            format!("{tree}|num_nodes=2|1 0 1"),
            "line 5, column 1: this says 2 nodes, and there are 1",
        ),
        (format!("{tree}|1 0 1"), "line 5, column 1: the tree ends before its root"),
        ("@ICONS".into(), "line 2, column 1: the file ends with no @TABLE or @TREE"),
    ] {
        let said = format!("{:#}", rule(&text).unwrap_err());
        assert!(said.starts_with(message), "{said}");
    }
}
