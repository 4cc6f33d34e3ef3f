//! Records as servers and engines write them, and the diagrams and pages that show a game.

use crate::harness::{Shell, rows, sh};

/// Black has one stone and so all 25 points: 25 by area, and 24 by territory.
fn score(root: &str) -> Shell {
    sh("life go --score").stdin(format!("(;SZ[5]{root};B[cc];W[];B[])"))
}

#[test]
fn each_server_s_name_for_its_rules_is_understood() {
    for (name, result) in [
        ("JPN", "B+17.5"),
        ("Chinese-OGS", "B+18.5"),
        ("Chinese-KGS", "B+18.5"),
        ("GOE", "B+18.5"),
        ("Ing", "B+18.5"),
        ("koSIMPLEscoreTERRITORYtaxSEKIsui0", "B+17.5"),
        ("koPOSITIONALscoreTERRITORYsui1", "B+17.5"),
        ("koSIMPLEscoreAREAtaxNONEsui0whbNfpok1", "B+18.5"),
        ("koSIMPLEscoreAREAtaxALLsui0", "B+16.5"),
        ("koSIMPLEscoreAREAtaxNONEsui0button1", "B+18"),
        ("koSIMPLEscoreAREAtaxNONEsui0button1whbNfpok1", "B+18"),
    ] {
        score(&format!("KM[6.5]RU[{name}]")).prints(format!("{result}\n"));
        let through_a_diagram = sh("life go | life go --score");
        let record = format!("(;SZ[5]KM[6.5]RU[{name}];B[cc];W[];B[])");
        through_a_diagram.stdin(record).prints(format!("{result}\n"));
    }
    score("RU[koSIMPLEscoreAREAtaxNONEsui2]").prints_and_says("B+17.5\n", &["not understood"]);
}

#[test]
fn the_button_goes_to_the_first_who_passes_or_else_to_the_side_to_move() {
    let record = |moves| format!("(;SZ[5]KM[7]RU[koSIMPLEscoreAREAtaxNONEsui0button1]{moves})");
    for (moves, result) in [
        (";B[cc];W[];B[];W[]", "B+17.5\n"),
        (";B[];W[];B[cc];W[];B[]", "B+18.5\n"),
        (";B[cc]", "B+17.5\n"),
    ] {
        for front in ["", "life go |", "life go | life go --to sgf |"] {
            sh(format!("{front} life go --score")).stdin(record(moves)).prints(result);
        }
    }
    // The pass that takes the button is not one of the two that end the game.
    sh("life go | grep -E '^(passes|button):'")
        .stdin(record(";B[cc];W[];B[]"))
        .prints("passes: 1\nbutton: White\n");
}

#[test]
fn spelt_out_rules_decide_suicide_and_the_price_of_a_handicap() {
    let suicide = |rules: &str| {
        let record = format!("(;SZ[3]RU[{rules}]AW[ca][ab][bb];B[aa];W[cc];B[ba])");
        sh("life go").stdin(record).run().status
    };
    assert_eq!(["GOE", "koSIMPLEscoreAREAsui1", "koSIMPLEscoreAREAsui0"].map(suicide), [0, 0, 1]);
    for (bonus, result) in [("", "B+25\n"), ("whbN", "B+23\n"), ("whbN-1", "B+24\n")] {
        score(&format!("KM[0]HA[2]AB[aa][bb]RU[koSIMPLEscoreAREAsui0{bonus}]")).prints(result);
    }
}

#[test]
fn komi_in_stones_or_in_the_wrong_property_is_read_with_a_note() {
    for (root, komi, result) in [
        ("AP[foxwq]RU[Chinese]KM[350]", "7", "B+18"),
        ("AP[GNU Go:3.8]AP[foxwq]RU[Chinese]KM[750]", "7.5", "B+17.5"),
        ("AP[foxwq]RU[Japanese]KM[350]", "3.5", "B+20.5"),
        ("RU[Chinese]KM[3.75]", "7.5", "B+17.5"),
        ("KM[2,75]", "5.5", "B+19.5"),
        ("RU[Japanese]KO[4.5]", "4.5", "B+19.5"),
    ] {
        score(root).prints_and_says(format!("{result}\n"), &[&format!("a komi of {komi}\n")]);
    }
    score("KM[0.75]").prints("B+24.25\n");
}

#[test]
fn a_komi_that_we_wrote_is_never_taken_for_stones() {
    for game in ["C3", "(;SZ[5]DT[2001];B[cc])"] {
        for format in ["sgf", "board"] {
            let line = format!("life go --size 5 --komi 3.75 --to {format} | life go --score");
            sh(line).stdin(game).prints("B+21.25\n");
        }
    }
    let released = "(;GM[1]FF[4]CA[UTF-8]SZ[5]KM[3.75]RU[Chinese]\n;B[cc])\n";
    sh("life go --score").stdin(released).prints("B+21.25\n");
}

#[test]
fn komi_and_rules_are_written_only_where_someone_gave_them() {
    let record = "(;SZ[5];B[cc])";
    let header = "(;GM[1]FF[4]CA[UTF-8]SZ[5]";
    for (line, game, stated) in [
        ("life go --to sgf", record, ""),
        ("life go --to sgf --komi 1", record, "KM[1]"),
        ("life go --to sgf --rules chinese", record, "RU[Chinese]"),
        ("life go --to sgf -q", "(;SZ[5]KM[none];B[cc])", "KM[none]"),
        ("life go --to sgf --size 5", "C3", "KM[7.5]RU[Chinese]"),
        (
            "cat >g.sgf; echo A1 | life go play g.sgf --board g.sgf >said; cat g.sgf",
            record,
            "KM[7.5]RU[Chinese]",
        ),
    ] {
        sh(format!("{line} | head -n 1")).stdin(game).prints(format!("{header}{stated}\n"));
    }
}

#[test]
fn ko_forces_its_own_move_and_mn_renumbers() {
    let game = "(;SZ[5];B[ad];W[bd];B[be];W[ce];MN[50]B[ea];W[ae];KO[]B[be]";
    sh("life go --to text | tail -n 2").stdin(format!("{game})")).prints(rows("XO.../.XO.."));
    sh("life go").stdin(format!("{game};W[ae])")).run().is(1, "", &["move 53, White A1: ko"]);
    sh("life go --moves 6 | grep last")
        .stdin(format!("{game})"))
        .prints("last move: 51, White A1\n");
}

#[test]
fn a_count_that_differs_from_the_record_s_gets_a_warning() {
    let count = |recorded| {
        sh("life go --score --dead-stones none")
            .stdin(format!("(;SZ[5]KM[0.5]RE[{recorded}];B[cc])"))
    };
    for recorded in ["W+3.5", "B+24", "W+", "W+0.0", "0", "Draw"] {
        count(recorded).prints_and_says("B+24.5\n", &[recorded, "dead stones"]);
    }
    for recorded in ["B+24.5", "b+24,50", "B+12.25", "B+", "B+0.0", "?", "Void"] {
        count(recorded).prints("B+24.5\n");
    }
}

#[test]
fn a_numbered_diagram_keeps_captured_stones_and_lists_moves_onto_them() {
    let diagram =
        |flag: &str| sh(format!("life go --size 5 --to svg {flag}")).stdin("A2 A1 B1 pass A1 C3");
    let whole = diagram("--numbers").output();
    let figures = ["Black-numbered", "White-numbered", ">4 passes, 5 at 2<", "Moves 1 to 6"];
    assert_eq!(figures.map(|it| whole.matches(it).count()), [2, 2, 1, 1]);
    let part = diagram("--numbers=3..5").output();
    let figures = ["-numbered", "-stone", ">4 passes, 5 at A1<"];
    assert_eq!(figures.map(|it| part.matches(it).count()), [1, 2 + 2, 1]);
    diagram("--numbers=7..9").is_refused(&["ends at move 6"]);
    diagram("--numbers=5..3").is_refused(&["51..100"]);
    sh("life go --numbers").stdin("A1").is_refused(&["--to svg"]);
}

#[test]
#[ignore = "needs ImageMagick and rsvg-convert"]
fn every_renderer_draws_the_wood_the_stones_and_life_s_cells() {
    // With no PATH, ImageMagick cannot hand the work to librsvg.
    for render in
        ["env PATH=/nowhere $(command -v convert) g.svg g.png", "rsvg-convert g.svg -o g.png"]
    {
        // These pixels lie on the wood, on Black's A9 and on White's B9.
        let pixels = "%[fx:int(4*p{125,222}.b)]%[fx:int(4*p{85,128}.r)]%[fx:int(4*p{125,128}.b)]";
        let line = format!(
            "life go --size 9 -o g.svg && {render} && convert g.png -format '{pixels}' info:"
        );
        sh(line).stdin("A9 B9 J1").prints("103");
        let green = "convert g.png -format '%[fx:int(4*p{4,4}.g)]' info:";
        sh(format!("life -p block --scale 8 -o g.svg && {render} && {green}")).prints("3");
    }
}
