//! What `life census --merge` adds up, and what it keeps apart.

use crate::harness::{rows, sh};

const MERGE: &str = "life census --merge --to csv";

fn blocks_under(rule: &str) -> String {
    format!("apgcode,name,count,rule\nxs4_33,block,1,{rule}\n")
}

#[test]
fn censuses_of_different_rules_are_not_added() {
    let among_files = |line: String| {
        sh(line).file("a", blocks_under("B3/S23")).file("b", blocks_under("B36/S23"))
    };
    among_files(format!("{MERGE} a b")).is_refused(&["b: ", "B36/S23", "B3/S23"]);
    among_files(format!("cat a b | {MERGE}")).is_refused(&["line 4", "B36/S23"]);
    among_files(format!("{MERGE} a a | {MERGE} - b")).is_refused(&["b: ", "B36/S23"]);
}

#[test]
fn one_rule_is_added_in_any_spelling_and_stays_in_the_total() {
    sh(format!("{MERGE} a b"))
        .file("a", blocks_under("HighLife"))
        .file("b", blocks_under("B36/S23"))
        .prints("apgcode,name,count,rule\nxs4_33,block,2,B36/S23\n");
}

#[test]
fn titles_and_counts_with_a_zero_fraction_are_read() {
    let titled = rows("My survey,,/Run on Monday/,,/apgcode,name,count/xs4_33,block,20.0");
    let continental = rows("Umfrage;;/apgcode;name;count/xs4_33;block;2,00");
    sh(MERGE).stdin(titled + &continental).prints(rows("apgcode,name,count/xs4_33,block,22"));
}

#[test]
fn no_count_is_skipped_as_a_title_or_guessed_at() {
    for (census, place) in [
        ("xs4_33,block,1/apgcode,name,count", "line 1"),
        ("apgcode,name,count/xs4 33,block,1/apgcode,name,count", "line 2"),
        ("apgcode,name,count/cut off/xs4_33,block,1", "line 2"),
        ("apgcode,name,count/xs4_33,block,1.000", "'1.000'"),
        ("apgcode,name,count/xs4_33,block,20.5", "'20.5'"),
    ] {
        sh(MERGE).stdin(rows(census)).is_refused(&[place]);
    }
}

#[test]
fn a_total_replaces_one_of_its_parts_only_if_that_loses_nothing() {
    let plain = rows("apgcode,name,count/xs4_33,block,1");
    let merge = |part: &str, flags: &str| {
        sh(format!("life census --merge a.csv b.csv -o a.csv {flags}; cat a.csv"))
            .file("a.csv", part)
            .file("b.csv", &plain)
    };
    merge(&plain, "").prints(rows("apgcode,name,count/xs4_33,block,2"));
    merge(&plain, "--to table").prints_and_says(&plain, &["CSV"]);
    let titled = format!("My survey\n{plain}");
    merge(&titled, "").prints_and_says(&titled, &["title"]);
    let each = rows("source,apgcode,name,count/7,xs4_33,block,1");
    merge(&each, "").prints_and_says(&each, &["columns"]);
}
