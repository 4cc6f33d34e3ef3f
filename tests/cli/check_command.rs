//! `life check`: its report, its options, and programs that misbehave.

use crate::harness::{Outcome, sh};
use crate::programs::Edits;
use crate::programs::Language::Awk;

const SURVIVES_WITH_FOUR: Edits = &[("count == 2 &&", "(count == 2 || count == 4) &&")];

#[track_caller]
fn fails(outcome: Outcome, words: &[&str]) -> String {
    let text = outcome.stdout.replace('\n', " ");
    assert!(outcome.status == 1 && words.iter().all(|word| text.contains(word)), "{outcome:?}");
    outcome.stdout
}

#[test]
fn life_itself_passes_in_every_notation_and_by_every_route() {
    for (options, command) in [
        ("", "life -g {gens}"),
        ("-g 3 --wrap", "life -w -g 3 {file} -o {out}"),
        ("-r HighLife:K7*,6", "life -r HighLife:K7*,6 -g {gens}"),
        ("-r /2/3", "life -r /2/3 -g {gens}"),
        ("--start-as rle --wrap", "life -g {gens}"),
        ("--start-as npy", "life -g {gens}"),
        ("--start-as pgm", "life {file} -g {gens} -o {out}"),
        ("--start-as json", "life -g {gens}"),
        ("--size 2x5 --alive yes --dead no", "life --alive yes --dead no -g {gens}"),
    ] {
        let outcome = sh(format!("set -f; life check {options} -- {command}")).run();
        assert_eq!(outcome.status, 0, "{outcome:?}");
    }
}

#[test]
fn the_command_in_the_report_repeats_the_failure() {
    for line in
        [Awk.check(""), Awk.check("-O 'it is/{n}.txt'"), Awk.check("").replace(" {file}", "")]
    {
        let line =
            format!("{line} > report; sed '1,/^To repeat/d' report | sh; grep -A3 expected report");
        let shown = Awk.shell(SURVIVES_WITH_FOUR, line).output();
        let lines = Vec::from_iter(shown.lines());
        let panel =
            Vec::from_iter(lines[4..].iter().map(|line| line.split_whitespace().nth(2).unwrap()));
        assert_eq!(lines[..3], panel, "{shown}");
    }
}

#[test]
fn a_failure_is_shrunk_whether_or_not_it_is_named() {
    let line = Awk.check("-O 'bad/{n}.txt'")
        + " > /dev/null; tr -d . < bad/1.txt | tr -d '\n'; wc -l < bad/1.txt";
    Awk.shell(SURVIVES_WITH_FOUR, &line).prints("OOOOO3\n");
    let at_one_column: Edits = &[("count == 3 ||", "count == 3 && x != 5 ||")];
    Awk.shell(at_one_column, &line).prints("OOO3\n");
}

#[test]
fn the_report_is_the_same_on_any_number_of_threads() {
    let [one, many] = ["-j 1", "-j 5"].map(|threads| {
        Awk.shell(SURVIVES_WITH_FOUR, Awk.check(&format!("{threads} --to csv"))).run().stdout
    });
    assert_eq!(one, many);
    assert!(one.starts_with("case,verdict,wrong_cells,diagnosis\nstill lifes,pass,,\n"), "{one}");
    assert!(one.contains(",fail,") && one.ends_with(",skipped,,\n"), "{one}");
}

#[test]
fn a_sample_is_copied_to_the_letter() {
    for (sample, start) in [
        ("2 3\n0 1 0\n1 1 0\n", "3 4\n0 1 1 0\n0 1 1 0\n0 0 0 0\n"),
        ("cols=3 rows=2\r\n-,*,-,\r\n*,*,-,", "cols=4 rows=3\r\n-,*,*,-,\r\n-,*,*,-,\r\n-,-,-,-,"),
        ("{height} {width} {gens}\n|# |\n|##|\n", "3 4 1\n| ## |\n| ## |\n|    |\n"),
        ("P2\n3 2\n255\n0 255 0\n255 255 0\n", "P2\n4 3\n255\n0 255 255 0\n0 255 255 0\n0 0 0 0\n"),
        ("x = 3, y = 1\n3o!\n", "x = 4, y = 3, rule = B3/S23\nb2o$b2o!\n"),
    ] {
        let line = "life check --like sample --size 4x3 -O start -- true > /dev/null; cat start";
        sh(line).file("sample", sample).prints(start);
    }
    sh("life check --like sample -- true")
        .file("sample", "2 2\n.O\nOO\n")
        .is_refused(&["sample", "oblong"]);
    let only_squares =
        "life check --like sample -- sh -c 'read side; head -n $side | life -g {gens}'";
    assert_eq!(sh(only_squares).file("sample", "2\n.O\nOO\n").run().status, 0);
}

#[test]
fn tiny_grids_can_be_left_out() {
    let picky: Edits = &[("END {", "END { if (width < 3 || height < 3) exit 3")];
    fails(Awk.shell(picky, Awk.check("")).run(), &["exit status: 3", "--min-size 3"]);
    assert_eq!(Awk.shell(picky, Awk.check("--min-size 3")).run().status, 0);
}

#[test]
fn oblong_grids_can_be_left_out() {
    let squares_only: Edits = &[("END {", "END { width = height")];
    fails(Awk.shell(squares_only, Awk.check("")).run(), &["every square", "--square"]);
    assert_eq!(Awk.shell(squares_only, Awk.check("--square")).run().status, 0);
}

#[test]
fn a_program_that_ignores_the_edges_is_named() {
    let on_the_plane =
        "life check -- life --infinite -g {gens} --window 0,0,{width}x{height} --to text";
    fails(sh(on_the_plane).run(), &["no edges at all"]);
}

#[test]
fn a_program_that_gives_no_answer_fails_with_the_reason() {
    for (command, words) in [
        ("true", &["wrote nothing", "standard input"][..]),
        ("echo hello", &["no 10x10 grid", "| hello"]),
        ("sh -c 'echo oops >&2; kill -SEGV $$'", &["SIGSEGV", "| oops"]),
        ("sh -c 'life -g 1; exit 4'", &["cells are right", "exit status: 4"]),
        ("sh -c 'life -g 1 | sed 1d'", &["grid is 3x2, and should be 3x3"]),
        ("sh -c 'life -g 1' {out}", &["nothing to the file {out}"]),
        ("sh -c 'mkfifo $0' {out}", &["nothing to the file {out}"]),
        ("yes", &["wrote more than"]),
        ("sh -c 'yes >&2'", &["wrote more than"]),
        ("sh -c 'yes > $0' {out}", &["wrote more than"]),
    ] {
        fails(sh(format!("life check -- {command}")).run(), words);
    }
    fails(sh("life check --timeout 0.2 -- sleep 99").run(), &["not finished after 0.2 s"]);
}

#[test]
fn a_program_that_fails_only_now_and_then_is_not_given_a_mistake() {
    let line = "life check -j 1 -- sh -c 'echo >> runs; life -g $(($(wc -l < runs) == 3 ? 2 : 1))'";
    let report = fails(sh(line).run(), &["run again", "-j 1"]);
    assert!(!report.contains("mistake"), "{report}");
}

#[test]
fn control_codes_and_markup_stay_text_in_every_report() {
    for report in ["", "--to junit", "--to tap", "--to csv", "--to json"] {
        let script = r"printf '\033]0;x\007]]><b>\nok 99\n\377' >&2; exit 1";
        let line = format!("life check {report} -- sh script \"$(printf '\\033[2J')\"");
        let outcome = sh(line).file("script", script).run();
        let text = fails(outcome, &[]);
        assert!(!text.contains(|it: char| it.is_control() && it != '\n'), "{text}");
        assert!(
            !text.contains("\nok 99") && (report != "--to junit" || !text.contains("<b>")),
            "{text}"
        );
    }
}

#[cfg(all(target_os = "linux", feature = "extras"))]
#[test]
fn no_child_or_file_outlives_the_check_however_it_ends() {
    let forks = "sleep 99 & echo $! >> ids; setsid sh -c 'echo $$ >> ids; exec sleep 99' > /dev/null 2>&1 &\n\
                 until [ $(wc -l < ids) -ge 2 ]; do sleep 0.01; done; touch forked\n";
    let left = "for id in $(cat ids); do grep -s 'State:.[RS]' /proc/$id/status; done; ls -A tmp";
    for run in [
        "life check --size 9 -- sh -c '. ./forks; life -g 1' > /dev/null",
        "life check --timeout 1 -- sh -c '. ./forks; sleep 99' > /dev/null",
        "life check -- sh -c '. ./forks; sleep 99' & until [ -e forked ]; do sleep 0.01; done; kill $!; wait",
    ] {
        sh(format!("mkdir tmp; export TMPDIR=$PWD/tmp; {run}; {left}"))
            .file("forks", forks)
            .prints("");
    }
    // A child that the shell started before is not the program's.
    let spared =
        "sh -c 'sleep 9 & echo $! > id; exec life check -- true' > /dev/null; kill $(cat id)";
    sh(spared).prints("");
}

#[test]
fn a_command_that_cannot_be_started_is_an_error() {
    sh("life check -- ./nothing").is_refused(&["./nothing", "no such program"]);
    sh("life check -- 'life -g 1'").is_refused(&["no shell"]);
    sh("life check -- ./script").file("script", "").is_refused(&["not executable"]);
    sh("life check").is_refused(&["COMMAND", "missing"]);
    sh("life check -g 2 -- life -g {gens}").is_refused(&["--gens", "{gens}"]);
    sh("life check -o script -- sh script").file("script", "cat").is_refused(&["script"]);
}

#[test]
#[ignore = "needs prove and Python's junitparser"]
fn real_readers_accept_the_reports() {
    let count = "import sys, junitparser\n\
        cases = [case for suite in junitparser.JUnitXml.fromfile(sys.argv[1]) for case in suite]\n\
        print(sum(not case.result for case in cases) > 0, sum(isinstance(it, junitparser.Failure) for case in cases for it in case.result) > 0)";
    let read =
        "/usr/bin/python3 count.py a.xml; prove -e cat a.tap | grep -E '^Result|Parse errors'";
    let golden = "life --random 8 --seed 1..3 -O 'in/{name} # TODO <&.txt'; life in/* -g 1 -O 'out/{name}.txt'";
    for (edits, spoil, shown) in [
        (&[][..], ":", "True False\nResult: PASS\n"),
        (SURVIVES_WITH_FOUR, "cp in/1* out", "True True\nResult: FAIL\n"),
    ] {
        let checks =
            ["a.xml", "a.tap"].map(|name| Awk.check(&format!("-o {name}")) + " > /dev/null");
        let expects = format!(
            "{golden}; {spoil}; for a in a.xml a.tap; do life in/* -g 1 --expect out -o $a 2> log; done"
        );
        for line in [checks.join("; "), expects] {
            Awk.shell(edits, format!("{line}; {read}")).file("count.py", count).prints(shown);
        }
    }
}
