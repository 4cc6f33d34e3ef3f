//! Many grids across the cores, and reports of them.

use crate::harness::{GLIDER, rows, sh};

/// What `life ARGUMENTS` prints, says and returns, once it is the same on one thread and on all.
#[track_caller]
fn on_any_threads(setup: &str, arguments: &str) -> String {
    let [alone, shared] = ["-j 1", ""].map(|threads| {
        sh(format!("{setup}\nlife {arguments} {threads} 2>&1; echo status $?"))
            .file("g.txt", GLIDER)
            .file("g.rle", "x = 3, y = 3\nbo$2bo$3o!\n")
            .file("short.txt", rows("OO./O/..."))
            .file("bad.txt", rows("O./.?"))
            .output()
    });
    assert!(alone == shared, "life {arguments}");
    shared
}

#[test]
fn a_range_of_seeds_gives_the_same_bytes_on_any_number_of_threads() {
    for options in [
        "-g 30",
        "-g 30 --wrap --to rle",
        "-g 30 --infinite --to rle",
        "-g 30 --window 2,2,5x5",
        "-g 30 --stats",
        "-g 30 --every 7 --stats --window 2,2,5x5 --to json",
        "-g 30 --every 7 --stats --to svg",
    ] {
        let output = on_any_threads("", &format!("--random 12 --seed 1..400 {options}"));
        assert!(output.ends_with("status 0\n"), "{options}: {output}");
    }
}

#[test]
fn each_row_of_a_sweep_is_that_of_its_seed_alone() {
    let singly = "for s in $(seq 1 20); do life --random 16 --seed $s -g 50 --stats -t json; done";
    sh("life --random 16 --seed 1..20 -g 50 --stats -t json").prints(sh(singly).output());
}

#[test]
fn a_stream_longer_than_what_is_read_ahead_keeps_its_order() {
    let output = on_any_threads("life --random 6 --seed 1..3000 > s.txt", "s.txt -g 3");
    assert_eq!(output, sh("life --random 6 --seed 1..3000 -g 3; echo status 0").output());
}

#[test]
fn notes_and_errors_keep_their_places_among_the_results() {
    let files = "g.txt short.txt bad.txt g.rle none.txt g.txt ".repeat(10);
    let output = on_any_threads("", &format!("{files} -g 4"));
    let places = ["4, g.txt", "life: short.txt", "4, short.txt", "life: bad.txt", "life: none.txt"]
        .map(|text| output.find(text).expect(text));
    assert!(places.is_sorted() && output.ends_with("status 2\n"), "{output}");
}

#[test]
fn a_grid_too_large_for_a_share_of_the_budget_gets_all_of_it() {
    let large = on_any_threads("", "--random 1024 --seed 1..4 -g 2 --stats --max-memory 600K");
    assert!(large.ends_with("status 0\n") && large.lines().count() == 6, "{large}");
    // These start small and spread: some fit no share of 8K, and some not even the whole of 4K.
    let spreading = "--random 16 --seed 1..30 --infinite -g 300 --stats --max-memory";
    assert!(on_any_threads("", &format!("{spreading} 8K")).ends_with("status 0\n"));
    assert!(on_any_threads("", &format!("{spreading} 4K")).contains("the budget allows it "));
}

#[test]
fn a_grid_from_a_slow_pipe_is_answered_while_the_pipe_waits() {
    // The writer sends no more until it has seen the answer to the first two grids.
    let line = "mkfifo seen
        { life --random 4 --seed 1..3; read go < seen; } |
        timeout 20 life -g 1 --stats | { head -n 3 | wc -l; echo > seen; }";
    assert_eq!(sh(line).output().trim(), "3");
}

#[test]
fn a_closed_pipe_ends_an_endless_sweep() {
    let sweep = "timeout 20 life --random 8 --seed 0..1e18 -g 9";
    for line in [sweep.into(), format!("{sweep} | timeout 20 life -g 1")] {
        sh(format!("{{ {line}; echo $? > status; }} | head -n 1 > first; cat status"))
            .prints("0\n");
    }
}

#[test]
fn statistics_are_json_lines_by_flag_or_by_the_name_of_the_output() {
    let row = r#"{"source":"-","generation":4,"population":5,"x":1,"y":1,"width":3,"height":3}"#;
    for options in ["--to json", "-o s.json; cat s.json", "-o s.JSONL; cat s.JSONL"] {
        sh(format!("life -g 4 --stats {options}")).stdin(GLIDER).prints(format!("{row}\n"));
    }
    let table = "source,generation,population,x,y,width,height\n-,4,5,1,1,3,3\n";
    for options in ["--to csv", "-o s.csv; cat s.csv", "--to csv -o s.json; cat s.json"] {
        sh(format!("life -g 4 --stats {options}")).stdin(GLIDER).prints(table);
    }
}

#[test]
fn json_keeps_a_name_as_it_is_and_a_number_past_64_bits() {
    let block = "#CXRLE Pos=-1,0 Gen=36893488147419103233\nx = 2, y = 2\n2o$2o!\n";
    sh("life --stats --to json =*").file("=\"a\\\n\x1b.rle", block).prints(concat!(
        r#"{"source":"=\"a\\\u000a\u001b.rle","generation":36893488147419103233,"#,
        r#""population":4,"x":-1,"y":0,"width":2,"height":2}"#,
        "\n",
    ));
}

#[test]
fn without_statistics_csv_and_json_hold_the_grid() {
    sh("life --to csv").stdin("O.\n.O\n").prints("1,0\n0,1\n");
    sh("life -o s.json && cat s.json").stdin("O.\n.O\n").prints("[[1,0],[0,1]]\n");
}

#[test]
fn small_grids_give_the_same_bytes_together_as_one_by_one() {
    for flags in [
        "--random 20 -w -g 30 --stats",
        "--random 70x3 -r B2-a/S12 -g 5",
        "--random 9 -w -g 3 --trim",
    ] {
        let sweep = format!("life {flags} --seed 1..700");
        let alone = sh(format!("{sweep} --engine dense")).output();
        for threads in [1, 3] {
            let outcome = sh(format!("{sweep} -j {threads} -v")).run();
            assert!(
                outcome.stdout == alone && outcome.stderr.contains("batch"),
                "{flags}: {}",
                outcome.stderr
            );
        }
    }
    // A stream may change its size or have a bad grid anywhere.
    let stream = "(life --random 8 --seed 1..200; life --random 9 --seed 1..150; echo 'x = 1, y = 1, rule = B3/S23:T1,1'; echo '9o!'; life --random 8 --seed 1..200) > s";
    let [together, alone] = ["", "--engine dense"]
        .map(|engine| sh(format!("{stream}; life s s -g 9 --stats -j 1 {engine}")).run());
    assert_eq!(
        (together.status, together.stdout, together.stderr),
        (alone.status, alone.stdout, alone.stderr)
    );
}

#[test]
fn a_census_gives_up_a_soup_that_a_replicator_leads_but_not_a_ship_that_is_made_of_one() {
    // These are led by a whole replicator, by half of one that is dividing, and by a long row.
    for seed in ["1086", "7998", "9162"] {
        let soup = format!("life census --infinite --random 16 --seed {seed} -r HighLife --to csv");
        // A run to the cap would need more memory.
        sh(format!("{soup} -g 2e6 --max-memory 5M"))
            .prints_and_says("apgcode,name,count\nunknown,,1\n", &[seed]);
    }
    sh("life census -p bomber --to csv | cut -c1-5").prints("apgco\nxq48_\n");
}
