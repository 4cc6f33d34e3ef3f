//! `--expect` with a golden file for each input, with noisy files, and with tables of population.

use crate::harness::{Shell, sh};

const SUITE: &str =
    "life --random 8x7 --seed 1..3 -O 'in/{name}.txt'; life in/* -g 3 -O 'out/{name}.rle'";

fn with_suite(line: &str) -> Shell {
    sh(format!("{SUITE}; {line}"))
}

#[track_caller]
fn says_no(shell: Shell, words: &[&str]) {
    let outcome = shell.run();
    assert!(
        outcome.status == 1 && words.iter().all(|it| outcome.stdout.contains(it)),
        "{outcome:?}"
    );
}

#[test]
fn what_output_each_writes_is_checked_by_its_template_or_its_folder() {
    for golden in ["'out/{name}.rle'", "'out/{n}.rle'", "out"] {
        with_suite(&format!("life in/* -g 3 --expect {golden}")).prints("");
        let swapped =
            with_suite(&format!("cp out/1.rle out/2.rle; life in/* -g 3 --expect {golden}"));
        says_no(swapped, &["in/2.txt: generation 3 does not match out/2.rle"]);
        says_no(
            with_suite(&format!("rm out/3.rle; life in/* -g 3 --expect {golden}")),
            &["in/3.txt", "missing"],
        );
    }
    with_suite("life --random 8x7 --seed 1..3 -g 3 --expect out").prints("");
    with_suite("life in/1.txt in/2.txt -g 3 --expect out")
        .prints_and_says("", &["out/3.rle", "unchecked: 1"]);
    for template in ["f/{name}-{generation}.txt", "f/{n:03}.txt"] {
        let run = "life in/* -g 4 --every 2";
        with_suite(&format!("{run} -O '{template}'; {run} --expect '{template}'")).prints("");
    }
    let streams = "for n in 1 2 3; do life in/$n.txt -g 4 --every 2 > out/$n.rle; done";
    with_suite(&format!("{streams}; life in/* -g 4 --every 2 --expect out")).prints("");
    says_no(
        with_suite(&format!("{streams}; life in/* -g 2 --every 2 --expect out")),
        &["more grids"],
    );
}

#[test]
fn each_student_s_folder_is_paired_too() {
    let line = "mkdir class; cp -r out class/ann; cp -r in class/bob; life in/* -g 3 --expect class --to csv | cut -d, -f1,2 | sort";
    with_suite(line).prints(
        "class/ann/1.rle,pass\nclass/ann/2.rle,pass\nclass/ann/3.rle,pass\n\
         class/bob/1.txt,fail\nclass/bob/2.txt,fail\nclass/bob/3.txt,fail\nfile,verdict\n",
    );
    let missing = "mkdir class; cp -r out class/ann; cp -r out class/bob; rm class/bob/2.rle; life in/* -g 3 --expect class";
    says_no(with_suite(missing), &["class/bob/2.*", "missing"]);
}

#[test]
fn a_report_never_replaces_a_golden_file_that_a_template_names() {
    let line = "life in/* -O 'out/{name}.csv'; life in/* --expect 'out/{name}.csv' -o out/2.csv; life in/2.txt --expect out/2.csv";
    with_suite(line).prints_and_says("", &["out/2.csv", "never replaced"]);
}

#[test]
fn an_unusual_pair_goes_one_way_in_all_of_a_program_s_files() {
    let spelt = |second: &str| {
        with_suite(&format!(
            "life out/1.rle --to text | tr .O OX > out/1; life out/2.rle --to text | tr .O {second} > out/2; \
             life -q in/[12].txt -g 3 --expect 'out/{{name}}'"
        ))
    };
    spelt("OX").prints("");
    says_no(spelt("XO"), &["in/2.txt", "exchanged"]);
}

#[test]
fn of_several_grids_among_other_text_only_the_last_can_pass() {
    let printing = |first: u8, last: u8, style: &str| {
        let grid = |gens| format!("life in/1.txt -g {gens} | {style}");
        let print = format!(
            "printf 'File? '; {}; echo 'Then, 2 steps on:'; {}; echo Bye",
            grid(first),
            grid(last)
        );
        with_suite(&format!("({print}) > a; life -q in/1.txt -g 2 --expect a"))
    };
    for style in ["cat", "tr .O DA", "sed 's/./& /g; s/^/| /; s/$/|/'", "nl -v 0"] {
        printing(0, 2, style).prints("");
        says_no(printing(2, 1, style), &["one generation fewer"]);
    }
    let broken = "life in/1.txt -g 2 > a; echo Final: >> a; life in/1.txt | sed 1d >> a; life -q in/1.txt -g 2 --expect a";
    says_no(with_suite(broken), &["8x6"]);
    let frames = "life in/1.txt -g 2 --every 1 | sed 's/!generation/> step/' | tr .O OX > a; life -q in/1.txt -g 2 --every 1 --expect a";
    with_suite(frames).prints("");
    with_suite("(printf '> '; cat in/1.txt) | tr .O DA > a; life in/1.txt --expect a --strict")
        .is_refused(&["--strict"]);
}

#[test]
fn a_rule_is_worked_out_but_a_typing_error_is_not_called_one() {
    for gens in [1, 4] {
        let line = format!(
            "life --random 30 --seed 1 > s; life s -g {gens} -r B36/S234 | life s -g {gens} --expect -"
        );
        says_no(sh(line), &["the rule B36/S234"]);
    }
    for line in 1..=8 {
        let typo = format!(
            "life --random 8 --seed 1 > s; life s -g 1 | sed '{line}s/\\./O/' | life s -g 1 --expect -"
        );
        let outcome = sh(typo).run();
        assert!(outcome.status == 1 && !outcome.stdout.contains("the rule"), "{outcome:?}");
    }
}

#[test]
fn every_row_of_a_table_within_the_run_is_compared() {
    let table =
        "life in/1.txt -w -g 6 --every 1 --stats | cut -d, -f2,3 | sed '1s/.*/turn,alive/' > a";
    let against = |edit: &str, flags: &str| {
        with_suite(&format!(
            "{table}; sed '{edit}' a > b; life in/1.txt --stats --expect b {flags}"
        ))
    };
    against("", "-w -g 6 --every 1").prints("");
    against("1d; 3,5d", "-w -g 9").prints("");
    against("", "-w -g 4").prints_and_says("", &["unchecked: 2"]);
    says_no(against("4s/$/0/", "-w -g 6"), &["generation 2 does not match line 4 of b"]);
    says_no(against("", "-g 6"), &["edges that wrap"]);
    says_no(against("2,4d", "-w -g 1"), &["no row"]);
    against("4s/$/x/", "-w -g 6").is_refused(&["b", "line 4, column 3"]);
    let ours = "life in/* -g 3 --every 1 --stats";
    with_suite(&format!("{ours} > a; {ours} --expect a; {ours} --to json > a; {ours} --expect a"))
        .prints("");
}

#[cfg(feature = "extras")]
#[test]
fn a_table_s_hashes_are_compared() {
    let table = "life in/1.txt --stats --columns +hash > a";
    with_suite(&format!("{table}; life in/1.txt --stats --columns +hash --expect a")).prints("");
    says_no(
        with_suite(&format!("{table}; life in/1.txt --flip x | life --stats --expect a")),
        &["The hash is"],
    );
}

#[test]
fn a_report_in_a_file_still_leaves_a_line_in_the_log() {
    let check = sh("life -g 1 --expect golden -o report.xml").file("golden", "O..\n...\n..O\n");
    check.stdin("OO.\nO..\n...\n").run().is(1, "", &["golden: it does not match"]);
}

#[test]
fn a_border_or_a_heading_in_the_symbols_of_the_cells_is_no_row() {
    let frame = |number| format!("{number}\n+----+\n|0100|\n|0101|\n|1000|\n+----+\n");
    for golden in [
        &String::from_iter((0..=10).map(frame)),
        "*********\n*  *    *\n*  *   **\n**      *\n*********\n",
        "0\n+----+\n|+---|\n|----|\n|----|\n+----+\n1\n+----+\n|-+--|\n|-+-+|\n|+---|\n+----+\n",
        " # # # # # #\n #   #     #\n #   #   # #\n # #       #\n # # # # # #\n",
    ] {
        sh("life -q --expect golden").file("golden", golden).stdin(".O..\n.O.O\nO...\n").prints("");
    }
}

#[test]
fn a_tidy_grid_of_another_size_is_not_cut_to_fit() {
    for (golden, result) in [
        ("OO.\nOO.\n", "O.\nO.\n"),
        ("111\n", "O\n"),
        ("*--*\n-**-\n----\n", "O..O\n.OO.\n"),
        ("....\n.OO.\n.OO.\n....\n", "OO\nOO\n"),
        ("....\n....\n....\n....\n", "..\n..\n"),
        ("..\n#.\n", ".\n"),
        ("1 0 1 0\n0 0 0 1\n", ".O.\n..O\n"),
        ("**.**\n*.*.*\n", "O.O\n.O.\n"),
        ("..*\n**.\n...\n***\n", "..O\nOO.\n...\n"),
        ("--##\n##--\n##--\n----\n", ".O\nO.\nO.\n"),
        ("0 1 0 1 1\n1 1 0 0 0\n0 0 0 0 0\n1 0 0 0 0\n", "O.OO\nO...\n....\n....\n"),
        ("..\n..\nOO\nO.\n", ".\n.\nO\n"),
        (". . . * . .\n. . . * . .\n. . . . . .\n", ".O.\n.O.\n...\n"),
        ("******\n****-*\n", "OOO\nOO.\n"),
    ] {
        let outcome = sh("life --expect golden").file("golden", golden).stdin(result).run();
        assert_eq!((outcome.status, outcome.stderr.as_str()), (1, ""), "{golden}");
    }
    let doubled = sh("life -q --expect golden").file("golden", "##..\n..##\n");
    doubled.stdin("O.\n.O\n").prints("");
}

#[test]
fn a_dead_margin_places_a_pattern_on_the_plane() {
    let golden = "life -p glider -g 4 --window 0,0,5x5 --to text > golden";
    says_no(sh(format!("{golden}; life -p glider -g 400 --expect golden")), &["does not match"]);
}
