//! `life patterns`, and the names that its list gives to objects.

use crate::harness::sh;

const HEADER: &str = "name,kind,period,width,height,rule,about\n";

#[test]
fn a_word_chooses_rows_by_name_alias_rule_or_description() {
    let moon = format!("{HEADER}moon,spaceship,1,2,4,B2/S,At light speed in Seeds\n");
    sh("life patterns b2/s --to csv").prints(&moon);
    sh("life patterns SEEDS -o p.csv && cat p.csv").prints(&moon);
    sh("life patterns lwss -t csv | cut -d, -f1").prints("name\nlightweight spaceship\n");
    sh("life patterns 'r pentomino' -t csv | cut -d, -f1").prints("name\nR-pentomino\n");
    sh("life patterns diehard -t json | cut -d, -f2,3")
        .prints("\"kind\":\"dies\",\"period\":null\n");
}

#[test]
fn the_table_wraps_its_descriptions_at_100_columns() {
    let table = sh("life patterns").output();
    assert_eq!(table.lines().find(|line| line.len() > 100), None);
    let words = Vec::from_iter(table.split_whitespace()).join(" ");
    assert!(words.contains("B3/S23 Oblique, (2,1)c/6; Adam P. Goucher, Tomas Rokicki, 2018"));
}

#[test]
fn no_match_is_a_no_with_the_nearest_name() {
    sh("life patterns coperhead").run().is(1, "", &["'coperhead'", "'copperhead'?"]);
    sh("life patterns @@@").run().is(1, "", &["lists them all"]);
}

#[test]
fn a_file_of_that_name_wins_but_a_folder_does_not() {
    sh("life patterns").file("patterns", "O\n").prints("O\n");
    sh("mkdir patterns && life patterns moon -t csv | head -n 1").prints(HEADER);
    sh("life -q patterns").is_refused(&["comes first"]);
}

#[test]
fn a_census_names_an_object_of_another_rule_only_under_that_rule() {
    let census = |rule| sh(format!("life census --infinite -r {rule} -t csv | cut -d, -f2"));
    census("Seeds").stdin(".O\nO.\nO.\n.O\n").prints("name\nmoon\n");
    census("HighLife").stdin("OO\nOO\n").prints("name\n\n");
}
