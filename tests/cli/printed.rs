//! Grids as other programs print them, and as people paste them.

use crate::harness::{Shell, rows, sh};

const BOAT: &str = "OO..\nO.O.\n.O..\n";

fn plainly(saved: impl AsRef<[u8]>) -> Shell {
    sh("life --to text").stdin(saved)
}

fn generations_and_populations(printed: &str) -> Shell {
    sh("life --stats | tail -n +2 | cut -d, -f2,3").stdin(printed)
}

#[test]
fn wrappers_are_peeled_off_and_not_written_back() {
    for wrapped in [
        "```/OO../O.O./.O../```",
        "> > OO../> > O.O./> > .O..",
        "------/|OO..|/|O.O.|/|.O..|/------",
        "+-+-+-+-+/|O|O| | |/+-+-+-+-+/|O| |O| |/+-+-+-+-+/| |O| | |/+-+-+-+-+",
        "| | | | |/|:-:|--|--|--|/|O|O|.|.|/|O|.|O|.|/|.|O|.|.|",
        "######/#OO..#/#O.O.#/#.O..#/######",
        "######/#OO  #/#O O #/# O  #/######",
        "\x1b[?25l\x1b[H\x1b[31mOO\x1b[m../O.O.\x1b[K/.O../\x1b[0m",
    ] {
        sh("life").stdin(rows(wrapped)).prints(BOAT);
    }
    plainly(rows("+----+/|**  |/|**  |/|    |/+----+")).prints(rows("OO../OO../...."));
    plainly(rows("+---+/|---|/|-O-|/|---|/+---+")).prints(rows(".../.O./..."));
}

#[test]
fn a_margin_of_cells_or_a_chosen_symbol_is_no_border() {
    for grid in ["####/#..#/####", "----/-OO-/----"] {
        sh("life").stdin(rows(grid)).prints(rows(grid));
    }
    sh("life --alive '|'").stdin("|.|\n|||\n").prints("|.|\n|||\n");
    sh("life --alive '>'").stdin(">.>\n").prints(">.>\n");
}

#[test]
fn rle_keeps_its_rule_inside_any_wrapper() {
    let rle = "x = 3, y = 1, rule = B36/S23\n3o!\n";
    for wrapped in [
        format!("[code]{}[/code]", rle.trim()),
        format!("```rle\n{rle}```\n"),
        format!("> {}", rle.replace("\n3", "\n> 3")),
    ] {
        sh("life").stdin(wrapped).prints(rle);
    }
    sh("life").stdin(format!("Look: {rle}")).prints_and_says(rle, &["line 1", "before the header"]);
}

#[test]
fn words_numbers_and_brackets_are_written_back_as_they_came() {
    for grid in [
        "true,true/true,false",
        "ON OFF/ON ON",
        "1.000e+00 0.000e+00",
        "255;0;0",
        "◼\u{fe0f}◻\u{fe0f}",
        "[[1,0],[1,1]]",
    ] {
        sh("life").stdin(rows(grid)).prints(rows(grid));
    }
    sh("life -g 1 --bounded").stdin("True True True\n").prints("False True False\n");
    sh("life").stdin("x = [(True, False, True)]").prints("[[1,0,1]]\n");
    sh("life").stdin("0,1,\n1,1,\n").prints("0,1\n1,1\n");
    sh("life -g 1").stdin("1,1,1,\n1,1,1,\n1,1,1,\n").prints("1,0,1\n0,0,0\n1,0,1\n");
    sh("life").stdin("0,1,\n1,,\n").prints("0,1,0\n1,0,0\n");
}

#[test]
fn longer_symbols_are_read_and_written() {
    let wide = "████    \n██  ██  \n  ██    \n";
    sh("life --alive ██ --dead '  '").stdin(BOAT).prints(wide);
    for flags in ["--alive ██ --dead '  '", "--alive ██"] {
        sh(format!("life {flags} --to csv")).stdin(wide).prints("1,1,0,0\n1,0,1,0\n0,1,0,0\n");
    }
    sh("life --alive '[X]' --dead '[ ]' --to json")
        .stdin("[X][ ]\n[ ][X]\n")
        .prints("[[1,0],[0,1]]\n");
    sh("life --alive '##' --dead ..").stdin("##..\n#...\n").is_refused(&["line 2, column 1"]);
    sh("life --alive ██ --dead '  '").stdin("██ ██\n").is_refused(&["line 1, column 4"]);
    sh("life --alive a --dead aa").stdin(BOAT).is_refused(&["start alike"]);
}

#[test]
fn numbers_above_the_rows_are_a_size_only_if_they_are_no_rows() {
    plainly(format!("3\n4\n{BOAT}")).prints(BOAT);
    plainly("3\n111\n101\n111\n").prints(rows("OOO/O.O/OOO"));
    plainly(format!("4\n3\n100\n{BOAT}")).prints_and_says(BOAT, &["line 3", "100"]);
    plainly(format!("4\n2\n{BOAT}")).is_refused(&["line 1", "4 by 2", "4x3"]);
    plainly("11\n10\n").prints("OO\nO.\n");
    plainly("10\n0100000000\n").prints_and_says("O.........\n.O........\n", &["2 of 10"]);
}

#[test]
fn headings_new_screens_and_new_borders_each_start_a_grid() {
    for heading in ["After N generations:", "=== Tick N (3 alive) ===", "## Level N", "// step N"] {
        let frame = |n: &str, rows: &str| format!("{}\n{rows}\n", heading.replace('N', n));
        let printed = frame("7", "**\n* \n") + &frame("1,000", "**\n**\n");
        generations_and_populations(&printed).prints("7,3\n1000,4\n");
    }
    generations_and_populations("Step 0\n * \n * \nStep 1\n   \n   \n").prints("0,2\n1,0\n");
    for printed in [
        "\x1bcO.\n\x1bcOO\n",
        "+--+\n|O.|\n+--+\n+--+\n|OO|\n+--+\n",
        "[[[1,0,0]],[[1,1,0]]]",
        "[[1,0,0]]\n[[1,1,0]]\n",
    ] {
        generations_and_populations(printed).prints("0,1\n0,2\n");
    }
}

#[test]
fn one_heading_or_a_comment_that_is_none_leaves_one_grid() {
    plainly(format!("Generation 4\n{BOAT}")).prints_and_says(BOAT, &["line 1", "title"]);
    for saved in
        ["# gen 4/OO../O.O./.O..", "OO../# row 2/O.O./.O../# gen 5", "OO../! gen 2/O.O./.O.."]
    {
        plainly(rows(saved)).prints(BOAT);
    }
    plainly(format!("size = (3, 4)\n{BOAT}")).prints_and_says(BOAT, &["title"]);
    plainly("Live\n0 0\n0 1\n").prints_and_says("..\n.O\n", &["title"]);
    plainly(format!("4 3\n# gen 0\n{BOAT}")).prints(BOAT);
    plainly(format!("[Boat]\n{BOAT}")).prints_and_says(BOAT, &["title"]);
}

#[test]
fn coordinates_lie_on_the_plane_or_keep_their_place_in_a_grid() {
    let listed = "#Life 1.06\n-2 1\n3 2\n";
    for saved in ["-2 1\n3 2\n", "{(3, 2), (-2, 1)}", "[[-2,1],[3,2]]", "\"-2\",\"1\"\n,\n3,2\n"] {
        sh("life").stdin(saved).prints_and_says(listed, &["--from coordinates"]);
        sh("life --from coordinates").stdin(saved).prints(listed);
    }
    sh("life --from coordinates --size 3x2").stdin("0 0\n1 1\n").prints("O..\n.O.\n");
    sh("life -q --size 3x2").stdin("2\n0 0\n2 1\n").prints("O..\n..O\n");
    sh("life").stdin("3\n0 0\n2 1\n").is_refused(&["line 1", "--size"]);
    sh("life -q --size 2").stdin("0 0\n2 1\n").is_refused(&["does not fit"]);
    plainly("3 2\n0 1\n1 0\n1 1\n").prints(".O\nO.\nOO\n");
}

#[test]
fn zeros_among_uneven_blanks_are_alive() {
    for (saved, cells) in [("00  /0 0 / 0  ", "OO../O.O./.O.."), ("   /000/   ", ".../OOO/...")] {
        plainly(rows(saved)).prints_and_says(rows(cells), &["--alive 0"]);
    }
    for saved in ["0 0 0 /0 0 0 ", "  000/  000"] {
        plainly(rows(saved)).prints(rows(".../..."));
    }
}

#[test]
fn a_question_gives_the_option_for_each_reading() {
    for (saved, readings) in [
        (
            "0 0/0 1/1 0/1 1",
            [("--from coordinates", "1,1/1,1"), ("--from text", "0,0/0,1/1,0/1,1")],
        ),
        ("██  /  ██", [("--alive '██' --dead '  '", "1,0/0,1"), ("--dead ' '", "1,1,0,0/0,0,1,1")]),
        ("* */  *", [("--alive '* ' --dead '  '", "1,1/0,1"), ("--dead ' '", "1,0,1/0,0,1")]),
        ("/ */* ", [("--blank-lines rows", "0,0/0,1/1,0"), ("--blank-lines skip", "0,1/1,0")]),
        ("XO/OO", [("--alive 'X'", "1,0/0,0"), ("--alive 'O'", "0,1/1,1")]),
        ("2,2/1,1", [("--size 2x2", "0,0/0,1"), ("--from coordinates", "1,0/0,1")]),
    ] {
        plainly(rows(saved)).is_refused(&readings.map(|(option, _)| option));
        for (option, cells) in readings {
            sh(format!("life -q --to csv {option}")).stdin(rows(saved)).prints(rows(cells));
        }
    }
}

#[test]
fn a_list_with_a_size_and_a_count_is_written_back_as_it_came() {
    let blinker = "4 6\n3\n1 2\n1 3\n1 4\n";
    sh("life -g 1").stdin(blinker).prints("4 6\n3\n0 3\n1 3\n2 3\n");
    sh("life -g 2 --every 1 | life --stats | cut -d, -f2,6")
        .stdin(blinker)
        .prints(rows("generation,width/0,1/1,3/2,1"));
    sh("life -g 1 | life -g 1").stdin("4 6 1 1 2").prints("4 6\n0\n");
    sh("life -g 1").stdin("[]").prints("[]\n");
}

#[test]
fn a_symbol_that_is_dead_only_beside_the_live_one_is_not_written_alone() {
    sh("life --alive X -g 1 --bounded").stdin(rows("OOO/XXX/OOO")).prints(rows("OXO/OXO/OXO"));
    sh("life --alive X -g 1 --bounded").stdin(rows("OO/XO")).prints(rows("../.."));
}

#[test]
fn blank_lines_mean_what_the_flag_says() {
    let saved = "\nO.\n\nOO\n\n";
    for (how, grids) in [
        ("rows", "[[0,0],[1,0],[0,0],[1,1],[0,0]]"),
        ("skip", "[[1,0],[1,1]]"),
        ("split", "[[1,0]]/[[1,1]]"),
    ] {
        sh(format!("life --blank-lines {how} --to json")).stdin(saved).prints(rows(grids));
    }
}

#[test]
fn what_is_still_refused_has_its_place_and_a_remedy() {
    for (saved, words) in [
        ("[[0,1,1],\n [1,0]]", ["line 2, column 6", "equally long"]),
        ("[[0 1 ... 0]]", ["line 1, column 7", "NumPy"]),
        ("[[0,1,7],[1,0,0]]", ["line 1, column 7", "--alive"]),
        ("[[0,,1]]", ["line 1, column 5", "comma"]),
        ("[[0,1,0}]", ["line 1, column 8", "closes no bracket"]),
        ("[[0,1,0],\n", ["line 2, column 1", "cut short"]),
        ("[0][1]\n[1][1]\n", ["line 1, column 4", "--alive"]),
        ("[\"oOo\"]", ["line 1, column 1", "--alive 'o'"]),
        ("oOo\nooO\n", ["line 1, column 1", "--alive 'O'"]),
        ("true false\ntrue flase\n", ["line 2, column 6", "flase"]),
        ("NaN,1\n3,2\n", ["line 1, column 1", "two whole numbers"]),
        ("2 1\n3 2\n4\n", ["line 3, column 2", "only one number"]),
        ("[[null,1,0]]", ["line 1, column 3", "null"]),
        ("1.0 0.5\n", ["line 1, column 5", "no cell"]),
        ("> ```\n> O.\n> O?\n", ["line 3, column 4", "'?'"]),
        ("O.\nPopulation: 1\n.O\n", ["line 2, column 1", "no cell"]),
    ] {
        plainly(saved).is_refused(&words);
    }
    sh("life --from coordinates").stdin("1 2\n3 4 5\n").is_refused(&["line 2, column 5", "third"]);
}

#[test]
fn cells_that_differ_only_in_colour_are_refused() {
    plainly("\x1b[32m█\x1b[30m█\x1b[0m\n").is_refused(&["colours", "--alive '█'"]);
}

#[test]
fn where_one_result_fits_the_first_pattern_of_an_rle_file_is_taken() {
    let two = "x = 2, y = 1\n2o!\nx = 3, y = 1\n3o!\n";
    sh("life --to life106")
        .stdin(two)
        .prints_and_says("#Life 1.06\n0 0\n1 0\n", &["only the first"]);
    sh("life -o a.json && cat a.json").stdin(two).prints("[[1,1]]\n[[1,1,1]]\n");
}

#[test]
fn habits_from_other_programs_work_or_are_corrected() {
    sh("life --torus --steps 1 | life --generations 0")
        .stdin("OOO\n...\n...\n")
        .prints("OOO\nOOO\nOOO\n");
    #[cfg(feature = "extras")]
    sh("life -r hihglife").stdin(BOAT).is_refused(&["did you mean HighLife?"]);
}
