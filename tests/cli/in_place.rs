//! Outputs that name a file that the command reads.

use crate::harness::{GLIDER, Shell, sh};

const TORUS: &str = "x = 3, y = 1, rule = B3/S23:T5,5\n3o!\n";
const HIGH_LIFE: &str = "x = 3, y = 1, rule = B36/S23\n3o!\n";
const TWO: &str = "x = 2, y = 1\n2o!\nx = 3, y = 1\n3o!\n";
const RULE: &str =
    "@RULE R\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n010001\n";
const CORNER: &str = "OO\nO.\n";
const BLOCK: &str = "OO\nOO\n";

fn among_files(line: &str) -> Shell {
    sh(line)
        .file("g", GLIDER)
        .file("corner", CORNER)
        .file("torus", TORUS)
        .file("high", HIGH_LIFE)
        .file("two", TWO)
        .file("R.rule", RULE)
        .file("g.json", "[[1,1],[1,1]]\n")
        .file("game", "(;SZ[5];B[cc]C[Good];W[bb])\n")
}

/// After `setup`, the command is refused with these words, and no file has changed, come or gone.
#[track_caller]
fn changes_nothing(setup: &str, command: &str, words: &[&str]) {
    let state = "$(ls -A; cksum *)";
    among_files(&format!(
        "{setup}\nwas={state}; {command}; s=$?; [ \"$was\" = \"{state}\" ] && exit $s"
    ))
    .is_refused(words);
}

#[test]
fn inputs_that_trade_names_are_read_as_they_were() {
    for threads in [1, 4] {
        let soups = "life --random 8 --seed 1..150 --infinite -O 's/{n}.rle'";
        let apart = "life s/* -g 1 -O 'apart/{n}.rle'";
        // Drafts must not hold file descriptors while they wait.
        let in_place = format!("ulimit -n 30; life s/* -g 1 -j {threads} -O 's/{{n}}.rle'");
        sh(format!("{soups}; {apart}; {in_place}; diff -r s apart")).prints("");
    }
}

#[test]
fn a_file_that_the_run_makes_is_not_taken_for_a_missing_input() {
    among_files("life g 1 -j 1 -O {n}; ls [0-9]").prints_and_says("1\n", &["1: no such file"]);
}

#[test]
fn an_input_is_known_under_any_name() {
    changes_nothing("", "life g --stats -o ./g", &["./g: this is an input"]);
    changes_nothing("ln g h", "life g --stats -o h", &["h: this is an input"]);
    changes_nothing("ln -s g h", "life h --stats -o g", &["g: this is an input"]);
    changes_nothing("", "life --stats -o g < g", &["g: this is an input"]);
}

#[test]
fn an_input_is_not_replaced_by_what_is_not_its_grid() {
    for command in ["life info g -o g", "life census g -o g", "life g --expect g.json -t csv -o g"]
    {
        changes_nothing("", command, &["g: this is an input"]);
    }
    for (flags, loss) in [
        ("g --to svg -o g", "picture"),
        ("g --to svg -O {name}", "picture"),
        ("high --to life106 -o high", "rule"),
        ("torus --to text -o torus", "space"),
        ("g --to life106 -o g", "space"),
        ("g torus --to text -O {name}", "space"),
        ("g corner -o g", "grids of corner"),
    ] {
        changes_nothing("", &format!("life {flags}"), &[loss]);
    }
}

#[test]
fn an_input_may_change_to_a_format_that_loses_nothing() {
    among_files("life torus --to mc -o torus; life torus --to rle | grep -c T5,5").prints("1\n");
    among_files("life corner --to json -o corner; cat corner").prints("[[1,1],[1,0]]\n");
    among_files("life corner -g 1 --paste 0,0,corner -o corner; cat corner").prints(BLOCK);
}

#[test]
fn an_input_with_further_patterns_does_not_stop_the_inputs_after_it() {
    among_files("cat two two > four; life four corner -O 'new/{name}.cells' || ls new")
        .prints_and_says("corner.cells\nfour.cells\n", &["four: only the first", "{n}"]);
}

#[test]
fn further_patterns_of_an_input_survive() {
    changes_nothing("", "life two --to mc -o two", &["several"]);
    changes_nothing("", "life -q corner two -g 1 -O {name}", &["two: a second grid"]);
    among_files("life two -o two; grep -c '!' two").prints("2\n");
}

#[test]
fn two_results_cannot_go_to_one_file_through_a_link() {
    for link in ["ln", "ln -s"] {
        changes_nothing(&format!("cp g 1; {link} 1 2"), "life two -O {n}", &["2: ", "same file"]);
    }
}

#[test]
fn after_a_bad_input_no_input_is_replaced_and_other_files_are() {
    let line = "cp corner 1; cp g 2; life 1 corner bad -g 1 -q -O {n}; cat 1 2";
    among_files(line).file("bad", "O?\n").prints_and_says(format!("{CORNER}{BLOCK}"), &["bad: "]);
}

#[test]
fn golden_pasted_and_rule_files_are_never_replaced() {
    changes_nothing("", "life corner -g 1 --expect g.json -o g.json", &["a golden file"]);
    changes_nothing("", "life g --paste 3,3,corner -o corner", &["a pasted file"]);
    changes_nothing("", "life g --paste 3,3,corner -O corner", &["a pasted file"]);
    changes_nothing("", "life g --to rle -o R.rule", &["a rule file"]);
    changes_nothing("ln -s R.rule r", "life g -o r", &["a rule file"]);
    changes_nothing("ln R.rule r", "life g -r R.rule:T5,5 -o r", &["a rule file"]);
}

#[test]
fn output_is_not_appended_to_a_file_that_is_read() {
    for command in [
        "life g >> g",
        "life < g >> g",
        "life info g >> g",
        "life play g >> g",
        "life g --paste 3,3,corner >> corner",
        "life g --expect corner >> corner",
        "life go game >> game",
        "life go play game >> game",
    ] {
        changes_nothing("", command, &["also standard output"]);
    }
    changes_nothing("", "life g -o /dev/fd/3 3>> g", &["add to an input"]);
    among_files("life corner >> g; tail -n 2 g").prints(CORNER);
}

#[test]
fn a_save_at_the_prompt_does_not_spoil_a_file_that_was_loaded() {
    for (start, commands, kept, loss) in [
        ("two", "save two", "two", "other grids"),
        ("g", "load two\nsave two", "two", "other grids"),
        ("t.txt", "save t.txt", "t.txt", "space"),
        ("g", "paste 3,3 corner\nsave corner", "corner", "pasted"),
    ] {
        let play = format!("life play {start} 2>&1 | grep -c '{loss}'");
        among_files(&format!("cp {kept} was; {play}; cmp {kept} was"))
            .file("t.txt", TORUS)
            .stdin(commands)
            .prints("1\n");
    }
    among_files("life play corner > /dev/null 2>&1; cat corner")
        .stdin("save corner\n1\nsave corner\n")
        .prints(BLOCK);
}

#[test]
fn a_record_of_go_is_replaced_only_by_the_whole_record() {
    for flags in ["", "--score", "--to svg", "--to text", "--to sgf --moves 1"] {
        changes_nothing("", &format!("life go game {flags} -o game"), &["game: this "]);
    }
    among_files("life go game --to sgf -o game; grep -c Good game").prints("1\n");
}
