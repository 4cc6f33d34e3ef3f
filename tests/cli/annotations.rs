//! Replacing an input changes only its cells and its generation, or the command is refused.

use crate::harness::{rows, sh};

/// The file after one generation in place, under `-o` and under `-O` alike.
#[track_caller]
fn becomes(name: &str, before: &str, after: &str) {
    for option in ["-o", "-O"] {
        sh(format!("life -q {name} -g 1 {option} {name} && cat {name}"))
            .file(name, rows(before))
            .prints(rows(after));
    }
}

#[track_caller]
fn is_kept_from(flags: &str, name: &str, content: &str, words: &str) {
    let shell = sh(format!("life -q {name} {flags} -o {name}; s=$?; cat {name}; exit $s"));
    shell.file(name, rows(content)).run().is(2, &rows(content), &[words]);
}

#[test]
fn the_lines_around_text_stay() {
    let around = |grid| format!("My blinker/# keep me//3 3/{grid}//Population: 3/! the end");
    becomes("a.txt", &around(".../OOO/..."), &around(".O./.O./.O."));
    becomes("a.cells", "!Name: b/!  by  me/.../OOO/...", "!Name: b/!  by  me/.O./.O./.O.");
    becomes("a.csv", "Title;;/0;0;0/1;1;1/0;0;0", "Title;;/0;1;0/0;1;0/0;1;0");
    becomes("a.json", "# mine/[[1,1,1]]", "# mine/[[0,1,0]]");
    becomes("a", "# mine/3 1/3/0 0/1 0/2 0", "# mine/3 1/1/1 0");
    becomes("a.txt", "!generation 4, x/!c/OO/O./", "!generation 5, x/!c/OO/OO/");
}

#[test]
fn the_words_around_rle_stay() {
    let before = "A block, as found/x = 2, y = 2/2o$2o!/Found in 1969.//By a mathematician.";
    let line = "life -q a.rle -g 1 -o a.rle && grep -v '^#CXRLE' a.rle";
    let after = rows(before).replace("y = 2", "y = 2, rule = B3/S23");
    sh(line).file("a.rle", rows(before)).prints(after);
}

#[test]
fn what_could_not_stay_keeps_the_file_from_being_replaced() {
    is_kept_from("", "a.txt", "OO/! here/OO", "comments");
    is_kept_from("", "a.txt", "+--+/|O.|/+--+", "drawing");
    is_kept_from("", "a.txt", "1: O./2: .O", "drawing");
    is_kept_from("", "a.txt", "Step 1/O./Step 2/..", "headings");
    is_kept_from("", "a.json", "board = [[1,1,1]]", "drawing");
    is_kept_from("--to life106", "a", "#Life 1.06/#D mine/0 0", "comments");
    is_kept_from("--pad 1", "a.txt", "2 2/OO/O.", "size line");
    is_kept_from("--to rle", "a.txt", "My block/OO/OO", "title");
    is_kept_from("--to json", "a.txt", "# mine/OO/OO", "comments");
}

#[test]
fn an_input_whose_grid_goes_to_a_new_file_is_not_replaced_without_its_title() {
    let line = "life -q 2.txt 3.txt -O '{n}.txt'; s=$?; cat 2.txt; exit $s";
    let shell = sh(line).file("2.txt", "My block\nOO\nOO\n").file("3.txt", "O.\n");
    shell.run().is(2, "My block\nOO\nOO\n", &["2.txt", "title"]);
}
