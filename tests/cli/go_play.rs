//! `life go play` and `life go watch`, with shell scripts for engines.

use crate::harness::{Shell, rows, sh};

/// Logs each command. Its arguments are its moves, and `dead` may hold its view of the end.
pub const ENGINE: &str = r#"
while read -r command rest; do
    echo $command $rest >> log
    case $command in
        name) answer='= Mock' ;;
        genmove) answer="= $1"; shift ;;
        final_status_list) answer=$(cat $rest 2>/dev/null || echo '? unknown command') ;;
        *) answer='=' ;;
    esac
    printf '%s\n\n' "$answer"
done
"#;

/// Waits for a file to hold some text.
const UNTIL: &str = r#"until_in() {
    for try in $(seq 600); do grep -qs "$2" "$1" && return; sleep 0.05; done; echo "no $2"; false
}"#;

pub fn typing(lines: &str, line: &str) -> Shell {
    sh(format!("{UNTIL}\n{line}")).file("engine", ENGINE).stdin(rows(lines))
}

#[track_caller]
fn assert_holds_in_order(text: &str, parts: &[&str]) {
    parts.iter().fold(text, |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("no {part:?} in its place in {text}")).1
    });
}

#[test]
fn a_slip_is_explained_and_costs_nothing() {
    let line = "life go play --size 3 --board g.sgf && life go --to text g.sgf";
    let said = typing("undo/b2/B2/banana/D1/save/a1/undo/C3", line).output();
    let board = rows("..O/.X./...");
    let parts = ["no move to take back", "occupied", "'banana'", "off the board", "name", &board];
    assert_holds_in_order(&said, &parts);
}

#[test]
fn after_two_passes_the_players_name_the_dead_and_get_the_score() {
    let line = "life go play --size 5 --komi 0.5 --board g.sgf && cat g.sgf";
    let said = typing("C3/A1/pass/pass/E5/A1/", line).output();
    assert_holds_in_order(&said, &["no stone at E5", "B+24.5", "RE[B+24.5]"]);
}

#[test]
fn a_stone_named_twice_lives_again_and_the_end_of_input_counts_nothing() {
    let line = "life go play --size 5 --komi 0.5 --board g.sgf && cat g.sgf";
    assert!(typing("C3/A1/pass/pass/A1/a1/", line).output().contains("RE[W+0.5]"));
    assert!(!typing("C3/A1/pass/pass", line).output().contains("RE["));
}

#[test]
fn commas_alone_name_no_stones_and_agree_to_nothing() {
    let line = "life go play --size 5 --board g.sgf && cat g.sgf";
    let said = typing("C3/pass/pass/seki ,/, ,", line).output();
    assert_holds_in_order(&said, &["seki needs a stone", "found ', ,'"]);
    assert!(!said.contains("RE["));
}

#[test]
fn players_who_disagree_play_on() {
    let line = "life go play --size 3 --board g.sgf >/dev/null && life go --to text g.sgf";
    typing("B2/pass/pass/resume/A1", line).prints(rows(".../.X./O.."));
}

#[test]
fn a_resignation_is_recorded_and_can_be_taken_back() {
    let line = "life go play --size 5 --board g.sgf >/dev/null && cat g.sgf";
    assert!(typing("C3/resign", line).output().contains("RE[B+R]"));
    let record = typing("C3/resign/undo/A1", line).output();
    assert!(!record.contains("RE[") && record.contains("B[cc]") && record.contains("W[ae]"));
}

#[test]
fn a_resumed_record_loses_nothing() {
    let record = "(;SZ[5]PB[Ann]XY[odd];B[cc]C[good](;W[aa])(;W[bb]C[or this]))";
    let line = "life go play g.sgf --board g.sgf >/dev/null && cat g.sgf";
    let kept = typing("E1", line).file("g.sgf", record).output();
    assert_holds_in_order(&kept, &["PB[Ann]", "C[good]", "W[aa]", "B[ee]", "C[or this]"]);
    assert!(kept.contains("XY[odd]"));
}

#[test]
fn a_record_that_the_board_would_overwrite_is_kept() {
    let game = "(;SZ[5];B[cc])";
    for (taken_up, old) in [
        ("", game.into()),
        ("g.sgf --moves 0", game.into()),
        ("g.sgf", game.repeat(2)),
        ("g.sgf", format!("{game};W[bb])")),
        ("g.sgf", format!("From Ann:\n{game}")),
        ("g.sgf", format!("{game}\nmy notes :)")),
        ("g.sgf", "C3 # a fine move".into()),
    ] {
        let line = format!("life go play {taken_up} --board g.sgf > /dev/null && cat g-1.sgf");
        assert_eq!(typing("A1", &line).file("g.sgf", &old).run().stdout, old);
    }
}

#[test]
#[cfg(feature = "extras")]
fn the_copy_of_a_compressed_record_keeps_its_ending() {
    let line = "echo A1 | life go --size 2 -o g.sgf.gz; life go play -q --board g.sgf.gz > said
        gzip -dc g-1.sgf.gz | life go --to text";
    typing("", line).prints("..\nX.\n");
}

#[test]
fn the_board_is_written_after_every_move_and_outlives_a_crash() {
    let line = "mkfifo in; life go play --size 3 --board g.sgf < in > /dev/null &
        exec 3> in; echo B2 >&3; until_in g.sgf 'B.bb'; kill -9 $!
        echo A1 | life go play g.sgf --board g.txt > /dev/null; life go --to text g.txt";
    assert_eq!(typing("", line).run().stdout, rows(".../.X./O.."));
}

#[test]
fn names_and_comments_stay_text_in_pictures_and_at_the_prompt() {
    let record = "(;SZ[5]PB[<b>\x1b[2J];B[cc]C[</svg><script>x & y])";
    let line = "life go play g.sgf --board g.html && cat g.html g.svg && life go --to svg g.sgf";
    let shown = typing("save g.svg", line).file("g.sgf", record).output();
    assert_eq!(shown.matches("&lt;/svg&gt;&lt;script&gt;x &amp; y").count(), 3);
    assert!(!shown.split_once("<!DOCTYPE").unwrap().1.contains("<script>x"));
    assert!(!shown.contains('\x1b') && !shown.split_once("<!DOCTYPE").unwrap().1.contains("<b>"));
}

#[test]
fn a_counted_picture_shows_territory_and_dead_stones() {
    let line = "life go play --size 3 --board g.svg >/dev/null && cat g.svg";
    let picture = typing("B2/A1/pass/pass/A1/", line).output();
    let figures = ["Black-stone", "White-dead", "Black-territory"];
    assert_eq!(figures.map(|figure| picture.matches(figure).count()), [2, 1, 8]);
}

#[test]
fn an_engine_is_told_of_setup_stones_earlier_moves_and_undos() {
    let line = "life go play g.sgf --white 'sh engine A1 B1' >/dev/null && cat log";
    let told = typing("D4/undo/D2", line).file("g.sgf", "(;SZ[5]KM[2]AB[aa]PL[W];W[cc])").output();
    let start = "clear_board/komi 2/play B A5/play W C3";
    let game = format!("{start}/play B D4/genmove W/{start}/play B D2/genmove W");
    assert_eq!(told, rows(&format!("name/boardsize 5/{game}/quit")));
}

#[test]
fn a_hint_comes_from_the_seated_engine_and_plays_nothing() {
    let engine = ENGINE.replace("name)", "reg_genmove) answer='= b2' ;; name)");
    let line =
        "life go play --size 3 --white 'sh wise A1' --board g.sgf && life go --to text g.sgf";
    let said = typing("hint/C3/resign/hint", line).file("wise", engine).output();
    assert_holds_in_order(&said, &["Mock would play B2", "game is over", &rows("..X/.../O..")]);
    assert!(typing("hint", "life go play").output().contains("a hint needs an engine"));
}

#[test]
fn an_engine_is_told_of_a_handicap() {
    let line = "life go play --size 9 --handicap 2 --white 'sh engine resign' && cat log";
    let said = typing("", line).output();
    assert_holds_in_order(&said, &["B+R", "set_free_handicap G7 C3\ngenmove W"]);
}

#[test]
fn an_engine_proposes_dead_stones_and_a_person_has_the_last_word() {
    let line = "life go play --size 5 --komi 0.5 --white 'sh engine A1 pass'";
    for (typed, result) in [("C3/pass/", "B+24.5"), ("C3/pass/A1/", "W+0.5")] {
        assert_holds_in_order(
            &typing(typed, line).file("dead", "= A1").output(),
            &["dead: A1", result],
        );
    }
}

#[test]
fn an_engine_that_fails_is_named_and_the_game_is_kept() {
    for (engine, words) in [
        ("sh engine B2", "move 2, B2, is illegal: occupied"),
        ("sh engine banana", "'banana', which is no move"),
        ("sh dying", "without answering 'genmove W', saying 'out of memory'"),
    ] {
        let dying = ENGINE.replace("genmove)", "genmove) echo out of memory >&2; exit;");
        let line = format!(
            "life go play --size 3 --white '{engine}' >/dev/null; status=$?
             life go --to text unfinished-2.sgf; exit $status"
        );
        let game = typing("B2/A1", &line).file("dying", dying).file("unfinished-1.sgf", "");
        game.run().is(2, &rows(".../.X./..."), &["White", words, "unfinished-2.sgf"]);
    }
}

#[test]
fn two_engines_that_go_round_for_ever_get_no_result() {
    // On two by two, three stones fill the board and are taken, and so on.
    let engine = |moves: &str| format!("'sh engine {}'", moves.repeat(40));
    let (black, white) = (engine("A1 A2 A1 "), engine("B2 B1 A2 "));
    let line = format!("life go play --size 2 --ko simple --black {black} --white {white}");
    assert!(typing("", &line).output().ends_with("Result: Void\n"));
}

#[test]
fn a_match_changes_colours_and_keeps_each_record() {
    let line = "life go play --size 3 --komi 0.5 --games 3 -O 'g/{n}.sgf' \\
            --black 'sh engine B2 pass resign resign' --white 'sh other pass A1' &&
        life go --to text g/2.sgf";
    let rows = rows(
        "game,black,white,result,moves/1,Mock,'=1,B+8.5,3/2,'=1,Mock,B+R,1/3,Mock,'=1,W+R,0/.../.../X..",
    );
    let other = ENGINE.replace("Mock", "=1");
    typing("", line).file("other", other).prints_and_says(rows, &["--black won 1", "--white 2"]);
    let same = "life go play --black x --white y --games 2 -O g.sgf";
    typing("", same).is_refused(&["put {n} in it"]);
}

#[test]
fn gnu_go_is_started_under_the_game_s_rules() {
    for (rules, flags) in [
        ("nz", "--chinese-rules --situational-superko --allow-suicide"),
        ("japanese", "--japanese-rules --simple-ko"),
    ] {
        let play = format!("life go play --rules {rules} --white gnugo");
        typing("", &format!("chmod +x gnugo; PATH=$PWD:$PATH {play} >said; cat flags"))
            .file("gnugo", "#!/bin/sh\necho $* > flags; exec sh engine")
            .prints(format!("--mode gtp {flags}\n"));
    }
}

#[test]
fn a_silent_engine_is_named_and_then_waited_for() {
    let line =
        "life go play --black 'until [ -e go ]; do sleep 0.1; done; sh engine resign' 2>said &
        until_in said 'until.*--mode gtp' && touch go && wait $!";
    assert!(typing("", line).output().contains("W+R"));
}

#[test]
fn time_for_which_we_were_suspended_is_not_the_engine_s() {
    let slow = ENGINE.replace("genmove)", "genmove) until [ -e go ]; do sleep 0.05; done;");
    let line = "life go play --timeout 3 --black 'sh slow resign' &
        until_in log genmove; kill -STOP $!; sleep 3.2; kill -CONT $!; sleep 0.2; touch go; wait $!";
    assert!(typing("", line).file("slow", slow).output().contains("W+R"));
}

#[test]
fn an_engine_that_is_stopped_as_for_reading_the_terminal_still_times_out() {
    let line = "life go play --timeout 0.3 --black 'kill -TTIN 0; sleep 600'";
    typing("", line).is_refused(&["timeout of 0.3 s"]);
}

#[test]
fn a_board_that_can_no_longer_be_written_is_left_whole_and_fails_the_run() {
    let line = "mkdir d; mkfifo in; life go play -q --size 3 --board d/g.sgf < in > /dev/null &
        exec 3> in; echo B2 >&3; until_in d/g.sgf 'B.bb'; mv d gone
        echo A1 >&3; exec 3>&-; wait $!; status=$?; life go --to text gone/g.sgf; exit $status";
    typing("", line).run().is(2, &rows(".../.X./..."), &["d/g.sgf", "save the game elsewhere"]);
}

#[test]
fn a_game_that_has_filled_the_memory_can_still_be_saved() {
    // Each resignation makes a copy of the root's long list of values.
    let record = format!("(;SZ[3]LB{};B[bb])", "[aa:x]".repeat(60_000));
    let typed = format!("A1/{}save kept.sgf", "resign/resume/".repeat(12));
    let line = "ulimit -v 34000; life go play g.sgf && life go --to text kept.sgf";
    let said = typing(&typed, line).file("g.sgf", record).output();
    assert_holds_in_order(&said, &["memory", "saved kept.sgf", &rows(".../.X./O..")]);
}

#[test]
fn an_engine_that_cannot_play_is_refused_at_the_start() {
    for (flags, words) in [
        ("--black ./absent", "not found"),
        ("--black 'echo Welcome'", "'Welcome', which is not GTP"),
        ("--black 'sleep 600' --timeout 0.1", "timeout of 0.1 s"),
        ("--black 'sh fussy'", "refused 'boardsize 19', saying 'unacceptable size'"),
        ("--black 'sh engine' --wrap", "torus"),
        ("--black 'sh engine' --size 5x7", "square"),
    ] {
        let fussy = ENGINE.replace("*) answer='='", "*) answer='? unacceptable size'");
        typing("", &format!("life go play {flags}")).file("fussy", fussy).is_refused(&[words]);
    }
}

#[test]
fn an_engine_s_children_end_with_us_even_if_we_are_killed() {
    // `cat` sees the end of the pipe only when `sleep` has gone.
    let line = "mkfifo held; (cat held; echo gone) > state &
        life go play --black '(echo up; exec sleep 600) > held & wait' > /dev/null &
        until_in state up && kill -9 $! && until_in state gone";
    let outcome = typing("", line).run();
    assert_eq!((outcome.status, outcome.stdout.as_str()), (0, ""));
}

#[test]
#[ignore = "needs gnugo"]
fn gnu_go_plays_itself_to_the_score_that_it_counts() {
    let line = "PATH=$PATH:/usr/games; engine='gnugo --mode gtp --level 1 --seed 1 --never-resign'
        life go play --size 9 --rules japanese --board g.sgf \
            --black \"$engine\" --white \"$engine\" > /dev/null || exit
        grep -o 'RE.[BW]+[0-9.]*' g.sgf | cut -c4-
        sed 's/RE\\[[^]]*]//' g.sgf > bare.sgf
        printf 'loadsgf bare.sgf\\nfinal_score\\n' | $engine | grep -o '[BW]+.*'";
    let said = sh(line).output();
    let (ours, theirs) = said.trim().split_once('\n').unwrap();
    assert_eq!(ours, theirs);
}

#[test]
fn watch_waits_for_its_file_and_draws_each_change_once() {
    let line = "life go watch g.sgf > seen &
        put() { echo \"$1\" > new; mv new g.sgf; }
        until_in seen Waiting; put '(;SZ[3]PB[Ann])'; until_in seen Ann
        put '(;SZ[3]PB[Ann])'; sleep 0.3; put '(;SZ[3];B[a'; until_in seen line
        put '(;SZ[3]PB[Bob])'; until_in seen Bob; kill $!; cat seen";
    let seen = typing("", line).run().stdout;
    assert_holds_in_order(&seen, &["Waiting", "Ann", "line 1", "Bob"]);
    assert_eq!(seen.matches("Ann").count(), 1);
    assert!(!seen.contains('\x1b'));
}
