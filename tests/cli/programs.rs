//! `life check` on many programs, right and wrong. Each is one of `fixtures/programs` with some edits.

use std::fs;

use crate::harness::{Outcome, Shell, sh};

#[derive(Clone, Copy, PartialEq)]
pub enum Language {
    Awk,
    C,
    JavaScript,
    Perl,
    Python,
}
use Language::*;

/// Each first text is replaced by the second.
pub type Edits = &'static [(&'static str, &'static str)];

impl Language {
    fn file(self) -> &'static str {
        ["life.awk", "life.c", "life.js", "life.pl", "life.py"][self as usize]
    }

    /// The line that checks the program, with these options.
    pub fn check(self, options: &str) -> String {
        let check = format!("life check {options}");
        match self {
            Awk => format!("{check} -- awk -v generations={{gens}} -f life.awk {{file}}"),
            C => format!("cc -o program life.c && {check} -- ./program {{file}} {{gens}}"),
            JavaScript => format!("{check} --wrap -- node life.js {{file}} {{gens}}"),
            Perl => format!("{check} -- perl life.pl {{gens}}"),
            Python => format!("{check} -- /usr/bin/python3 -S life.py {{file}} {{gens}}"),
        }
    }

    /// Runs a line beside the edited program.
    pub fn shell(self, edits: Edits, line: impl Into<String>) -> Shell {
        let path = format!("{}/fixtures/programs/{}", env!("CARGO_MANIFEST_DIR"), self.file());
        let mut source = fs::read_to_string(path).unwrap();
        for (old, new) in edits {
            assert_eq!(source.matches(old).count(), 1, "{old}");
            source = source.replace(old, new);
        }
        sh(line).file(self.file(), source)
    }
}

const AWK_CELL: &str = r#"(grid[x, y] ? "O" : ".")"#;
const AWK_AT: &str = "x >= 0 && y >= 0 && x < width && y < height ? grid[x, y] : 0";
const C_AT: &str = "if (x < 0 || y < 0 || x >= width || y >= height) return 0;";
const C_CELL: &str = r#"? "O" : ".""#;
const JS_AT: &str = "grid[(y + height) % height][(x + width) % width]";
const JS_SHOW: &str = r#"grid.map((row) => row.map((cell) => ".O"[cell]).join("")).join("\n")"#;
const PYTHON_AT: &str = "0 <= x < width and 0 <= y < height";
const PYTHON_ROW: &str = r#""".join(".O"[cell] for cell in row)"#;
const PYTHON_NEW: &str = "    new = [[0] * width for _ in range(height)]\n";
const PYTHON_END: &str = "new\nshow()";
const PYTHON_READ: &str =
    r#"[[int(cell == "O") for cell in row] for row in open(sys.argv[1]).read().split()]"#;

/// Each has the options that it needs. The file `sample` has a size line and blanks between digits.
const RIGHT: &[(Language, &str, Edits)] = &[
    (Awk, "", &[]),
    (Awk, "", &[(AWK_CELL, r#"(grid[x, y] ? "X " : "O ")"#)]),
    (
        Awk,
        "",
        &[
            (AWK_CELL, r#"(grid[x, y] ? "*" : " ")"#),
            ("print row", r#"sub(/ +$/, "", row); print row"#),
        ],
    ),
    (
        Awk,
        "",
        &[
            (AWK_CELL, "grid[x, y]"),
            ("    show()\n", r#"print width; print height; show(); print 1"#),
        ],
    ),
    (Awk, "", &[("print row", r#"print y + 1 ": " row; print """#)]),
    (Awk, "", &[("done++) step()", "done++) { show(); step() }")]),
    (
        Awk,
        "",
        &[
            ("END {", r#"END { printf "Name of the file: ""#),
            ("    show()\n", r#"show(); print "Alive: 0""#),
        ],
    ),
    (Awk, "--wrap", &[(AWK_AT, "grid[(x + width) % width, (y + height) % height]")]),
    (Awk, "--rule HighLife", &[("count == 3 ||", "count == 3 || count == 6 && !grid[x, y] ||")]),
    (C, "", &[]),
    (
        C,
        "",
        &[(C_CELL, r#"? "\033[07m  \033[m" : "  ""#), (r#"printf("\n")"#, r#"printf("\033[E")"#)],
    ),
    (C, "", &[(C_CELL, r#"? "|X" : "| ""#), (r#"printf("\n")"#, r#"printf("|\r\n")"#)]),
    (C, "", &[("left--) step();", r#"left--) { show(); printf("\033[2J\033[H"); step(); }"#)]),
    (C, "--alive 1 --dead 0", &[("== 'O'", "== '1'"), (C_CELL, r#"? "1," : "0,""#)]),
    (JavaScript, "", &[]),
    (JavaScript, "", &[(JS_SHOW, "JSON.stringify({ generation: 1, grid })")]),
    (JavaScript, "", &[(JS_SHOW, "grid")]),
    (JavaScript, "", &[(r#"".O"[cell]"#, r#"["⬛", "⬜"][cell]"#)]),
    (Perl, "", &[]),
    (Perl, "", &[("join('', map { $_ ? 'O' : '.' }", "join(\"\\t\", map { $_ ? 'A' : 'D' }")]),
    (
        Perl,
        "",
        &[
            (
                "print join",
                "my $line = '-' x $width . \"\\n\"; print $line; END { print $line } print join",
            ),
            ("'O' : '.'", "'#' : '-'"),
        ],
    ),
    (Python, "", &[]),
    (Python, "", &[(PYTHON_ROW, "[bool(cell) for cell in row]")]),
    (
        Python,
        "",
        &[
            (PYTHON_ROW, r##""#" + "".join(" o"[cell] for cell in row) + "#""##),
            (PYTHON_END, "new\nprint('#' * (width + 2)); show(); print('#' * (width + 2))"),
        ],
    ),
    (
        Python,
        "",
        &[
            (PYTHON_ROW, r#"f"{y:2} |", *row"#),
            (PYTHON_END, "new\nprint('    ', *(x % 10 for x in range(width))); show()"),
        ],
    ),
    (
        Python,
        "",
        &[(
            PYTHON_END,
            "new\nfor y in range(height):\n for x in range(width):\n  if grid[y][x]: print(x, y)",
        )],
    ),
    (
        Python,
        "--start-as json",
        &[
            (PYTHON_READ, "eval(open(sys.argv[1]).read())"),
            (PYTHON_END, "new\nprint('Result:', grid)"),
        ],
    ),
    (
        Python,
        "--like sample",
        &[(
            PYTHON_READ,
            "[list(map(int, row.split())) for row in open(sys.argv[1])]\nassert grid.pop(0) == [len(grid), len(grid[0])]",
        )],
    ),
];

/// Each has words that its diagnosis must hold, or `None` if it is to get no diagnosis.
const WRONG: &[(Language, Option<&str>, Edits)] = &[
    (
        Awk,
        Some("B3/S234, in which a live cell with 4 live neighbours survives"),
        &[("count == 2 &&", "(count == 2 || count == 4) &&")],
    ),
    (Awk, Some("B38/S23"), &[("count == 3 ||", "count == 3 || count == 8 && !grid[x, y] ||")]),
    (Awk, Some("B23/S23"), &[(" && grid[x, y]\n", "\n")]),
    (Awk, Some("counting itself"), &[("if (dx != 0 || dy != 0) ", "")]),
    (Awk, Some("only the diagonal"), &[("dx != 0 || dy != 0", "dx != 0 && dy != 0")]),
    (
        Awk,
        Some("the top-right, right and bottom-right neighbours never counted"),
        &[("dx <= 1", "dx < 1")],
    ),
    (Awk, Some("in place, so that"), &[("next_grid[x, y] =", "grid[x, y] =")]),
    (Awk, Some("must be > 0"), &[("x >= 0 && y >= 0", "x > 0 && y > 0")]),
    (
        Awk,
        Some("< size - 1"),
        &[("x < width && y < height ?", "x < width - 1 && y < height - 1 ?")],
    ),
    (Awk, Some("the cells of the left edge never counted"), &[("x >= 0", "x > 0")]),
    (
        Awk,
        Some("edges that wrap (--wrap)"),
        &[(AWK_AT, "grid[(x + width) % width, (y + height) % height]")],
    ),
    (Awk, Some("one generation more"), &[("done < generations", "done <= generations")]),
    (
        Awk,
        Some("no change at all"),
        &[("    for (place in next_grid) grid[place] = next_grid[place]\n", "")],
    ),
    (Awk, Some("one generation, whatever"), &[("done < generations", "done < 1")]),
    (
        Awk,
        Some(
            "B3/S3, in which a live cell with 2 live neighbours dies, and also with only the top and left",
        ),
        &[
            (" || count == 2 && grid[x, y]", ""),
            (
                AWK_AT,
                "x < width && y < height ? grid[(x + width) % width, (y + height) % height] : 0",
            ),
        ],
    ),
    (Awk, None, &[("count == 3 ||", "count == 3 && x != 40 ||")]),
    (
        C,
        Some("running into the next row"),
        &[(C_AT, "if (y * width + x < 0 || y * width + x >= width * height) return 0;")],
    ),
    (
        C,
        Some("the top-right neighbour never counted, and the top-left neighbour counted twice"),
        &[("at(x + 1, y - 1)", "at(x - 1, y - 1)")],
    ),
    (C, Some("clamped"), &[(C_AT, "x += (x < 0) - (x >= width); y += (y < 0) - (y >= height);")]),
    (C, Some("live cells beyond the border"), &[("height) return 0;", "height) return 1;")]),
    (
        C,
        Some("a border that is forced dead"),
        &[(
            "next[y * width + x] = count",
            "if (x && y && x < width - 1 && y < height - 1) next[y * width + x] = count",
        )],
    ),
    (C, Some("never cleared"), &[("next[y * width + x] = count", "next[y * width + x] |= count")]),
    (C, Some("one generation fewer"), &[("left > 0", "left > 1")]),
    (
        C,
        None,
        &[("static int at(int x, int y) {", "static int at(int x, int y) { if (x >= 32) x -= 32;")],
    ),
    (JavaScript, Some("dead edges"), &[(JS_AT, "grid[y]?.[x] ?? 0")]),
    (
        JavaScript,
        Some("dead cells beyond the left and top edge"),
        &[(JS_AT, "grid[y % height]?.[x % width] ?? 0")],
    ),
    (
        JavaScript,
        Some("one axis only, left to right"),
        &[(JS_AT, "grid[y]?.[(x + width) % width] ?? 0")],
    ),
    (
        JavaScript,
        Some("rows in reverse order"),
        &[("console.log(grid.map", "console.log(grid.reverse().map")],
    ),
    (Perl, Some("7 generations, whatever"), &[("$generations = shift", "$generations = 7")]),
    (
        Perl,
        Some("one generation fewer, and also with the symbols"),
        &[("'O' : '.'", "'.' : 'O'"), ("for (1 ..", "for (2 ..")],
    ),
    (Perl, Some("negative index"), &[("    return 0 if $x < 0 || $y < 0;\n", "")]),
    (
        Perl,
        Some("B3/S0123"),
        &[("$count == 3 ||", "$count == 3 || $count < 2 && $grid[$y][$x] ||")],
    ),
    (Perl, Some("exchanged"), &[("'O' : '.'", "'.' : 'O'")]),
    (Python, Some("negative index"), &[(PYTHON_AT, "x < width and y < height")]),
    (
        Python,
        Some("from the second generation on"),
        &[(PYTHON_NEW, ""), ("for generation", "new = [row[:] for row in grid]\nfor generation")],
    ),
    (Python, Some("one list"), &[(PYTHON_NEW, "    new = [[0] * width] * height\n")]),
    (Python, Some("x and y swapped"), &[("enumerate(grid)", "enumerate(zip(*grid))")]),
    (
        Python,
        Some("a frozen border"),
        &[
            (PYTHON_NEW, "    new = [row[:] for row in grid]\n"),
            ("y in range(height):", "y in range(1, height - 1):"),
            ("x in range(width):", "x in range(1, width - 1):"),
        ],
    ),
    (
        Python,
        Some("the diagonal neighbours never counted"),
        &[("if dx or dy", "if abs(dx + dy) == 1")],
    ),
    (
        Python,
        Some("in place, so that later ones see their neighbours' new states"),
        &[
            (PYTHON_NEW, "    new = grid[:]\n"),
            (PYTHON_ROW, r#"" ".join("OX"[cell] for cell in row)"#),
        ],
    ),
    (Python, None, &[(PYTHON_AT, "0 <= x < min(width, height) and 0 <= y < height")]),
];

fn check(language: Language, options: &str, edits: Edits) -> Outcome {
    language.shell(edits, language.check(options)).file("sample", "2 3\n0 1 0\n1 1 0\n").run()
}

fn right_programs_pass(is_tried: impl Fn(Language) -> bool) {
    for &(language, options, edits) in RIGHT.iter().filter(|it| is_tried(it.0)) {
        let outcome = check(language, options, edits);
        assert!(
            outcome.status == 0 && outcome.stdout.starts_with("PASS"),
            "{edits:?}\n{}{}",
            outcome.stdout,
            outcome.stderr
        );
    }
}

fn wrong_programs_are_caught_and_truly_named(is_tried: impl Fn(Language) -> bool) {
    for &(language, words, edits) in WRONG.iter().filter(|it| is_tried(it.0)) {
        let Outcome { status, stdout, stderr } = check(language, "", edits);
        let text = stdout.replace('\n', " ");
        let diagnosis = text.split_once("The mistake:").map(|(_, rest)| rest);
        let is_true = match (words, diagnosis) {
            (Some(words), Some(diagnosis)) => {
                diagnosis.contains(words) && !diagnosis.contains(", or with")
            }
            (words, diagnosis) => words.is_none() && diagnosis.is_none(),
        };
        let fits_a_screen = stdout.lines().count() <= 24;
        assert!(status == 1 && is_true && fits_a_screen, "{edits:?}\n{stdout}{stderr}");
    }
}

#[test]
fn right_programs_in_awk_pass() {
    right_programs_pass(|language| language == Awk);
}

#[test]
fn wrong_programs_in_awk_are_caught_and_truly_named() {
    wrong_programs_are_caught_and_truly_named(|language| language == Awk);
}

#[test]
#[ignore = "needs cc, node, perl and python3"]
fn right_programs_in_other_languages_pass() {
    right_programs_pass(|language| language != Awk);
}

#[test]
#[ignore = "needs cc, node, perl and python3"]
fn wrong_programs_in_other_languages_are_caught_and_truly_named() {
    wrong_programs_are_caught_and_truly_named(|language| language != Awk);
}
