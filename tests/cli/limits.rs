//! The manual's limits: past each, a refusal that names it, in a small address space.

use crate::harness::{GLIDER, Shell, sh};

fn confined(line: &str) -> Shell {
    sh(format!("ulimit -v 200000; {line}"))
}

/// `opening` and then `line` for ever, as `printf` and `yes` spell them.
fn endless(opening: &str, line: &str, flags: &str) -> Shell {
    confined(&format!("(printf '{opening}'; yes '{line}') 2>/dev/null | life {flags}"))
}

/// Likewise with no line ends.
fn endless_line(opening: &str, piece: &str) -> Shell {
    let piece = piece.repeat(1000);
    confined(&format!("(printf '{opening}'; yes '{piece}' | tr -d '\\n') 2>/dev/null | life"))
}

#[test]
fn endless_blank_lines_are_refused_in_every_format() {
    for opening in [
        "",
        r"O.\n",
        r"x = 1, y = 1\n",
        r"o$o!\n",
        r"#Life 1.06\n",
        r"[M2]\n",
        r"P1\n",
        r"xs4_33\n",
    ] {
        endless(opening, "", "").is_refused(&["line ", "4194304 lines with no data"]);
    }
}

#[test]
fn endless_prose_and_dead_runs_are_refused() {
    endless(r"o$o!\n", &"words ".repeat(50), "").is_refused(&["64 MiB", "no data"]);
    endless(r"x = 1, y = 1\n", &"b".repeat(300), "").is_refused(&["64 MiB", "no data"]);
}

#[test]
fn comments_have_a_limit_even_between_cells_or_when_escaped() {
    let comment = format!("!{}", "c".repeat(999));
    endless("", &format!("O.\n{comment}"), "").is_refused(&["16 MiB of comments"]);
    confined(r"(printf '#C '; head -c 16000000 /dev/zero; printf '\no!') | life --from rle")
        .is_refused(&["line 1", "16 MiB of comments"]);
}

#[test]
fn an_endless_line_is_refused() {
    endless_line("", "O").is_refused(&["line 1", "268435456 cells"]);
    endless_line("!", "c").is_refused(&["line 1", "1 MiB"]);
    for opening in ["#C ", "xs4_", r"#Life 1.05\n"] {
        endless_line(opening, "o").is_refused(&["line over 16 MiB"]);
    }
}

#[test]
fn a_swollen_value_is_refused() {
    for opening in ["#CXRLE ", "#r ", "[M2]\n#G ", "#Life 1.05\n#R "] {
        let file = format!("{opening}{}\nx = 1, y = 1\no!\n", "1 ".repeat(40_000));
        confined("life").stdin(file).is_refused(&["64 KiB"]);
    }
}

#[test]
fn endless_rows_are_refused() {
    sh("yes O 2>/dev/null | life --max-memory 1G").is_refused(&["line 16777217", "16777216 rows"]);
    endless("", "O.\n O.", "--max-memory 8M").is_refused(&["line ", "--max-memory"]);
}

#[test]
fn text_that_would_not_read_back_is_not_written() {
    for runs in ["o268435456bo!", "o16777216$o!"] {
        confined("life --to text --max-memory 1G").stdin(runs).is_refused(&["at most", "--window"]);
    }
}

#[test]
fn a_stream_outlasts_the_limits_of_its_grids() {
    let grid = format!("!Name: {}\nO", "n".repeat(100_000));
    endless("", &grid, "--stats | head -n 800 | tail -n 1").prints("-,0,1,0,0,1,1\n");
}

#[test]
fn numbers_past_their_range_are_refused() {
    for (flags, input, limit) in [
        ("-g 2^63", "O", "2^62"),
        ("", "!generation 170141183460469231731687303715884105728\nO", "2^127"),
        ("", "#Life 1.06\n4611686018427387905 0", "2^62"),
        ("", "[M2]\n65536 0 0 0 0", "65535"),
        ("", "x = 1, y = 1, rule = B3/S23:T2000000001,1\no!", "2000000000"),
        ("--to svg --scale 2147483648", "O", "--scale"),
    ] {
        let outcome = confined(&format!("life {flags}")).stdin(input).run();
        assert!(outcome.status == 2 && outcome.stderr.contains(limit), "{outcome:?}");
    }
}

#[test]
fn the_default_budget_is_half_the_address_space() {
    confined("life --random 40000 --seed 1").is_refused(&["the budget allows it 97.7M"]);
    confined("life --random 20000 --seed 1 --scale 1 --to svg").is_refused(&["budget", "--scale"]);
    confined("life --to life106").stdin("999999999o!").is_refused(&["budget", "--window"]);
}

#[test]
fn a_budget_beyond_the_address_space_still_ends_in_a_message() {
    confined("life --random 60000 --seed 1 --max-memory 4G").is_refused(&["the system refused"]);
}

#[test]
fn a_game_of_go_past_a_limit_is_refused() {
    for (opening, piece, times, limit) in [
        ("(", ";B[];W[]", 60_000, "100000 moves"),
        ("(;SZ[52]", ";AB[aa:ZZ];AE[aa:ZZ]", 200, "1000000 points set up"),
        ("(;", &format!("C[{}]", "words ".repeat(100)), 30_000, "16000000 bytes"),
        ("(;", "(;", 600_000, "1000000 nodes"),
        ("(;LB", "[aa]", 1_100_000, "1000000 nodes"),
        ("", "pass\n", 250_000, "200000 lines"),
    ] {
        confined("life go").stdin(opening.to_owned() + &piece.repeat(times)).is_refused(&[limit]);
    }
    endless("(;", ";B[]", "go").is_refused(&["cannot read", "memory"]);
}

#[test]
fn variations_may_be_nested_to_any_depth() {
    let record = format!("(;SZ[2];B[aa]{}{})", "(;".repeat(300_000), ")".repeat(300_000));
    confined("life go --to sgf | life go --to text").stdin(record).prints("X.\n..\n");
}

#[test]
fn a_pattern_over_the_budget_is_named_and_the_rest_are_done() {
    let line = "life --random 4000 --seed 1 -o big.pbm
        life big.pbm g.txt --infinite -g 1 --max-memory 3M --stats";
    let rest = "source,generation,population,x,y,width,height\ng.txt,1,5,0,1,3,3\n";
    sh(line).file("g.txt", GLIDER).run().is(2, rest, &["big.pbm", "--max-memory"]);
    sh("life --random 4000 --seed 1 --to mc --max-memory 3M").is_refused(&["seed 1", "budget"]);
}

#[test]
fn rules_and_templates_are_refused_past_their_limits() {
    let words = "words ".repeat(200);
    endless(r"x = 1, y = 1, rule = R\nA!\n@RULE R\n", &words, "")
        .is_refused(&["rule of over 16 MiB"]);
    for (flags, limit) in [
        ("-p 'brain ship' -g 2^61", "2^60"),
        ("-p block -r R51,C0,S1,B1,NG", "1 to 50"),
        ("-p block -r R251,C0,S1,B1,NL", "1 to 250"),
        ("-p block -O '{n:065}'", "64 digits"),
    ] {
        confined(&format!("life {flags}")).is_refused(&[limit]);
    }
}

#[test]
fn a_table_that_would_take_long_to_compile_is_refused() {
    // Each line ties one cell to the last, so every state of every cell must be remembered.
    let all = Vec::from_iter((0..40).map(|state| state.to_string())).join(",");
    let mut rule = "@RULE R\n@TABLE\nn_states:40\nneighborhood:Moore\nsymmetries:none\n".to_owned();
    rule.extend(('a'..='i').map(|name| format!("var {name}={{{all}}}\n")));
    for (state, cell) in (0..40).flat_map(|state| (0..8).map(move |cell| (state, cell))) {
        let mut line = Vec::from_iter(('a'..='i').map(String::from));
        line[cell] = state.to_string();
        line[8] = state.to_string();
        rule += &format!("{},{}\n", line.join(","), (state + cell) % 40);
    }
    sh("life -p block -r R.rule").file("R.rule", rule).is_refused(&["line 2", "too long"]);
}
