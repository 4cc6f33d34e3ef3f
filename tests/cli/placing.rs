//! Patterns by name; turning, moving and pasting them; and sweeping densities and places.

use crate::harness::{Shell, rows, sh};

const LAST_ROW: &str = "--stats | tail -n 1 | cut -d, -f3-";

fn on_ell(flags: &str) -> Shell {
    sh(format!("life -q {flags}")).stdin(rows("OO./O../O../..."))
}

#[test]
fn a_pattern_is_a_name_an_apgcode_or_runs() {
    for given in ["BLINKER", "xp2_7", "3o", "3o!", "o$o$o"] {
        sh(format!("life info -p '{given}' --to csv --columns source,apgcode"))
            .prints(format!("source,apgcode\n{given},xp2_7\n"));
    }
    assert!(sh("life -p 'gosper_glider-gun'").output().contains("x = 36, y = 9, rule = B3/S23\n"));
    sh("life -p block --pad 1").prints(rows("..../.OO./.OO./...."));
    sh("life -p glider -p glidr").is_refused(&["glidr"]);
    #[cfg(feature = "extras")]
    sh("life -p glider -p glidr").is_refused(&["glidr", "did you mean 'glider'"]);
    sh("life -p '3o$?!'").is_refused(&["column 4"]);
    sh("life 'Gosper glider gun'").is_refused(&["-p 'Gosper glider gun'"]);
    sh("life -p glider a").is_refused(&["--paste"]);
}

#[test]
fn the_order_is_flip_rotate_pad_size_shift_paste_run_trim() {
    let steps = [
        "--flip x",
        "--rotate 270",
        "--pad 1",
        "--size 9x8",
        "--shift 1,-1",
        "--paste 0,5,glider",
        "-g 3",
        "--trim",
    ];
    let piped = on_ell(&steps.join(" | life -q ")).output();
    on_ell(&Vec::from_iter(steps.into_iter().rev()).join(" ")).prints(piped);
    on_ell("--rotate 90").prints(rows(".OOO/...O/...."));
    on_ell("--flip x --flip y").prints(on_ell("--rotate 180").output());
    on_ell("--paste 1,0,xs4_33 --paste-mode xor").prints(rows("O.O/OOO/O../..."));
    on_ell("--paste '0,0,bo$2o' --paste-mode copy").prints(rows(".O./OO./O../..."));
}

#[test]
fn turning_commutes_with_running() {
    for (space, turn) in [
        ("-w", "--rotate 90"),
        ("--bounded", "--flip x"),
        ("--infinite", "--flip diagonal"),
        ("--infinite", "--rotate 270"),
    ] {
        let soup = "life --random 70x67 --seed 4";
        let run = format!("life {space} -g 21");
        let turned_first = sh(format!("{soup} {space} {turn} | {run}")).output();
        sh(format!("{soup} | {run} | life {turn}")).prints(turned_first);
    }
}

#[test]
fn no_live_cell_is_lost_in_silence() {
    on_ell("--shift 2,0").is_refused(&["over the edge", "--pad"]);
    on_ell("--paste 2,2,block").is_refused(&["over the edge"]);
    on_ell("-w --paste 0,0,4o").is_refused(&["over the edge"]);
    on_ell("-w --shift -4,2").prints(rows("..O/.../O.O/..O"));
    on_ell("-r 'Life:K3*,4' --rotate 180").is_refused(&["Klein bottle"]);
    sh("life -p block --shift 4611686018427387904,0").is_refused(&["2^62"]);
    on_ell("--paste 0,0,nothing.rle").is_refused(&["nothing.rle", "no such file"]);
}

#[test]
fn a_vast_pattern_is_placed_without_being_expanded() {
    let gun = "life -p 'Gosper glider gun' -g 6e12 --to mc";
    let there_and_back = "life --max-memory 4M --rotate 90 --shift 7,-9 | life --max-memory 4M --rotate 270 --shift -7,9";
    sh(format!("{gun} > a; cat a | {there_and_back} | life --expect a")).prints("");
    sh(format!("{gun} > a; life a --paste 0,0,a --paste-mode xor {LAST_ROW}"))
        .prints("0,0,0,0,0\n");
}

#[test]
fn trimming_applies_to_each_frame_and_to_what_is_expected() {
    sh("life -p blinker --size 5 -g 1 --every 1 --trim --to json")
        .prints("[[1,1,1]]\n[[1],[1],[1]]\n");
    on_ell("--trim --window 1,0,2x2").prints("O\n");
    on_ell("--trim -r B/S -g 1").prints(".\n");
    on_ell("--trim --expect a").file("a", rows("OO/O./O.")).prints("");
    assert!(on_ell("--trim --scale 1 --to svg").output().contains("width=\"2\" height=\"3\""));
}

#[test]
fn densities_count_in_decimal_with_the_seeds_changing_fastest() {
    let row = |(density, seed)| {
        sh(format!("life --random 30 --seed {seed} --density {density} --stats | tail -n 1"))
            .output()
            .replace('\n', &format!(",{density}\n"))
    };
    let expected =
        String::from_iter([(0.1, 1), (0.1, 2), (0.2, 1), (0.2, 2), (0.3, 1), (0.3, 2)].map(row));
    for range in ["0.1..0.3:0.1", "10%..35%:10%"] {
        sh(format!("life --random 30 --seed 1..2 --density {range} --stats | tail -n +2"))
            .prints(&expected);
    }
    sh("life --random 1 --seed 1 --density 0..1:1")
        .prints("!generation 0, seed 1, density 0\n.\n\n!generation 0, seed 1, density 1\nO\n\n");
    sh("life --random 9 --density 0.1..0.3").is_refused(&["step"]);
    sh("life --random 9x8 --symmetry d2x").is_refused(&["square"]);
}

#[test]
fn places_are_swept_in_order_on_any_number_of_threads() {
    let sweep = "life info -p glider --paste 5..15,9..10,block --paste -9..-8,0,block --to csv";
    let report = sh(format!("{sweep} -j 1")).output();
    let places = Vec::from_iter(report.lines().map(|row| row.splitn(12, ',').last().unwrap()));
    assert_eq!(places[..3], ["paste_x,paste_y,paste2_x,paste2_y", "5,9,-9,0", "6,9,-9,0"]);
    assert_eq!((places[12], places[23], places.len()), ("5,10,-9,0", "5,9,-8,0", 45));
    sh(sweep).prints(&report);
    sh("life --paste 1..2,0,o --to json").stdin("..\n").run().is(
        2,
        "[[0,1]]\n",
        &["paste 2,0", "over the edge"],
    );
}

#[test]
fn any_report_has_the_columns_that_are_asked_for() {
    sh("life -p glider -r HighLife:T9,9 --stats --to json --columns label,rule,density")
        .prints("{\"label\":\"glider\",\"rule\":\"B36/S23\",\"density\":null}\n");
    sh("life --random 2 --seed 1 --density 1 | life census --to csv --columns +rule")
        .prints("apgcode,name,count,rule\nxs4_33,block,1,B3/S23\n");
    sh("life census -p block -p xs4_33 --to csv --columns count,label").prints("count,label\n2,\n");
    sh("life --stats --columns label").stdin("!generation 0, =1+1\nO\n").prints("label\n'=1+1\n");
    sh("life info --random 9999 --seed 1 --columns +perod").is_refused(&["perod", "period"]);
    #[cfg(feature = "extras")]
    sh("life info --random 9999 --seed 1 --columns +perod").is_refused(&["did you mean period?"]);
    sh("life -p block --columns rule").is_refused(&["--stats"]);
}

#[test]
fn each_grid_gets_a_file_in_the_format_of_the_template_s_ending() {
    let line = "life d/a.txt.gz.txt -g 2 --every 2 -O 'o/{name}/{n:02}-{generation}{{.mc' && find o -type f | sort && life o/*/02* --to json";
    sh(format!("mkdir d; echo O > d/a.txt.gz.txt; {line}"))
        .prints("o/a.txt.gz/01-0{.mc\no/a.txt.gz/02-2{.mc\n[[0]]\n");
    sh("life --random 1 --seed 7 --density 0..1:0.5 -O '{name}_{density}' && ls && cat 7_1")
        .prints("7_0\n7_0.5\n7_1\nO\n");
    sh("life -p 'x=1,y=1,rule=B3/S23 o!' -O 'o/{name}.svg' && ls o")
        .prints("x=1,y=1,rule=B3_S23 o!.svg\n");
    sh("life -p block -p blinker -O same.txt; cat same.txt")
        .prints_and_says("OO\nOO\n", &["same.txt", "{n}"]);
}

#[test]
fn a_bad_template_is_refused_before_any_work() {
    for (template, word) in [
        ("{seed}", "{name}"),
        ("{n", "partner"),
        ("{n:x}", "{n:04}"),
        ("{density}", "--random"),
        ("o/", "a file"),
        ("{n}.mcl", ".mcl"),
    ] {
        sh(format!("life -p block -O '{template}' || ls")).prints_and_says("", &[word]);
    }
}
