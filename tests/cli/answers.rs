//! `life info` and `life census`: what a pattern is, and what it leaves.

use crate::harness::{GLIDER, rows, sh};

const R_PENTOMINO: &str = "b2o$2o$bo!\n";
const INFO: &str =
    "source,population,width,height,kind,lifespan,period,dx,dy,final_population,apgcode\n";
const CENSUS: &str = "apgcode,name,count\n";
const SOUPS: &str = "life census -q --infinite --random 16 --to csv";

#[track_caller]
fn info_is(options: &str, input: &str, record: &str) {
    sh(format!("life info --to csv {options}")).stdin(input).prints(format!("{INFO}-,{record}\n"));
}

#[test]
fn an_object_on_the_plane_has_a_period_a_displacement_and_a_code() {
    info_is("", "2o$2o!", "4,2,2,still life,0,1,0,0,4,xs4_33");
    info_is("", "3o!", "3,3,1,oscillator,0,2,0,0,3,xp2_7");
    info_is("", "bo$2bo$3o!", "5,3,3,spaceship,0,4,1,1,5,xq4_153");
    info_is("", "3o$o$bo!", "5,3,3,spaceship,0,4,-1,-1,5,xq4_153");
}

#[test]
fn what_changes_has_a_lifespan_and_a_final_population_but_no_code() {
    let fate = "life info --to csv | tail -n 1 | cut -d, -f5,6,10,11";
    sh(fate).stdin(R_PENTOMINO).prints("settles,1103,116,\n");
    sh(fate).stdin("6bo$2o$bo3b3o!").prints("dies,130,0,\n");
    sh("life info --to csv | tail -n 1 | cut -d, -f5,7,11")
        .stdin(include_str!("../../fixtures/gun.rle"))
        .prints("grows,30,\n");
}

#[test]
fn on_a_finite_grid_only_what_owes_nothing_to_the_edges_has_a_code() {
    info_is("", &rows(".../OOO/..."), "3,3,1,oscillator,0,2,0,0,3,xp2_7");
    info_is("", &rows("OO/OO"), "4,2,2,still life,0,1,0,0,4,xs4_33");
    info_is("--wrap", GLIDER, "5,3,3,oscillator,0,20,0,0,5,");
    // A block that lies across the seam, and a ring that only a torus holds still.
    info_is("--wrap", &rows("O...O/O...O/...../....."), "4,5,2,still life,0,1,0,0,4,");
    info_is("--wrap", &rows("OOOO/..../OOOO/...."), "8,4,3,still life,0,1,0,0,8,");
}

#[test]
fn no_verdict_by_the_cap_is_status_1_and_the_record_is_still_written() {
    let unknown = format!("{INFO}-,5,3,3,unknown,,,,,,\n");
    for line in ["life info -g 500 --to csv", "life info -g 500 -o a.csv; s=$?; cat a.csv; exit $s"]
    {
        sh(line).stdin(R_PENTOMINO).run().is(1, &unknown, &["standard input", "500", "--gens"]);
    }
}

#[test]
fn json_has_null_for_what_does_not_apply() {
    let record = sh("life info -o a.json && cat a.json").stdin(R_PENTOMINO).output();
    assert!(record.contains(r#""lifespan":1103"#) && record.contains(r#""apgcode":null"#));
}

#[test]
fn a_bad_input_is_named_and_the_others_are_answered_in_order() {
    let outcome = sh("life info b.rle gone.rle a.rle --to csv")
        .file("a.rle", "3o!")
        .file("b.rle", "2o$2o!")
        .run();
    let records =
        "b.rle,4,2,2,still life,0,1,0,0,4,xs4_33\na.rle,3,3,1,oscillator,0,2,0,0,3,xp2_7\n";
    outcome.is(2, &format!("{INFO}{records}"), &["gone.rle"]);
}

#[test]
fn a_pattern_too_large_to_take_apart_in_the_budget_is_named_and_the_next_is_answered() {
    let block = "b.rle,4,2,2,still life,0,1,0,0,4,xs4_33\n";
    for (command, answer) in [
        ("info --to csv", format!("{INFO}{block}")),
        ("census --to csv", format!("{CENSUS}xs4_33,block,1\n")),
        ("--until-stable --to apgcode", "xs4_33\n".into()),
    ] {
        let soup = "life --random 1200 --seed 1 --infinite -o a.rle";
        let line = format!("{soup} && life {command} a.rle b.rle -g 0 --max-memory 4M");
        sh(line).file("b.rle", "2o$2o!").run().is(2, &answer, &["a.rle", "list", "--max-memory"]);
    }
}

#[test]
fn whether_there_is_a_code_does_not_depend_on_the_budget() {
    let blocks = |gap: u64| format!("2o$2o{gap}${gap}b2o${gap}b2o!");
    sh("life info -g 0 --max-memory 4M").stdin(blocks(15_000)).is_refused(&["--max-memory"]);
    for budget in ["4M", "1000G"] {
        let record = "8,200002,200003,still life,0,1,0,0,8,";
        info_is(&format!("-g 0 --max-memory {budget}"), &blocks(200_000), record);
    }
}

#[test]
fn a_census_ranks_by_count_and_then_by_code() {
    let ash = "xs4_33,block,8/xq4_153,glider,6/xp2_7,blinker,4/xs6_696,beehive,4/\
               xs5_253,boat,1/xs6_356,ship,1/xs7_2596,loaf,1";
    sh("life census --to csv").stdin(R_PENTOMINO).prints(CENSUS.to_owned() + &rows(ash));
}

#[test]
fn objects_are_named_only_in_conway_s_life() {
    let bi_block = "2ob2o$2ob2o!";
    sh("life census --to csv").stdin(bi_block).prints(format!("{CENSUS}xs4_33,block,2\n"));
    sh("life census --to csv -r HighLife").stdin("2o$2o!").prints(format!("{CENSUS}xs4_33,,1\n"));
}

#[test]
fn every_named_code_is_one_object_with_that_code() {
    let table = include_str!("../../src/analysis/names.rs");
    let entries = table.lines().filter(|line| line.starts_with("    (\"x"));
    let entries: Vec<Vec<_>> = entries.map(|line| line.split('"').collect()).collect();
    let codes: String = entries.iter().map(|entry| format!("{}\n", entry[1])).collect();
    sh("life --to apgcode | grep ^x").stdin(&codes).prints(&codes);
    let census = sh("life census --to csv").stdin(&codes).output();
    for entry in &entries {
        assert!(census.contains(&format!("\n{},{},1\n", entry[1], entry[3])), "{}", entry[3]);
    }
}

#[test]
fn a_soup_that_outlasts_the_cap_is_counted_and_named() {
    let unknown = format!("{CENSUS}unknown,,1\n");
    sh("life census --infinite --random 64 --seed 7 -g 3 --to csv")
        .prints_and_says(&unknown, &["seed 7", "unknown"]);
}

#[test]
fn a_census_of_nothing_can_be_merged() {
    sh("life census -o a.csv && life census --merge a.csv --to csv").stdin("o!").prints(CENSUS);
}

#[test]
fn shards_add_up_to_one_run_on_any_number_of_threads() {
    let whole = sh(format!("{SOUPS} --seed 1..30 -j 1")).output();
    assert!(whole.starts_with(&format!("{CENSUS}x")) && whole.contains(",block,"));
    let shards = format!("{SOUPS} --seed 1..11 -j 3 >a && {SOUPS} --seed 12..30 >b");
    sh(format!("{shards} && life census --merge b a --to csv")).prints(&whole);
    sh(format!("{shards} && cat a b | life census --merge --to csv")).prints(&whole);
}

#[test]
fn a_census_merges_however_a_spreadsheet_saved_it() {
    let plain = "apgcode,name,count\nxs4_33,block,12\nxp2_7,\"my, blinker\",3\nunknown,,1\n";
    let utf_16 = "\u{feff}apgcode\tname\tcount\r\nxs4_33\tblock\t12\r\nxp2_7\tmy, blinker\t3\r\nunknown\t\t1";
    let saved: [Vec<u8>; 5] = [
        format!("\u{feff}{},,\r\n\r\n", plain.replace('\n', "\r\n")).into(),
        plain.replace('\n', "\r").into(),
        "sep=;\napgcode;name;count\nxs4_33;block;12\nxp2_7;my, blinker;3\nunknown;;1\n".into(),
        "\"Count\",\"Note\",\"Apgcode\",\"Name\"\n1,\"two\nlines\",unknown\n\
         \"3\",\"a \"\"b\"\"\",xp2_7,\"my, blinker\"\n 12 ,, xs4_33 , block\n"
            .into(),
        utf_16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for file in saved {
        sh("life census --merge a --to csv").file("a", file).prints(plain);
    }
}

#[test]
fn a_bad_row_is_refused_with_its_place() {
    for (row, words) in [
        ("xs4_33,block,1.2E+11", ["line 2, column 14", "plain digits"]),
        ("xs4_33,block,-1", ["line 2, column 14", "'-1'"]),
        ("xs4_33,block,1,234", ["line 2, column 1", "has 4"]),
        ("xs4_33,blo", ["line 2, column 1", "has 2"]),
        ("Total,,9", ["line 2, column 1", "apgcode"]),
        ("xs4_33,\"block,1", ["line 2, column 1", "never closed"]),
        ("xp2_7,,18446744073709551615\nxp2_7,,1", ["line 3, column 8", "2^64"]),
    ] {
        sh("life census --merge a").file("a", format!("{CENSUS}{row}\n")).is_refused(&words);
    }
    sh("life census --merge a").file("a", "").is_refused(&["a: ", "no census"]);
    sh("life census --merge a").file("a", GLIDER).is_refused(&["line 1", "header"]);
}

#[test]
fn a_failed_merge_leaves_the_old_total() {
    let total = format!("{CENSUS}xs4_33,block,5\n");
    let line = "life census --merge total.csv gone.csv -qo total.csv; s=$?; cat total.csv; exit $s";
    sh(line).file("total.csv", &total).run().is(2, &total, &["gone.csv"]);
}

#[test]
fn options_that_would_do_nothing_are_refused() {
    sh("life census --merge --random 16").is_refused(&["--merge", "--random"]);
    sh("life census --merge --wrap").is_refused(&["--merge", "--wrap"]);
    sh("life info -o a.rle").stdin(GLIDER).is_refused(&["a.rle", ".csv"]);
}

/// The manual's own lines, with two local jobs in place of the machines, and fewer soups.
#[test]
#[ignore = "needs parallel"]
fn the_manual_s_recipe_resumes_and_gives_the_bytes_of_a_single_run() {
    let page = include_str!("../../man/life.1").replace("\\-", "-").replace("\\(aq", "'");
    let recipe = page.split("\n.EX\n").find(|block| block.contains("--sshloginfile")).unwrap();
    let recipe = recipe.split_once(".EE").unwrap().0.replace("\\e", "\\");
    let recipe = recipe.replace("--sshloginfile machines", "--jobs 2").replace("00000", "0");
    let recipe = recipe.replace("99999", "9").replace("seq 1 100", "seq 1 4");
    assert!(!recipe.contains("ssh"), "{recipe}");
    // The first time round, one shard's `life` fails.
    let flaky = "#!/bin/sh\ncase \"$*\" in *30..39*) mkdir failed 2>/dev/null && exit 9;; esac\n\
                 exec \"$REAL\" \"$@\"\n";
    let script = format!(
        "export HOME=$PWD REAL=$(command -v life); unset PARALLEL\n\
         mkdir bin; mv flaky bin/life; chmod +x bin/life; PATH=$PWD/bin:$PATH\n\
         {recipe}test -d failed && test ! -e total.csv || exit 1\n\
         {recipe}cat total.csv; tail -n +2 jobs.log | wc -l | tr -d ' '",
    );
    let outcome = sh(script).file("flaky", flaky).run();
    let single = sh(format!("{SOUPS} --seed 10..49")).output();
    assert_eq!(outcome.stdout, single + "5\n", "{}", outcome.stderr);
}
