//! Rules and finite spaces, from `--rule` and from files.

use crate::harness::{GLIDER, rows, sh};

const DOMINO: &str = "..../.OO./....";

#[test]
fn a_rule_may_be_given_in_any_notation_or_by_name() {
    for rule in ["B2/S", "b2s", "/2", "B2", "SEEDS", "B2aceikn/S"] {
        sh(format!("life -g 1 -r {rule}")).stdin(rows(DOMINO)).prints(rows(".OO./..../.OO."));
    }
}

#[test]
fn a_lone_cell_shows_which_neighbours_count() {
    for (rule, born) in [
        ("B1/S", "OOO/O.O/OOO"),
        ("B1/SV", ".O./O.O/.O."),
        ("B1/SH", "OO./O.O/.OO"),
        ("B1c/S", "O.O/.../O.O"),
        // Alive if the northern neighbour is.
        ("MAPAAD//w", ".../.../.O."),
    ] {
        sh(format!("life -g 1 -r {rule}")).stdin(rows(".../.O./...")).prints(rows(born));
    }
}

#[test]
fn b0_is_literal_and_the_outside_stays_dead() {
    let empty = rows(".../.../...");
    sh("life -g 1 -r B0/S3").stdin(&empty).prints(rows("OOO/OOO/OOO"));
    sh("life -g 2 -r B0/S3").stdin(&empty).prints(rows("O.O/.../O.O"));
    sh("life -g 2 -r B0/S3 --wrap").stdin(&empty).prints(&empty);
}

#[test]
fn the_file_s_rule_holds_unless_the_flag_gives_one() {
    let seeds = "x = 4, y = 3, rule = B2/S:P4,3\n$b2o!\n";
    sh("life -g 1 --to text").stdin(seeds).prints(rows(".OO./..../.OO."));
    sh("life -g 1 --to text -r B/S1").stdin(seeds).prints(rows(DOMINO));
}

#[test]
fn a_suffix_sets_space_and_size() {
    let centred = rows("...../..O../...O./.OOO./.....");
    sh("life -g 20 -r Life:T5").stdin(rows(".O./..O/OOO")).prints(centred);
}

#[test]
fn a_cell_on_the_top_edge_is_seen_where_the_space_glues_it() {
    for (space, beyond) in [
        ("P6,6", "....../....../......"),
        ("T6,6", "....../....../.O...."),
        ("T6+2,6", "....../....../.....O"),
        ("K6*,6", "....../....../....O."),
        ("K6*+1,6", "....../....../...O.."),
        ("K6,6*", "....../....../.O...."),
        ("C6,6", "....../....../....O."),
    ] {
        for engine in ["reference", "dense"] {
            sh(format!("life -g 1 -r 'B1/SV:{space}' --engine {engine}"))
                .stdin(rows(".O..../....../....../....../....../......"))
                .prints(rows(&format!("O.O.../.O..../....../{beyond}")));
        }
    }
    sh("life -g 1 -r B1/SV:S4")
        .stdin(rows("..O./..../..../...."))
        .prints(rows(".O.O/..O./O.../...."));
}

#[test]
fn rle_carries_the_rule_and_space_down_a_pipe() {
    let start = "life --random 40x30 --seed 3 -r 'B36/S2-i3:K40*+1,30'";
    let at_once = sh(format!("{start} -g 25 --to rle")).output();
    assert!(at_once.contains("rule = B36/S2-i3:K40*+1,30"), "{at_once}");
    sh(format!("{start} -g 10 --to rle | life -g 15")).prints(at_once);
}

#[test]
fn a_rule_that_cannot_be_run_is_named_with_the_reason() {
    for (rule, reason) in [
        ("345/2/400", "256"),
        ("R501,C0,M1,S34..58,B34..45,NM", "500"),
        ("Wireless", "LIFE_RULES"),
        ("B9/S23", "0 to 8"),
    ] {
        sh(format!("life -r {rule}")).stdin(GLIDER).is_refused(&[rule, reason]);
        let file = format!("x = 1, y = 1, rule = {rule}\no!\n");
        sh("life").stdin(file).is_refused(&["line 1", rule, reason]);
    }
}

#[test]
fn a_suffix_may_not_contradict_a_flag() {
    sh("life -r Life:T5,5 --bounded").stdin(GLIDER).is_refused(&["--bounded"]);
    sh("life -r Life:T5,5 --size 6").stdin(GLIDER).is_refused(&["--size"]);
}

#[test]
fn a_sphere_stays_square() {
    sh("life -g 1 --size 5x4")
        .stdin("x = 4, y = 4, rule = B3/S23:S4\n3o!\n")
        .is_refused(&["sphere"]);
}

#[test]
fn hexagonal_letters_tell_the_three_arrangements_apart() {
    // The six neighbours go round as NW, N, E, SE, S and W.
    for (cells, letter) in [
        ("OO./.../...", "2o"),
        ("O../..O/...", "2m"),
        ("O../.../..O", "2p"),
        ("OO./..O/...", "3o"),
        ("OO./.../..O", "3m"),
        ("O../..O/.O.", "3p"),
        ("OO./..O/..O", "4o"),
        ("OO./..O/.O.", "4m"),
        ("OO./.../.OO", "4p"),
    ] {
        let rules = ["o", "m", "p"].map(|it| format!("{}{it}", &letter[..1]));
        let flags = rules.each_ref().map(|it| format!("-r B{it}/SH")).join(" ");
        let born = rules.map(|it| format!("{},B{it}/SH\n", u8::from(it == letter))).concat();
        sh(format!(
            "life {flags} -g 1 --window 1,1,1x1 --stats --columns population,rule | tail -n +2"
        ))
        .stdin(cells.replace('/', "\n"))
        .prints(born);
    }
    sh("life -p block -r B2o/S").is_refused(&["needs H"]);
}

#[test]
fn other_programs_names_and_spellings_are_read_as_they_mean_them() {
    for (typed, spelled) in [
        ("B2-a2-c/S3", "B2-ac/S3"),
        ("HistoricalLife", "LifeHistory"),
        ("LeapLife", "B2n3/S23-q"),
        ("b3s23investigator", "LifeInvestigator"),
        ("B2o/S2-op34H", "B2o/S2m34H"),
    ] {
        sh(format!("life -p block -r {typed} | grep rule"))
            .prints(format!("x = 2, y = 2, rule = {spelled}\n"));
    }
}

#[test]
fn the_fixed_parts_of_investigator_act_on_their_neighbours() {
    // An egg, a killer beside a block, and a cell that blinks.
    sh("life -g 1 --window -1,0,12x2 | tail -n 1")
        .stdin("x = 0, y = 0, rule = LifeInvestigator\nI3.C2A3.J$5.2A!")
        .prints("AIA2.C.A3.K$3A4.A!\n");
}

#[test]
fn marks_run_against_a_background_that_stays_alive() {
    sh("life -p glider -r B0123478/S01234678History -g 4 | tail -n 1").prints(".B$2BA$3BA$.3A!\n");
}

#[test]
fn a_table_may_stand_alone_and_be_as_untidy_as_golly_allows() {
    let table =
        "N_states:2\nNeighborhood:vonneumann\nsymmetries:Rotate4\nVar a={1}\n0,a,0,0,0,1 spreads\n";
    let population = "-p o! -g 1 --stats --columns population";
    sh(format!("life -r ./Grow.table {population}"))
        .file("Grow.table", table)
        .prints("population\n5\n");
    sh(format!("LIFE_RULES=. life -r Grow {population}"))
        .file("Grow.table", table)
        .prints("population\n5\n");
    let rule = format!("@RULE Grow\n@TABLE\n{table}@COLORS\n1 300 0\n");
    sh(format!("life -r ./Grow.rule {population}"))
        .file("Grow.rule", rule)
        .prints("population\n5\n");
}
