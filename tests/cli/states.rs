//! Rules of more states or a longer range, rule files, tubes and B0 on the plane.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Rng};

use crate::harness::{rows, sh};

/// Each cell takes the state of the one to its west.
const DRIFT: &str = "@RULE Drift\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n\
    var a={0,1,2}\nvar b={a}\nvar c={a}\nvar d={a}\nvar e={a}\na,b,c,d,e,e\n";
const DRIFTING: &str = "x = 4, y = 2, rule = Drift:T4,2\nAB!\n";
const SHIP: &str = "x = 2, y = 2, rule = /2/3\n2A$2B!\n";

#[test]
fn runs_add_up_through_every_format_that_holds_states() {
    for rule in ["StarWars", "23/23/40", "R2,C4,M1,S9..14,B8..11,NM", "LifeHistory --keep-states"] {
        let life = format!("life -w -r {rule}");
        let soup = "--random 67x9 --seed 3";
        let whole = sh(format!("{life} {soup} -g 30 --to rle")).output();
        assert!(whole.contains('B'), "{whole}");
        for format in ["text", "csv", "json", "rle", "mc"] {
            let parts =
                sh(format!("{life} {soup} -g 28 --to {format} | {life} -g 2 --to rle")).output();
            assert_eq!(
                parts.lines().skip(1).collect::<String>(),
                whole.lines().skip(1).collect::<String>(),
                "{rule} {format}"
            );
        }
    }
}

#[test]
fn text_has_digits_and_past_ten_states_numbers() {
    sh("life -r /2/3 -g 1").stdin(rows("..../.OO./....")).prints(rows(".11./.22./.11."));
    sh("life -r /2/12 -g 1").stdin(rows("0 9 10/11 0 0")).prints(rows("0 10 11/0 0 0"));
    sh("life -r /2/12 -g 1").stdin(rows("10/2")).prints(rows("11/3"));
    sh("life --to text").stdin("x = 3, y = 1, rule = /2/11\nJ.A!").prints("10 0 1\n");
    sh("life -r /2/4 -g 1").stdin(rows("0,2/3,0")).prints(rows("0,3/0,0"));
    sh("life -r /2/4 -g 1").stdin("[[0, 2],\n [3, 0]]\n").prints("[[0,3],[0,0]]\n");
    sh("life -r /2/3 --to text").stdin(rows("O O/ O ")).prints(rows("1.1/.1."));
    sh("life -r /2/3 -g 1 --every 1 | life -r /2/3 --stats | cut -d, -f2,3")
        .stdin("12\n")
        .prints(rows("generation,population/0,2/1,1"));
    sh("life -r /2/3").stdin("..\n.3\n").is_refused(&["line 2, column 2: found '3'"]);
}

#[test]
fn states_are_read_as_spreadsheets_and_numpy_save_them() {
    for saved in [",1,2\n2,,\n", "0,1,2,\n2,0,0,\n", "0.0e+00 1.0e+00 2.0e+00\n2.0 0.0 0.0\n"] {
        sh("life -r /2/3 --to text").stdin(saved).prints(rows(".12/2.."));
    }
    sh("life -r /2/3").stdin("0,1\n1.5,0\n").is_refused(&["line 2, column 1", "1.5"]);
}

#[test]
fn blanks_between_digits_are_gaps_even_if_no_cell_is_dead() {
    for rule in ["/2/3", "/2/30"] {
        sh(format!("life -r {rule} --to csv")).stdin("1 1 1\n").prints("1,1,1\n");
    }
    sh("life -r /2/3 --to csv").stdin("OO O\n").prints("1,1,0,1\n");
}

#[test]
fn a_rule_file_is_found_by_its_path_or_its_name() {
    let drifted = rows(".12./....");
    sh("life -w -g 1 -r ./Drift.rule")
        .file("Drift.rule", DRIFT.replace('\n', "\r\n"))
        .stdin(rows("12../...."))
        .prints(&drifted);
    for line in ["life d/p", "LIFE_RULES=nowhere:d life <d/p"] {
        sh(format!("mkdir d; mv p Drift.rule d; {line} -g 1 --to text"))
            .file("p", DRIFTING)
            .file("Drift.rule", DRIFT)
            .prints(&drifted);
    }
    sh("life | life -g 1 --to text").stdin(format!("{DRIFTING}\n{DRIFT}")).prints(&drifted);
    let garbled = format!("{DRIFTING}{DRIFT}@COLORS\x07\n1 2 3\n");
    sh("life | life -g 1 --to text").stdin(garbled).prints(&drifted);
    sh("life -g 1")
        .stdin(DRIFTING)
        .is_refused(&["no Drift.rule after the pattern, beside its file, in LIFE_RULES"]);
    sh("life -r ./Drift.rule")
        .file("Drift.rule", DRIFT.replace("e,e", "e,z"))
        .is_refused(&["Drift.rule: line 11, column 11"]);
    sh("life p")
        .file("p", DRIFTING.replace("AB", "AC"))
        .file("Drift.rule", DRIFT)
        .is_refused(&["line 2, column 2: found state 3"]);
}

#[test]
fn a_name_in_a_pattern_is_never_a_path() {
    for name in ["../Drift", "./../Drift.rule", "d/../../Drift", "..\\Drift"] {
        let life = sh("mkdir -p d/d; mv p d; life d/p").file("Drift.rule", DRIFT);
        life.file("p", DRIFTING.replace("Drift", name)).is_refused(&["line 1, column 22: rule"]);
    }
}

#[test]
fn what_cannot_hold_states_refuses_by_name() {
    for (format, name) in [
        ("cells", ".cells"),
        ("life105", "Life 1.05"),
        ("life106", "Life 1.06"),
        ("pbm", "PBM"),
        ("apgcode", "apgcode"),
    ] {
        sh(format!("life --to {format}")).stdin(SHIP).is_refused(&[name]);
    }
    sh("life census -r WireWorld").stdin(SHIP).is_refused(&["a census needs a two-state"]);
    sh("life -r Life").stdin(SHIP).is_refused(&["line 2, column 5: found state 2"]);
    sh("life -p block --paste 9,9,s")
        .file("s", SHIP)
        .is_refused(&["state 2, and B3/S23 has only 2"]);
    sh("life -r Bosco:K9*,9 --random 9 --seed 1 -g 1")
        .is_refused(&["cannot run on a 9x9 Klein bottle"]);
}

#[test]
fn placing_keeps_the_states() {
    sh("life --rotate 90 --pad 1 --shift 1,0 --to text")
        .stdin(SHIP)
        .prints(rows("..../..21/..21/...."));
    let paste =
        |mode| sh(format!("life s --paste 1,1,s --paste-mode {mode} --to text")).file("s", SHIP);
    paste("or").prints(rows("11./211/.22"));
    paste("xor").prints(rows("11./2.1/.22"));
}

#[test]
fn expect_compares_states_even_if_only_the_input_names_the_rule() {
    let check = |golden: &str| sh("life -g 5 --expect g").stdin(SHIP).file("g", rows(golden)).run();
    assert_eq!(check("11/22").status, 0);
    let wrong = check("11/12");
    assert!(
        wrong.status == 1 && wrong.stdout.contains("Cell 0,-4 is 2 in the result and 1 in g"),
        "{wrong:?}"
    );
}

#[test]
fn info_proves_what_dies_or_comes_back() {
    for (pattern, row) in [
        (SHIP, "spaceship,0,1,0,-1"),
        ("x = 1, y = 1, rule = /2/9\nA!", "dies,8,,,"),
        ("x = 3, y = 1, rule = WireWorld\nA2C!", "settles,4,1,,"),
        ("x = 3, y = 3, rule = Life:T0,8\nbo$2bo$3o!", "spaceship,0,4,1,1"),
        ("x = 2, y = 2, rule = /2/3:T9,9\n2A$2B!", "oscillator,0,9,0,0"),
    ] {
        sh("life info --to csv | tail -n 1 | cut -d, -f5-9")
            .stdin(pattern)
            .prints(format!("{row}\n"));
    }
}

#[test]
fn a_glider_goes_round_a_tube_and_a_flashing_background_is_left_out() {
    let glider = "x = 3, y = 3, rule = B3/S23:T0,8\nbo$2bo$3o!\n";
    sh("life -g 3200").stdin(glider).prints(format!("#CXRLE Pos=799,-1 Gen=3200\n{glider}"));
    sh("life -r Life:T0,2").stdin(glider).is_refused(&["over the edge of the tube 2 cells round"]);
    sh("life -g 1 --to text")
        .stdin("x = 1, y = 1, rule = B03/S23\no!")
        .prints(rows("!generation 1/OOO/OOO/OOO/"));
    sh("life -p glider -r AntiLife -g 4 --to text").prints(sh("life -p glider --to text").output());
}

#[test]
fn mcell_is_centred_on_its_board() {
    let file = "#MCell 4.20\r\n#GAME Generations\r\n#RULE /2/3\r\n#BOARD 5x3\r\n#WRAP 1\r\n#D A ship\r\n#L 2A$\r\n#L 2B\r\n";
    sh("life").stdin(file).prints("#C A ship\nx = 5, y = 3, rule = /2/3:T5,3\n$2.2A$2.2B!\n");
    sh("life")
        .stdin(file.replace("Generations", "Margolus"))
        .is_refused(&["line 2, column 7: life does not read the rules"]);
}

#[test]
fn pictures_have_the_rule_s_colours() {
    let svg = sh("life --scale 1 --to svg").stdin("x = 4, y = 1, rule = WireWorld\nA.BC!").output();
    let fills = Vec::from_iter(svg.split("fill=\"#").skip(1).map(|rest| &rest[..6]));
    assert_eq!(fills, ["303030", "0080ff", "ffffff", "ff8000"]);
}

#[test]
#[ignore = "needs bgolly"]
fn every_family_ends_on_golly_s_cells() {
    let mut rng = Rng::seed_from_u64(1);
    for (algorithm, rule, letters) in [
        ("Generations", "2-a3/2ce3/30", ".A"),
        ("Generations", "12/2/5V", ".AB"),
        ("Generations", "MAPAbc/defghijklmnopq+r/g/3", "..AB"),
        ("Generations", "23/3/256:K44*,40", ".A"),
        ("'Larger than Life'", "R5,C0,M1,S34..58,B34..45,NM", ".A"),
        ("'Larger than Life'", "R3,C5,M0,S8..14,B9..12,NN:T64,64", ".A"),
        ("'Larger than Life'", "R4,C0,M1,S18..40,B18..28,NC:P50,50", ".A"),
        ("RuleLoader", "WireWorld", "..ABCCCC"),
        ("RuleLoader", "Langtons-Loops", "..ABG"),
        ("RuleLoader", "Langtons-Ant", "....AABC"),
        ("RuleLoader", "LifeHistory", "...............AAAAAAAAAABBCCDDEEF"),
        ("QuickLife", "W110", "bbbo"),
        ("QuickLife", "B3/S23:T0,40", "bo"),
        ("QuickLife", "B3/S23:P41,0", "bo"),
        ("QuickLife", "B03/S23", "bo"),
        ("QuickLife", "B0123478/S01234678", "bo"),
    ] {
        let mut row = || {
            String::from_iter(
                (0..40).map(|_| letters.as_bytes()[rng.random_range(0..letters.len())] as char),
            )
        };
        let soup =
            format!("x = 40, y = 40, rule = {rule}\n{}!\n", [(); 40].map(|()| row()).join("$\n"));
        let golly = format!(
            "bgolly -a {algorithm} -s /usr/share/golly/Rules/ -m 31 -o out.rle in >&2; life out.rle"
        );
        let [theirs, ours] = [&golly, "life in -g 31"].map(|line| {
            sh(format!("{line} --keep-states --trim --to text | grep -v -e ! -e ^$"))
                .file("in", &soup)
                .run()
        });
        assert!(ours.status == 0 && ours.stdout.contains(['1', 'O']), "{rule}: {ours:?}");
        assert_eq!(ours.stdout, theirs.stdout, "{rule}");
    }
}
