//! The examples in the README and the manual print what they are shown to print.

use std::fs;
use std::path::Path;

use crate::harness::sh;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Runs each block that `is_wanted` in an empty folder, after `setup`. Gives their number.
fn run_examples(
    page: &str,
    [opening, closing]: [&str; 2],
    setup: &str,
    is_wanted: fn(&str) -> bool,
) -> usize {
    let blocks = page.split(opening).skip(1).map(|rest| rest.split_once(closing).unwrap().0);
    let mut count = 0;
    // The recipe for several machines has its own test, with a server.
    for block in blocks.filter(|block| is_wanted(block) && !block.contains("--sshloginfile")) {
        assert!(block.starts_with("$ "), "{block}");
        let mut script = format!("set -e; exec 2>&1; {setup}\n");
        let mut shown = String::new();
        for line in block.split_inclusive('\n') {
            match line.strip_prefix("$ ") {
                Some(command) => script += command,
                None if script.ends_with("\\\n") => script += line,
                None => shown += line,
            }
        }
        assert_eq!(sh(script).output().trim_end(), shown.trim_end());
        count += 1;
    }
    count
}

#[test]
fn the_readme_s_examples_are_true() {
    let readme = fs::read_to_string(Path::new(ROOT).join("README.md")).unwrap();
    let setup = format!("cp -R '{ROOT}/fixtures' .; cp fixtures/glider.txt .");
    let can_run = |block: &str| cfg!(feature = "extras") || !block.contains("life search");
    assert!(run_examples(&readme, ["```console\n", "```"], &setup, can_run) > 0);
}

fn needs_a_peer(block: &str) -> bool {
    ["gnugo", "numpy", "ffmpeg", "$ convert"].iter().any(|program| block.contains(program))
}

fn run_the_manual_s_examples(is_wanted: fn(&str) -> bool) -> usize {
    let escapes = [("\\-", "-"), ("\\&", ""), ("\\(aq", "'"), ("\\(ha", "^"), ("\\e", "\\")];
    // The system's own Python is the one that has NumPy.
    let python = "python3() { /usr/bin/python3 \"$@\"; }";
    let setup = format!("{python}; cp -R '{ROOT}/fixtures' .; cp fixtures/glider.* .");
    let paths = fs::read_dir(Path::new(ROOT).join("man")).unwrap().map(|it| it.unwrap().path());
    let pages = paths.filter(|path| path.extension().is_some_and(|section| section.len() == 1));
    let run = |roff: String| {
        let page = escapes.iter().fold(roff, |page, (escape, text)| page.replace(escape, text));
        run_examples(&page, ["\n.EX\n", ".EE\n"], &setup, is_wanted)
    };
    pages.map(|path| run(fs::read_to_string(path).unwrap())).sum()
}

#[test]
fn the_manual_s_examples_are_true() {
    let can_run = |block: &str| {
        !needs_a_peer(block)
            && (cfg!(feature = "extras")
                || ![".gif", "hash", "--soup", "life search"].iter().any(|it| block.contains(it)))
    };
    assert!(run_the_manual_s_examples(can_run) > 20);
}

#[test]
#[ignore = "needs gnugo, NumPy, ffmpeg and ImageMagick"]
fn the_manual_s_examples_with_other_programs_are_true() {
    assert_eq!(run_the_manual_s_examples(needs_a_peer), 4);
}

/// What needs a terminal or an engine is tried elsewhere, but here it must still get that far.
#[cfg(all(unix, feature = "extras"))]
#[test]
fn the_examples_in_the_help_and_the_readme_run_in_an_empty_folder() {
    let readme = fs::read_to_string(Path::new(ROOT).join("README.md")).unwrap();
    let blocks =
        readme.split("```sh\n").skip(1).map(|rest| rest.split_once("```").unwrap().0.to_owned());
    let helps = ["", "info", "census", "search", "patterns", "play", "watch", "go", "go play"]
        .map(|command| sh(format!("life {command} -h")).output());
    let examples_of = |help: &String| {
        help.split("Examples:\n").nth(1).unwrap().split("\n\n").next().unwrap().to_owned()
    };
    for block in helps.iter().map(examples_of).chain(blocks) {
        let commands = block.lines().map(|line| line.trim().split("  ").next().unwrap());
        let is_tried = |line: &&str| {
            (line.starts_with("life ") || line.starts_with("echo "))
                && !["go watch", "gnugo", "~/", "| life play", "life check", "| man"]
                    .iter()
                    .any(|it| line.contains(it))
        };
        let script = String::from_iter(commands.filter(is_tried).map(|line| format!("{line}\n")));
        let said = sh(&script).file("game.sgf", "(;SZ[9];B[ai])").run().stderr;
        let is_fault = |line: &&str| {
            line.starts_with("life: ")
                && !["seed ", "terminal", "counted as", "unknown", "is kept"]
                    .iter()
                    .any(|it| line.contains(it))
        };
        assert_eq!(said.lines().find(is_fault), None, "{script}");
    }
}

#[test]
fn the_program_holds_every_page_of_the_manual() {
    sh(format!("life manual --into m && for page in '{ROOT}'/man/*.[157]; do cmp \"$page\" m/man${{page##*.}}/${{page##*/}}; done"))
        .prints("");
    for (asked, page) in
        [("", "life.1"), ("go", "life-go.1"), ("life.5", "life.5"), ("life-text", "life-text.5")]
    {
        sh(format!("life manual {asked} | cmp - '{ROOT}/man/{page}'")).prints("");
    }
    sh("life manual ../x").is_refused(&["no page", "life-limits.7"]);
}
