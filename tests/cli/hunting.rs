//! What a pattern hunter asks: what grows, in which rules, where things are, and how to find them again.

use crate::harness::{rows, sh};

fn info(pattern: &str, columns: &str) -> String {
    let line = format!("life info -p \"{pattern}\" --to csv --columns {columns} | tail -n 1");
    sh(line).output().trim_end().into()
}

#[test]
fn what_grows_has_a_class_a_speed_and_an_output() {
    for (pattern, expected) in [
        ("Gosper glider gun", "gun,0,0,,xq4_153*1"),
        ("B-52 bomber", "gun,0,0,,xq4_153*2"),
        ("space rake", "rake,10,0,c/2 orthogonal,xq4_153*1"),
        ("blinker puffer", "puffer,-4,0,c/2 orthogonal,xp2_7*1"),
        ("infinite growth", "puffer,-24,-24,c/12 diagonal,xs4_33*8"),
        ("tubstretcher", "wickstretcher,-1,-1,c/4 diagonal,"),
    ] {
        assert_eq!(info(pattern, "class,dx,dy,speed,emits"), expected, "{pattern}");
    }
    assert_eq!(info("time bomb", "class"), "puffer rake");
    sh("life info -p 'glider gun' --paste -90,-60,'blinker puffer' -t csv --columns class,period,dx,emits")
        .prints("class,period,dx,emits\ngun puffer,120,,xp2_7*15 xq4_153*4\n");
}

#[test]
fn growth_is_estimated_and_more_generations_are_advised_only_if_they_may_help() {
    let line = "life info --to csv --columns kind,growth";
    sh(format!("{line} -p spacefiller")).run().is(
        1,
        "kind,growth\nunknown,~t^2.0\n",
        &["too large"],
    );
    sh(format!("{line} -p spacefiller -g 900")).run().is(
        1,
        "kind,growth\nunknown,~t^1.9\n",
        &["too fast"],
    );
    sh(format!("{line} -p acorn -g 99")).run().is(1, "kind,growth\nunknown,\n", &["larger --gens"]);
    sh(format!("{line} -p 'glider gun'")).prints("kind,growth\ngrows,\n");
}

/// Each birth or survival, such as `B3a`, that a rule in Hensel's notation has.
fn transitions(rule: &str) -> Vec<String> {
    let letters = ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz"];
    let mut all = Vec::new();
    for half in rule.split('/') {
        for (at, digit) in half.match_indices(char::is_numeric) {
            let count: usize = digit.parse().unwrap();
            let term = half[at + 1..].split(char::is_numeric).next().unwrap();
            let has = |it: &char| term.is_empty() || term.contains(*it) != term.starts_with('-');
            let own = letters[count.min(8 - count)];
            all.extend(own.is_empty().then(|| format!("{}{count}", &half[..1])));
            all.extend(own.chars().filter(has).map(|it| format!("{}{count}{it}", &half[..1])));
        }
    }
    all
}

#[test]
fn a_rule_keeps_the_history_exactly_if_it_is_in_the_range() {
    assert_eq!(info("glider", "min_rule,max_rule"), "B3aijn/S2ae3jnr,B2ikn34-r5-n678/S0234-k5678");
    assert_eq!(info("R-pentomino", "min_rule"), "");
    for (pattern, generations) in [("LWSS", 4), ("pentadecathlon", 15), ("obo", 1), ("4o", 3)] {
        let range = info(pattern, "min_rule,max_rule");
        let [min, max] = [0, 1].map(|at| transitions(range.split(',').nth(at).unwrap()));
        let spelled = |all: &[String]| {
            let half = |it| String::from_iter(all.iter().filter_map(|one| one.strip_prefix(it)));
            format!("B{}/S{}\n", half("B"), half("S"))
        };
        let mut inside = spelled(&min) + &spelled(&max);
        let mut outside = String::new();
        for changed in transitions("B12345678/S012345678") {
            let mut rule = min.clone();
            rule.retain(|it| *it != changed);
            rule.extend((!min.contains(&changed)).then(|| changed.clone()));
            let is_free = max.contains(&changed) && !min.contains(&changed);
            *if is_free { &mut inside } else { &mut outside } += &spelled(&rule);
        }
        let run = format!(
            "life -p '{pattern}' -g {generations} --every 1 --window -9,-9,30x30 --to json"
        );
        let own = sh(&run).output();
        let count = |rules: &str| {
            let all = sh(format!("{run} --rules r")).file("r", rules).output();
            let all = Vec::from_iter(all.lines());
            all.chunks(own.lines().count()).filter(|it| own.lines().eq(it.iter().copied())).count()
        };
        assert_eq!([count(&inside), count(&outside)], [inside.lines().count(), 0], "{pattern}");
    }
}

#[test]
fn every_input_is_run_under_each_rule_in_turn() {
    sh("life info -p glider -p block -r Life -r B3/S --to csv --columns rule,source,kind").prints(
        "rule,source,kind\nB3/S23,glider,spaceship\nB3/S23,block,still life\nB3/S,glider,dies\nB3/S,block,dies\n",
    );
    // Standard input is read only once, and each rule may have a space of its own.
    sh("life -r Life:T4 -r Life:P6 --stats --columns x,rule")
        .stdin("2o$2o!")
        .prints("x,rule\n1,B3/S23\n2,B3/S23\n");
    sh("life census -p block -p block -r Life -r HighLife --to csv")
        .prints("apgcode,name,count,rule\nxs4_33,block,2,B3/S23\nxs4_33,block,2,B36/S23\n");
    sh("life -p block -r Life -r Seeds -O '{rule}.rle' && ls").prints(rows("B2_S.rle/B3_S23.rle"));
}

#[test]
fn a_bad_line_or_an_explosion_costs_only_its_own_row() {
    let rules = "\u{feff}rule\r\nB3/S23 # Conway's\r\n\r\nB9/S\r\n\"B36/S23\"\r\n";
    sh("life -p glider --rules r --stats --columns rule").file("r", rules).run().is(
        2,
        "rule\nB3/S23\nB36/S23\n",
        &["r: line 4", "9 live neighbours"],
    );
    sh("life -p glider -r B1/S1 -r Life --until-stable --stats --columns rule").run().is(
        2,
        "rule\nB3/S23\n",
        &["rule B1/S1", "too large"],
    );
    sh("life missing -r Life -r Seeds -r Maze").is_refused(&["missing: no such file"]);
    sh("life --rules -").is_refused(&["both be standard input"]);
}

#[test]
fn each_different_orientation_can_be_made_again_from_its_columns() {
    for (pattern, count) in [("glider", 8), ("boat", 4), ("blinker", 2), ("block", 1)] {
        sh(format!("life -p {pattern} --rotate all --stats | tail -n +2 | grep -c ."))
            .prints(format!("{count}\n"));
    }
    let again = "life -p acorn --size 9 --rotate all -O '{flip}_{rotate}.txt' &&
        for f in *.txt; do a=${f#*_}; flip=${f%_*}
            life -p acorn --size 9 ${flip:+--flip $flip} --rotate ${a%.txt} | cmp - $f && echo same
        done";
    sh(again).prints("same\n".repeat(8));
    sh("life -p boat --rotate all --flip x").is_refused(&["--rotate all"]);
    sh("life -p boat -O '{rotate}'").is_refused(&["{rotate}", "--rotate all"]);
}

#[test]
fn a_pasted_stream_is_a_range_and_a_sample_has_every_swept_value() {
    let phases = "life -p blinker -g 1 --every 1 > phases; ";
    sh(format!(
        "{phases} life -p block --paste -9..-8,0,phases -O '{{paste_n}}{{paste_x:03}}' && ls [12]*"
    ))
    .prints(rows("1-08/1-09/2-08/2-09"));
    sh(format!("{phases} life census -p boat --rotate all --paste 9,9,phases --to csv --columns name,sample"))
        .prints("name,sample\nblinker,boat rotate=0 paste_n=1\nboat,boat rotate=0 paste_n=1\n");
    sh("life census --random 2 --seed 1 --density 1..1:1 --to csv --columns sample")
        .prints("sample\n1 density=1\n");
}

#[test]
fn an_input_that_dies_has_a_row_which_a_merge_passes_over() {
    sh("life census --each -p diehard -p boat -o a.csv && cat a.csv && life census --merge a.csv -t csv").prints(
        "source,apgcode,name,count\ndiehard,,,0\nboat,xs5_253,boat,1\napgcode,name,count\nxs5_253,boat,1\n",
    );
}

#[test]
fn a_list_has_each_object_where_the_settled_pattern_has_it() {
    sh("life census --list --to csv --columns name,x,y,width,height")
        .stdin("2ob2o4b3o$2ob2o!")
        .prints("name,x,y,width,height\nblock,0,0,2,2\nblock,3,0,2,2\nblinker,9,0,3,1\n");
    let cut_out = "life census --list $start --to csv --columns apgcode,x,y,width,height,generation |
        tail -n +2 | while IFS=, read code x y w h gens; do
            echo $code > code; life $start -g $gens --window $x,$y,${w}x$h --expect code && echo same
        done";
    sh(format!("start='-p R-pentomino'; {cut_out}")).prints("same\n".repeat(25));
    sh(format!("start='-p pi --engine tiles --shift 70,-3'; {cut_out}"))
        .prints("same\n".repeat(13));
}

#[test]
fn only_ships_that_have_escaped_are_dropped() {
    let population = |flags: &str| {
        sh(format!("life {flags} --drop-ships --stats --columns population | tail -n 1"))
    };
    population("-p R-pentomino -g 2000").prints("86\n");
    population("-p 'glider gun' -g 300").prints("36\n");
    // The first glider is going to hit the block.
    population("-p glider --paste 40,40,block").prints("9\n");
    population("-p glider --paste 40,40,block --paste 0,90,glider").prints("9\n");
    sh("life -p glider --size 9 --drop-ships").is_refused(&["needs the plane"]);
}

#[test]
fn a_followed_ship_stays_in_place() {
    sh("life -p LWSS -g 400 --every 200 --follow --stats --columns x,y")
        .prints(rows("x,y/0,0/0,0/0,0"));
    sh("life -p acorn -g 9 --follow").is_refused(&["no speed"]);
}

#[test]
fn an_apgcode_matches_in_any_phase_and_orientation_and_nothing_else_does() {
    sh("life -p LWSS -g 3 --rotate 90 --expect a").file("a", "xq4_6frc\n").prints("");
    assert_eq!(sh("life -p MWSS --expect a").file("a", "xq4_6frc\n").run().status, 1);
    // Four in a row become a beehive, but are none.
    assert_eq!(sh("life -p beehive --expect a").file("a", "xs4_f\n").run().status, 1);
}

#[test]
fn an_object_keeps_its_name_under_a_rule_in_which_it_does_the_same() {
    let name =
        |flags: &str| sh(format!("life info {flags} --to csv --columns name,apgcode | tail -n 1"));
    name("-p glider -r HighLife").prints("glider,xq4_153\n");
    // This rule has another object that is written as the toad is.
    name("-p xp2_7e -r B3-ajkn/S2-ai3-ajn4aeqrw5e6a").prints(",xp2_7e\n");
}

#[test]
fn the_user_s_folders_serve_patterns_and_give_names() {
    let with_folder = |line: &str| {
        sh(format!("mkdir -p p/in; mv *.rle p/in; export LIFE_PATTERNS=none:p; {line}"))
            .file("my-ship.rle", "#N Long Five\nx = 0, y = 0\n2o$obo$bobo$2bobo$3bobo$4b2o!\n")
            .file("block.rle", "3o!\n")
    };
    with_folder("life -p myship --stats --columns population; life -p 'long five' --to apgcode")
        .prints("population\n12\nxs12_g8ka53z11\n");
    with_folder("life -p block --to apgcode").prints("xs4_33\n");
    with_folder("life census -p myship --flip x -r HighLife --to csv --columns name")
        .prints("name\nLong Five\n");
    with_folder("life patterns my-ship --to csv | tail -n +2")
        .prints("Long Five,still life,1,6,6,B3/S23,p/in/my-ship.rle\n");
}

#[test]
fn a_census_of_soups_is_on_the_plane_unless_a_grid_is_named() {
    let census = |flags: &str| {
        sh(format!("life census --random 16 --seed 1..3 --to csv -q {flags}")).output()
    };
    assert_eq!(census(""), census("--infinite"));
    assert_eq!(census("--size 16"), census("--bounded"));
    assert_ne!(census(""), census("--bounded"));
}

#[test]
fn the_objects_of_a_generations_rule_have_codes_that_read_back() {
    sh("life census --to csv")
        .stdin("x = 0, y = 0, rule = /2/3\n2A8.BA$2B8.BA!")
        .prints("apgcode,name,count\nxq1_03_3,brain ship,2\n");
    let again = "life census -r 345/3/6 --random 16 --seed 1..4 --to csv --columns apgcode | tail -n +2 > codes
        life info -r 345/3/6 codes --to csv --columns apgcode | tail -n +2 | cmp - codes && grep -c '_.*_' codes";
    assert!(sh(again).output().trim().parse::<u32>().unwrap() > 2);
    sh("life -p xq1_03_3").is_refused(&["layers", "--rule"]);
    sh("life -p xq1_3_3 -r /2/3").is_refused(&["do not suit"]);
}

#[test]
fn many_objects_that_touch_are_still_told_apart() {
    let pulsars = "-p pulsar --paste 16,0,pulsar --paste 0,16,pulsar --paste 16,16,pulsar";
    sh(format!("life census {pulsars} --to csv --columns name,count"))
        .prints("name,count\npulsar,4\n");
}

#[cfg(feature = "extras")]
mod with_extras {
    use super::*;

    #[test]
    fn a_soup_is_the_hash_of_its_id() {
        // The SHA-256 of `abc` starts ba78 16bf.
        sh("life --soup abc --window 0,0,16x2 --to text")
            .prints(rows("O.OOO.O..OOOO.../...O.OO.O.OOOOOO"));
        sh("life --soup 'k_{08..10}x' --stats --columns source")
            .prints(rows("source/k_08x/k_09x/k_10x"));
        sh("life --soup 'k_{9..1}'").is_refused(&["upwards"]);
        sh("life --soup k_1 --symmetry D8").is_refused(&["D8_4"]);
    }

    /// The counts are those that apgsearch gives.
    #[test]
    fn each_symmetry_leaves_what_it_does_in_apgsearch() {
        let counts = "C1=104 C2_1=190 C2_2=54 C2_4=52 C4_1=68 C4_4=80 D2_+1=16 D2_+2=70 D2_x=27 \
            D4_+1=84 D4_+2=16 D4_+4=29 D4_x1=34 D4_x4=42 D8_1=40 D8_4=57 8x32=100 1x256=22";
        for (symmetry, blocks) in counts.split(' ').map(|pair| pair.split_once('=').unwrap()) {
            let line = format!("life census --soup 'k_life{{2..9}}' --symmetry {symmetry} -t csv");
            sh(format!("{line} | grep ^xs4_33,")).prints(format!("xs4_33,block,{blocks}\n"));
        }
    }

    #[test]
    fn linear_growth_has_catagolue_s_code() {
        sh("life census -p 'infinite growth' -p 'time bomb' --to csv --columns apgcode | grep ^yl").prints(
            "yl144_1_16_afb5f3db909e60548f086e22ee3353ac\nyl384_1_59_7aeb1999980c43b4945fb7fcdb023326\n",
        );
    }

    #[test]
    fn an_interrupted_census_writes_what_it_has_and_replaces_no_file() {
        // The census is known to be under way once the pipe has taken more than it can hold.
        let script =
            "mkfifo in; (exec 3> in; yes 'xs4_33' | head -n 99999 >&3; kill -TERM $$; sleep 3) &
            exec life census -j 2 in -o a.csv";
        let outcome = sh("sh script; echo $?; cat a.csv; cut -d, -f1,2 partial-1-a.csv")
            .file("script", script)
            .file("a.csv", "old\n")
            .run();
        assert_eq!(outcome.stdout, "143\nold\napgcode,name\nxs4_33,block\n");
        assert!(
            outcome.stderr.contains("interrupted: this census is of the first"),
            "{}",
            outcome.stderr
        );
    }
}

#[test]
fn a_file_without_rules_is_refused_and_replaces_nothing() {
    for rules in ["", "# B3/S23\n", "rule\n\n"] {
        let line = "echo old > kept.txt; life -p glider --rules list -o kept.txt || cat kept.txt";
        sh(line).file("list", rules).prints_and_says("old\n", &["list", "no rules"]);
    }
}

#[test]
fn the_box_of_a_gun_holds_the_still_lifes_that_it_works_with() {
    sh("life census --list -p 'gosper glider gun' --to csv --columns x,y,width,height")
        .prints("x,y,width,height\n0,0,36,9\n");
}

#[test]
fn a_census_hints_at_a_ship_that_is_wrecked_on_edges_that_nobody_chose() {
    let census = sh("life census --to csv --columns name").stdin(rows(".O./..O/OOO"));
    census.prints_and_says("name\nblock\n", &["hint", "--infinite"]);
}

#[cfg(feature = "extras")]
#[test]
fn a_slip_in_pasting_a_soup_s_id_never_gives_another_soup() {
    let soup = sh("life --soup k_abc1").output();
    sh(r#"life --soup "$(printf ' k_abc1\r')""#).prints(soup);
    sh("life --soup https://example.org/hashsoup/C1/k_abc1/b3s23").is_refused(&["the id alone"]);
}

#[test]
fn a_name_that_comes_again_is_told_which_field_it_lacks() {
    sh("life -p glider --rotate all -O '{rotate}.rle'").is_refused(&["put {flip}"]);
}

#[test]
fn a_pipe_that_is_too_long_to_keep_gives_no_row_under_any_rule() {
    let sweep = "life -r B3/S23 -r B36/S23 -r B2/S --max-memory 8M --stats";
    sh(format!("life --random 99x30000 --seed 1 >grid; cat grid | {sweep}"))
        .is_refused(&["too long to keep"]);
}

#[test]
fn a_user_s_name_goes_only_to_the_orientations_that_the_rule_treats_alike() {
    let name = |flags| {
        sh(format!("LIFE_PATTERNS=. life info thing.rle {flags} --to csv --columns name,lifespan"))
            .file("thing.rle", "#N Thing\nx = 3, y = 3, rule = B2/S34H\n2o$b2o$bo!\n")
    };
    name("--rotate 180").prints("name,lifespan\nThing,3\n");
    name("--flip x").prints("name,lifespan\n,5\n");
}

#[test]
fn the_period_of_a_gun_takes_in_the_oscillators_that_its_stream_touches() {
    let period = |at| {
        let columns = "--to csv --columns period,emits";
        sh(format!("life info -p 'glider gun' --paste {at},blocker {columns} | tail -n 1")).output()
    };
    assert_eq!(period("0,35"), "30,xq4_153*1\n");
    assert_eq!(period("35,35"), "120,xq4_153*4\n");
}

#[test]
fn a_stream_that_is_thinned_on_its_way_out_has_the_longer_period() {
    sh("life -p \"Rich's p16\" -g 1 -o filter.rle
        life info -p 'Simkin glider gun' --paste -63,-93,filter.rle -t csv --columns class,period,emits")
    .prints("class,period,emits\ngun,240,xq4_153*1\n");
}
