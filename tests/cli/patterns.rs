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
fn a_table_in_a_pipe_has_one_line_a_row() {
    let lines = |line: &str| sh(line).output().lines().count();
    assert_eq!(lines("life patterns"), lines("life patterns --to csv"));
}

#[cfg(feature = "extras")]
#[test]
fn a_terminal_wraps_the_descriptions_within_their_column() {
    let is_continued = |line: &str| line.starts_with("    ") && line.ends_with("2018");
    crate::pty::Session::start("life patterns 'Sir Robin'", &[])
        .until(|screen| screen.contents().lines().any(is_continued));
}

#[test]
fn no_match_is_a_no_with_the_nearest_name() {
    #[cfg(feature = "extras")]
    sh("life patterns coperhead").run().is(1, "", &["'coperhead'", "'copperhead'?"]);
    sh("life patterns @@@").run().is(1, "", &["lists them all"]);
}

#[test]
fn the_command_wins_over_a_file_of_its_name() {
    sh("life patterns moon -t csv | head -n 1").file("patterns", "O\n").prints(HEADER);
    sh("life ./patterns").file("patterns", "O\n").prints("O\n");
    sh("life -q patterns").is_refused(&["comes first"]);
}

#[test]
fn a_census_names_an_object_of_another_rule() {
    let census = |rule| sh(format!("life census --infinite -r {rule} -t csv | cut -d, -f2"));
    census("Seeds").stdin(".O\nO.\nO.\n.O\n").prints("name\nmoon\n");
}

#[test]
fn one_word_of_a_name_brings_up_the_whole_name() {
    sh("life -p gosper").is_refused(&["did you mean 'Gosper glider gun'"]);
}
