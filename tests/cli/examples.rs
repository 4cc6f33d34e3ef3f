//! The examples in the README and the manual print what they are shown to print.

use std::fs;
use std::path::Path;

use crate::harness::sh;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Runs each block whose lines start `$ `, in a folder that holds the fixtures. Gives their number.
fn run_examples(page: &str, opening: &str, closing: &str) -> usize {
    let blocks = page.split(opening).skip(1).map(|rest| rest.split_once(closing).unwrap().0);
    let mut count = 0;
    for block in blocks.filter(|block| block.starts_with("$ ")) {
        let mut script =
            format!("set -e; exec 2>&1; cp -R '{ROOT}/fixtures' .; cp fixtures/glider.* .\n");
        let mut shown = String::new();
        for line in block.split_inclusive('\n') {
            match line.strip_prefix("$ ") {
                Some(command) => script += command,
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
    assert!(run_examples(&readme, "```console\n", "```") > 0);
}

#[test]
fn the_manual_s_examples_are_true() {
    for entry in fs::read_dir(Path::new(ROOT).join("man")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|section| section.len() == 1) {
            let escapes =
                [("\\-", "-"), ("\\&", ""), ("\\(aq", "'"), ("\\(ha", "^"), ("\\e", "\\")];
            let roff = fs::read_to_string(&path).unwrap();
            let page = escapes.iter().fold(roff, |page, (escape, text)| page.replace(escape, text));
            assert!(run_examples(&page, "\n.EX\n", ".EE\n") > 0, "{}", path.display());
        }
    }
}
