//! Which format is read and written, streams of results, and gzip.

use crate::harness::{GLIDER, rows, sh};

const RLE: &str = "#N Glider\n#O Guy\n#C small\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

#[test]
fn to_wins_then_the_output_s_ending_and_then_the_input_s_format() {
    for (flags, name, opening) in [
        ("", "a.RLE", "#N Glider"),
        ("", "a.cells", "!Name: Glider"),
        ("", "a.lif", "#Life 1.05"),
        ("", "a.Mc", "[M2] (life)"),
        ("", "a.pbm", "P4"),
        ("", "a.txt", ".O."),
        ("", "a.other", "#N Glider"),
        ("--to life106", "a.rle", "#Life 1.06"),
    ] {
        sh(format!("life {flags} -o {name} && head -n 1 {name}")).stdin(RLE).prints(rows(opening));
    }
    sh("life -o a.txt && cat a.txt").stdin("-#\n").prints("-#\n");
    sh("life --from cells").stdin("!Name: Dot\nO\n").prints("O\n");
    sh("life | tail -n 1").stdin("xs4_33\n").prints("2o$2o!\n");
    sh("life --stats -o a.rle").stdin(RLE).is_refused(&["--stats", ".csv"]);
}

#[test]
fn from_overrides_what_the_content_suggests() {
    sh("life --from mc").stdin(RLE).is_refused(&["line 4, column 1", "[M2]"]);
    sh("life --from pbm").stdin(GLIDER).is_refused(&["line 1, column 1", "P1 to P6"]);
}

#[test]
fn macrocell_and_pbm_keep_the_credits() {
    sh("life --to mc | life --to rle").stdin(RLE).prints(RLE);
    sh("life --to pbm | life --to rle | head -n 3")
        .stdin(RLE)
        .prints("#N Glider\n#O Guy\n#C small\n");
}

#[test]
fn several_results_read_back_or_are_refused_before_any_is_written() {
    for format in ["text", "cells", "rle", "pbm"] {
        sh(format!("life -g 2 --every 1 --to {format} | life --stats | wc -l | tr -d ' '"))
            .stdin(GLIDER)
            .prints("4\n");
    }
    for format in ["mc", "life105", "life106"] {
        for input in ["g -g 2 --every 1", "g g", "--random 3 --seed 1..2"] {
            let line = sh(format!("life {input} --to {format}"));
            line.file("g", GLIDER).is_refused(&["several", "--to rle"]);
        }
    }
    sh("life -o g.mc; life g.mc g.mc").stdin(GLIDER).is_refused(&["several"]);
    sh("life a b >/dev/null").file("a", RLE).file("b", GLIDER).is_refused(&["b: ", "--to"]);
}

#[test]
fn a_result_too_large_to_write_does_not_stop_the_next() {
    let outcome = sh("life --to pbm far dot")
        .file("far", "o999999999$999999999bo!")
        .file("dot", ".O\n")
        .run();
    outcome.is(2, "P4\n2 1\n@", &["far: ", "--window"]);
}

#[test]
fn play_loads_and_saves_any_format() {
    let commands = "load g.rle\n4\nsave later.mc\nrandom\nload later.mc\n";
    let rle = RLE.replace("B3/S23", "B36/S23:K9,9*");
    let outcome =
        sh("life play --random 3 | life --to rle").file("g.rle", &rle).stdin(commands).run();
    assert_eq!(outcome.stdout, sh("life -g 4").stdin(rle).output());
    assert!(outcome.stderr.contains("generation 4, population 5, 9x9 Klein bottle, rule B36/S23"));
}

#[cfg(feature = "extras")]
#[test]
fn gzip_is_known_by_content_and_asked_for_by_name() {
    sh("gzip > plain.txt; life plain.txt").stdin(RLE).prints(RLE);
    sh("life -o g.rle.GZ && gzip -dc < g.rle.GZ").stdin(RLE).prints(RLE);
    sh("life -o g.pbm.gz && life g.pbm.gz --to text").stdin(GLIDER).prints(GLIDER);
    sh("(echo .O | gzip; echo O. | gzip) | life").prints(rows(".O/O."));
    sh("echo D4 | life go -o g.sgf.gz && life go g.sgf.gz --to sgf | grep -c 'B\\[dp'")
        .prints("1\n");
}

#[cfg(feature = "extras")]
#[test]
fn damaged_or_swollen_gzip_is_refused() {
    sh("gzip > g; head -c $(($(wc -c < g) - 1)) g | life")
        .stdin(RLE)
        .is_refused(&["byte", "cut off"]);
    sh("(gzip; echo more) | life").stdin(RLE).is_refused(&["follows the gzip data"]);
    sh("yes '' | head -c 5000000 | gzip | life").is_refused(&["no data"]);
    sh("yes o | head -c 9000000 | gzip | life --from rle --max-memory 1M")
        .is_refused(&["inflates", "8M"]);
}

#[cfg(feature = "extras")]
#[test]
fn a_grid_that_fits_the_budget_may_be_larger_as_gzipped_text() {
    sh("life --random 2000 --density 1 --seed 1 | gzip | life --max-memory 1M --stats | tail -n 1")
        .prints("-,0,4000000,0,0,2000,2000\n");
}

#[cfg(not(feature = "extras"))]
#[test]
fn gzip_says_what_the_build_lacks() {
    sh("gzip | life").stdin(RLE).is_refused(&["extras", "gzip -dc"]);
    sh("life -o g.gz").stdin(RLE).is_refused(&["extras"]);
}
