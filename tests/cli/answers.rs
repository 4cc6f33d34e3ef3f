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
    for budget in ["4M", "1000G"] {
        let near = sh(format!("life info -g 0 --max-memory {budget}")).stdin(blocks(15_000));
        assert!(near.output().contains("xs8_33zzz"));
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
fn objects_that_touch_are_counted_and_named_apart() {
    let bi_block = "2ob2o$2ob2o!";
    sh("life census --to csv").stdin(bi_block).prints(format!("{CENSUS}xs4_33,block,2\n"));
}

#[test]
fn one_note_names_the_first_unknown_soups_and_counts_the_rest() {
    let words = ["life: seed 5; seed 6; ", "seed 16; and 8 more", "unknown"];
    sh("life census --infinite --random 64 --seed 5..24 -g 3 --to csv")
        .prints_and_says(format!("{CENSUS}unknown,,20\n"), &words);
}

#[test]
fn a_sample_is_the_first_source_and_a_merge_keeps_the_first_that_it_meets() {
    let script = |line: &str| {
        sh(line).file("a", "3o!").file("b", "2o$2o5$3o!").file("c,d", "2o3b2o$2o3b2o!")
    };
    let total = |blocks, blinkers| {
        format!("apgcode,name,count,sample\nxs4_33,block,3,{blocks}\nxp2_7,blinker,2,{blinkers}\n")
    };
    let census = "life census --to csv --columns +sample";
    script(&format!("{census} a b c,d")).prints(total("b", "a"));
    let merge = "life census --merge --to csv";
    script(&format!("{census} a >1; {census} c,d b >2; {merge} 2 1")).prints(total("\"c,d\"", "b"));
    script(&format!("life census a -o 1.csv; {census} b c,d | {merge} 1.csv -"))
        .prints(total("b", "b"));

    let each = "life census --each a b c,d --to csv";
    script(each).prints(rows(
        "source,apgcode,name,count/a,xp2_7,blinker,1/b,xp2_7,blinker,1/b,xs4_33,block,1/\"c,d\",xs4_33,block,2",
    ));
    script(&format!("{each} | {merge}"))
        .prints(rows("apgcode,name,count/xs4_33,block,3/xp2_7,blinker,2"));
    script(&format!("{each} | {merge} --columns +sample")).prints(total("b", "a"));
}

#[test]
fn each_input_has_its_swept_place() {
    sh("life census --each -p block --paste 2..3,6,tub --to csv | cut -d, -f3,5-")
        .prints(rows("name,paste_x,paste_y/tub,2,6/block,2,6/tub,3,6/block,3,6"));
}

#[test]
fn an_object_is_named_if_any_input_left_it_under_its_rule() {
    let life = "x=2,y=2,rule=B3/S23\n2o$2o!\n";
    let high_life = "x=2,y=2,rule=B36/S23\n2o$2o!\n";
    sh("life census --to csv")
        .stdin([high_life, life, high_life].concat())
        .prints(format!("{CENSUS}xs4_33,block,3\n"));
}

#[test]
fn what_repeats_is_measured_over_its_period() {
    for (input, record) in [
        ("-p '3o$o$bo!'", "glider,c/4 diagonal,4.00,,2,5,5"),
        ("-p lwss", "lightweight spaceship,c/2 orthogonal,11.00,,2,9,12"),
        ("-p blinker", "blinker,,4.00,0.80,1,3,3"),
        ("-p pulsar", "pulsar,,42.67,0.73,3,48,72"),
        ("-p pentadecathlon", "pentadecathlon,,22.40,1.00,15,12,40"),
        ("-p block", "block,,0.00,0.00,1,4,4"),
        ("-p glider --size 6 --wrap", "glider,,4.00,1.00,,5,5"),
        ("-p acorn --rotate 90 -g 9999", "acorn,,,,,,"),
    ] {
        let columns = "name,speed,heat,volatility,mod,min_population,max_population";
        sh(format!("life info {input} --to csv --columns {columns}"))
            .prints(format!("{columns}\n{record}\n"));
    }
    sh("life info -p moon -p 30P5H2V0 -p 'Sir Robin' --to csv --columns speed")
        .prints("speed\nc orthogonal\n2c/5 orthogonal\n\"(2,1)c/6\"\n");
    sh("life -p 'Gosper glider gun' --flip x -g 7 | life info -g 256 --to csv --columns name")
        .prints("name\nGosper glider gun\n");
}

#[test]
fn the_readable_form_is_a_list_for_one_input_and_shows_only_what_applies() {
    sh("life info -p block").prints(rows(
        "source      block/name        block/kind        still life/population  4/\
         width       2/height      2/period      1/apgcode     xs4_33",
    ));
    sh("life info -p block -p blinker").prints(
        "source   name     kind        population  size  period  heat  volatility  mod  range  apgcode\n\
         block    block    still life           4  2x2        1     -           -    -  -      xs4_33\n\
         blinker  blinker  oscillator           3  3x1        2  4.00        0.80    1  3..3   xp2_7\n",
    );
    // A column that is first needed after a page has been written brings a new header.
    sh("(yes xs4_33 | head -n 1000; echo xp2_7) | life info | grep -A1 heat | grep -c ' 4.00 '")
        .prints("1\n");
}

#[test]
fn a_ship_that_is_wrecked_on_edges_that_nobody_chose_gets_a_hint() {
    let kind = |options: &str| sh(format!("life info --to csv --columns kind {options}"));
    kind("").stdin(GLIDER).prints_and_says("kind\nsettles\n", &["hint", "--infinite"]);
    kind("--bounded").stdin(GLIDER).prints("kind\nsettles\n");
    kind("").stdin(rows("..../.OO./.O../....")).prints("kind\nsettles\n");
}

/// The codes are those of python-lifelib 2.5.6. The MAP rule is Life with one more birth, which
/// leaves it no symmetry.
#[test]
fn an_apgcode_is_the_least_over_the_rule_s_own_symmetries() {
    let lopsided =
        "MAPARYXfhZofugWaH7oaIHogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
    for (rule, cells, code) in [
        ("B2/S34H", "2bo$bo$o!", "xp4_14g"),
        ("B2/S34H", "bo$o!", "xp2_3"),
        ("B2/S34H", "3bo$obo2$obo!", "xp4_15sg"),
        ("B2/S34H", "2bo$2o$2b2o$bo!", "xp4_md"),
        ("B2/S34H", "o2$obo$2bo!", "xp2_145"),
        ("B2/S34H", "o$2bo$bo2bo2$2bobo!", "xp4_14h84"),
        ("B2/S34H", "obo$2b2o$3b2o2$4bo!", "xp48_76h"),
        (lopsided, "bo$obo$2o!", "xs5_652"),
        (lopsided, "bo$obo$b2o!", "xs5_256"),
        (lopsided, "bo$2o$2o$o!", "xp2_e7"),
        (lopsided, "2bo$obo$b2o!", "xq4_163"),
        (lopsided, "bo$o$3o!", "xq4_265"),
    ] {
        let given = format!("-r {rule} -p '{cells}'");
        let column = "--to csv --columns apgcode";
        sh(format!(
            "life {given} --to apgcode; life info {given} {column}; life census {given} {column}"
        ))
        .prints(format!("{code}\napgcode\n{code}\napgcode\n{code}\n"));
    }
    let modulus = "life info --to csv --columns mod";
    sh(format!("{modulus} -p blinker -r {lopsided}; {modulus} -p xp48_76h -r B2/S34H"))
        .prints("mod\n2\nmod\n24\n");
}

#[test]
fn on_hexagons_cells_along_the_other_diagonal_do_not_touch() {
    sh("life census -r B/S01H -p 'bo$o!' -p 'o$bo!' --to csv")
        .prints(CENSUS.to_owned() + &rows("xs1_1,,2/xs2_3,,1"));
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
    let saved: [Vec<u8>; 4] = [
        format!("\u{feff}{},,\r\n\r\n", plain.replace('\n', "\r\n")).into(),
        plain.replace('\n', "\r").into(),
        "sep=;\napgcode;name;count\nxs4_33;block;12\nxp2_7;my, blinker;3\nunknown;;1\n".into(),
        "\"Count\",\"Note\",\"Apgcode\",\"Name\"\n1,\"two\nlines\",unknown\n\
         \"3\",\"a \"\"b\"\"\",xp2_7,\"my, blinker\"\n 12 ,, xs4_33 , block\n"
            .into(),
    ];
    for file in saved {
        sh("life census --merge a --to csv").file("a", file).prints(plain);
    }
    if cfg!(feature = "extras") {
        let file = Vec::from_iter(utf_16.encode_utf16().flat_map(u16::to_le_bytes));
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
