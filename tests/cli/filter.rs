//! The filter's options, each doing its job.

use crate::harness::{GLIDER, rows, sh};

const STATS: &str = "source,generation,population,x,y,width,height\n";
const BLINKER: &str = "...\nOOO\n...\n";
const UPRIGHT: &str = ".O.\n.O.\n.O.\n";

#[test]
fn edges_are_dead_unless_they_are_wrapped() {
    sh("life --gens 20 --wrap").stdin(GLIDER).prints(GLIDER);
    for line in ["life --gens 20", "life --gens 20 --bounded -"] {
        sh(line).stdin(GLIDER).prints(rows("...../...../...../...OO/...OO"));
    }
}

#[test]
fn the_last_of_a_repeated_option_wins() {
    sh("life -g 2 -g 1").stdin(BLINKER).prints(UPRIGHT);
}

#[test]
fn size_centres_the_input_unless_at_places_it() {
    sh("life --size 5x4").stdin("OO\n").prints(rows("...../...../.OO../....."));
    sh("life --size 3x2 --at 1,0").stdin("OO\n").prints(rows(".OO/..."));
    sh("life --size 3x1 --at 0,-1").stdin(BLINKER).prints("OOO\n");
}

#[test]
fn a_window_may_reach_beyond_the_grid() {
    sh("life --window -1,1,3x3").stdin(BLINKER).prints(rows(".OO/.../..."));
    sh("life --window 2^0,0,1").stdin(BLINKER).is_refused(&["--window", "X,Y,WxH"]);
    sh("life --window 4611686018427387904,-4611686018427387904,2x1").stdin(BLINKER).prints("..\n");
}

#[test]
fn the_notation_is_kept_unless_another_is_asked_for() {
    let csv = "0,1\n1,1\n";
    sh("life").stdin(csv).prints(csv);
    sh("life --to text").stdin(csv).prints(rows(".O/OO"));
    sh("life --to text --alive @ --dead -").stdin(csv).prints(rows("-@/@@"));
    sh("life --random 2x1 --seed 1 --density 1 --alive '#'").prints("##\n");
}

#[test]
fn every_writes_the_first_and_the_last_generation() {
    sh("life -g 3 --every 2").stdin(BLINKER).prints(format!(
        "!generation 0\n{BLINKER}\n!generation 2\n{BLINKER}\n!generation 3\n{UPRIGHT}\n"
    ));
    sh("life -g 0 --every 2").stdin(BLINKER).prints(format!("!generation 0\n{BLINKER}\n"));
}

#[test]
fn several_grids_are_headed_by_their_files_or_seeds() {
    sh("life -g 1 a b")
        .file("a", BLINKER)
        .file("b", UPRIGHT)
        .prints(format!("!generation 1, a\n{UPRIGHT}\n!generation 1, b\n{BLINKER}\n"));
    sh("life --random 2x1 --density 1 --seed 4..5")
        .prints("!generation 0, seed 4\nOO\n\n!generation 0, seed 5\nOO\n\n");
    sh("life --random 1 --density 1 --seed 4..4").prints("!generation 0, seed 4\nO\n\n");
}

#[test]
fn a_file_name_cannot_add_rows_or_formulas() {
    sh("life a* b")
        .file("a\nOO", "O\n")
        .file("b", ".\n")
        .prints("!generation 0, a\\nOO\nO\n\n!generation 0, b\n.\n\n");
    sh("life --stats =1,2").file("=1,2", "O\n").prints(format!("{STATS}\"'=1,2\",0,1,0,0,1,1\n"));
}

#[test]
fn stats_give_one_row_a_grid_under_one_header() {
    sh("life -g 1 --every 1 --stats g -")
        .file("g", BLINKER)
        .stdin("!generation 10\nO.\n")
        .prints(format!("{STATS}g,0,3,0,1,3,1\ng,1,3,1,0,1,3\n-,10,1,0,0,1,1\n-,11,0,0,0,0,0\n"));
    sh("life --random 3x2 --density 100% --seed 18446744073709551615 --stats --window 1,1,9")
        .prints(format!("{STATS}18446744073709551615,0,2,1,1,2,1\n"));
}

#[test]
fn a_fresh_seed_is_named_so_that_the_grid_can_be_made_again() {
    let fresh = sh("life --random 30").run();
    let seed = fresh.stderr.strip_prefix("life: seed ").unwrap().trim();
    sh(format!("life --random 30 --seed {seed}")).prints(&fresh.stdout);
    assert_ne!(sh("life -q --random 30").output(), fresh.stdout);
}

#[test]
fn a_note_is_silenced_by_quiet_and_made_an_error_by_strict() {
    let ragged = rows("OO./O");
    let read = rows("OO./O..");
    sh("life g").file("g", &ragged).prints_and_says(&read, &["g: line 2"]);
    sh("life -q").stdin(&ragged).prints(&read);
    sh("life -q --strict").stdin(&ragged).is_refused(&["line 2", "--strict"]);
}

#[test]
fn a_published_pattern_with_no_room_gets_a_hint_even_in_a_script() {
    let block = "OO\nOO\n";
    let named = "!Name: Block\nOO\nOO\n";
    sh("life -g 1 --strict").stdin(named).prints_and_says(block, &["--size", "--infinite"]);
    sh("life -g 1 b.CELLS").file("b.CELLS", block).prints_and_says(block, &["--size"]);
    for flags in ["", "-g 1 -q", "-g 1 --wrap", "-g 1 --bounded", "-g 1 --size 2"] {
        assert_eq!(sh(format!("life {flags}")).stdin(named).run().stderr, "", "{flags}");
    }
    sh("life -g 1").stdin(block).prints(block);
    sh("life -g 1").stdin("!roomy\nOO.\nOO.\n").prints(rows("OO./OO."));
}

#[test]
fn verbose_names_the_engine_and_times_the_steps() {
    let outcome = sh("life -v -g 1 --engine reference").stdin(BLINKER).run();
    assert_eq!(outcome.stdout, UPRIGHT);
    assert!(outcome.stderr.contains("engine: reference"), "{outcome:?}");
    let seconds = |line: &str| {
        line.strip_prefix("life: stepping took ")?.strip_suffix(" s")?.parse::<f64>().ok()
    };
    assert_eq!(outcome.stderr.lines().filter_map(seconds).count(), 1, "{outcome:?}");
}

#[test]
fn checks_and_questions_are_timed_too() {
    for command in ["--expect blinker -g 2", "info", "census"] {
        let outcome = sh(format!("life {command} -v blinker")).file("blinker", BLINKER).run();
        assert!(outcome.stderr.contains("stepping took"), "{outcome:?}");
    }
}

#[test]
fn short_help_fits_a_screen_and_opens_with_examples() {
    for line in ["life -h", "life play -h", "life info -h", "life census -h"] {
        let help = sh(format!("COLUMNS=80 {line}")).output();
        assert!(help.lines().count() < 24, "{help}");
        assert!(help.lines().all(|line| line.len() <= 80), "{help}");
        assert!(help.find("Examples:").unwrap() < help.find("Usage:").unwrap(), "{help}");
    }
    let [short, long] = ["life -h", "life --help"].map(|line| sh(line).output());
    for command in
        ["watch", "play", "check", "info", "census", "search", "patterns", "go", "manual"]
    {
        assert!(
            short.contains(command) && long.contains(&format!("\n  life {command}  ")),
            "{long}"
        );
    }
    assert!(["--seed", "--size", "--expect"].iter().all(|it| short.contains(&format!(" {it} <"))));
    assert!(long.contains("--max-memory") && long.contains("\nSpace and rule:\n"));
}

#[test]
fn a_name_is_a_command_only_as_the_first_argument() {
    sh("life ./play && life --wrap play").file("play", "O\n").prints("O\nO\n");
    sh("life --wrap play").is_refused(&["first", "life play"]);
}

#[test]
#[cfg(feature = "extras")]
fn completions_know_every_command_s_options() {
    for shell in ["bash", "fish", "zsh"] {
        let script = sh(format!("life completions {shell}")).output();
        for word in ["gens", "play", "watch", "dead-stones", "hash"] {
            assert!(script.contains(word), "{shell} lacks {word}");
        }
    }
    sh("life completions bash | bash -n").prints("");
    sh("life completions csh").is_refused(&["csh", "bash"]);
    sh("life completions").is_refused(&["<SHELL> is missing"]);
}
