//! Prints random grids in every shape, with random wrappers and line ends, and reads them back.

use std::fmt::Write;

use rand::RngExt;

use crate::format::input::LOOKAHEAD;
use crate::format::testing::{Rng, SeedableRng, pick, random_grid, read_with};
use crate::format::{Format, ReadOptions, Symbol};
use crate::world::{Cells, Grid};

/// The dead and live symbols, what parts them, and what goes around each row and around them all.
type Shape = ([&'static str; 2], &'static str, [&'static str; 2], [&'static str; 2]);

const BARE: [&str; 2] = ["", ""];
const LINES: [&str; 2] = ["", "\n"];
const BITS: [&str; 2] = ["0", "1"];
const SHAPES: [Shape; 20] = [
    ([".", "O"], "", LINES, BARE),
    (BITS, " ", LINES, BARE),
    (["◻", "◼"], "", LINES, BARE),
    (["◻\u{fe0f}", "◼\u{fe0f}"], "", LINES, BARE),
    (["░", "▓"], " ", LINES, BARE),
    (BITS, ",", ["", ",\n"], BARE),
    (["false", "true"], ", ", LINES, BARE),
    (["DEAD", "ALIVE"], "\t", LINES, BARE),
    (["off", "on"], " ", LINES, BARE),
    (["0", "255"], " ", LINES, BARE),
    (["0.000e+00", "1.000e+00"], " ", LINES, BARE),
    (["..", "[]"], "", LINES, BARE),
    (["no", "yes"], ";", LINES, BARE),
    (BITS, ",", ["[", "],"], ["[", "]\n"]),
    (["False", "True"], ", ", ["    [", "],\n"], ["board = [\n", "]\n"]),
    (BITS, ", ", ["  {", "}, // a row\n"], ["int grid[H][W] = {\n", "};\n"]),
    (["0.", "1."], ", ", ["[", "],\n  "], ["array([", "], dtype=float32)\n"]),
    (BITS, " ", ["[", "]\n"], BARE),
    ([".", "#"], "", ["\"", "\", "], ["[", "]\n"]),
    (["'.'", "'*'"], ", ", ["[", "]\n"], BARE),
];
/// The shapes up to here have a row on each line, and those before `CHARACTERS` a character for each cell.
const LINES_OF_CELLS: usize = 13;
const CHARACTERS: usize = 5;

fn printed(grid: &Grid, (symbols, gap, row, all): Shape, colour: &str) -> String {
    let line = |y| {
        let cell = |x| match grid.is_alive(x, y) {
            true if !colour.is_empty() => format!("{colour}{}\x1b[0m", symbols[1]),
            is_alive => symbols[usize::from(is_alive)].into(),
        };
        format!("{}{}{}", row[0], Vec::from_iter((0..grid.width()).map(cell)).join(gap), row[1])
    };
    format!("{}{}{}", all[0], String::from_iter((0..grid.height()).map(line)), all[1])
}

fn options_for((symbols, ..): Shape) -> ReadOptions {
    let [dead, alive] =
        symbols.map(|it| Symbol::new(it).filter(|_| ["[]", "yes"].contains(&symbols[1])));
    ReadOptions { alive, dead, ..ReadOptions::default() }
}

fn framed(text: &str, [top, side, bottom]: [&str; 3]) -> String {
    let rows = String::from_iter(text.lines().map(|line| format!("{side}{line}{side}\n")));
    format!("{top}\n{rows}{bottom}\n")
}

#[test]
fn a_grid_reads_back_from_every_shape_under_any_wrappers() {
    for seed in 0..2000 {
        let rng = &mut Rng::seed_from_u64(seed);
        let index = seed as usize % SHAPES.len();
        let frames = pick(rng, &[1, 1, 3]);
        let (width, height) = (pick(rng, &[3, 4, 10, 33, 70]), pick(rng, &[2, 3, 10]));
        let borders = [
            None,
            None,
            Some(["+---+", "|", "+---+"]),
            Some(["╔═══╗", "║", "╚═══╝"]),
            Some(["%%%%%", "%", "%%%%%"]),
        ];
        let border = pick(
            rng,
            &borders[..if index < CHARACTERS {
                5
            } else if index < LINES_OF_CELLS {
                4
            } else {
                1
            }],
        );
        let heading = pick(
            rng,
            &["Generation N\n", "# gen N\n", "--- t=N ---\n", "\x1b[2J\x1b[HStep: N\n\n"],
        );
        let colour = pick(rng, &["", "", "\x1b[1;32m"]);
        let mut text = String::new();
        let mut grids = Vec::new();
        for frame in 0..frames {
            let mut grid = random_grid(width, height, pick(rng, &[0.1, 0.5, 0.9]), rng.random());
            // A grid that lacks one of its symbols may have two readings.
            grid.set(0, 0, true);
            grid.set(1, 0, false);
            let rows = printed(&grid, SHAPES[index], colour);
            if frames > 1 {
                text += &heading.replace('N', &(5 + frame).to_string());
            } else if border.is_none() && rng.random_bool(0.3) {
                text += &format!("{height}\n{width}\n");
            }
            text += &border.map_or(rows.clone(), |border| framed(&rows, border));
            grids.push((grid, if frames > 1 { 5 + frame } else { 0 }));
        }
        let [before, after] =
            pick(rng, &[BARE, BARE, ["```text\n", "```\n"], ["[code]", "[/code]\n"]]);
        let quote = pick(rng, &["", "", "> "]);
        let end = pick(rng, &["\n", "\r\n", "\r"]);
        let text = String::from_iter(
            format!("{before}{text}{after}").lines().map(|line| format!("{quote}{line}{end}")),
        );
        let all = read_with(text.as_bytes(), options_for(SHAPES[index]));
        let all = all.unwrap_or_else(|error| panic!("seed {seed}: {error:#}\n{text}"));
        assert!(
            all.iter().all(|it| it.notes.is_empty()),
            "seed {seed}: {:?}\n{text}",
            all[0].notes
        );
        assert_eq!(
            Vec::from_iter(all.iter().map(|it| (it.grid().clone(), it.generation))),
            grids,
            "seed {seed}\n{text}"
        );
    }
}

#[test]
fn a_row_longer_than_the_lookahead_reads_back_in_every_shape_but_strings() {
    for (index, shape) in SHAPES.into_iter().enumerate().filter(|(_, shape)| shape.2[0] != "\"") {
        let width = LOOKAHEAD / (shape.0[0].len() + shape.1.len()) + 7;
        let grid = random_grid(width as u64, 1, 0.5, index as u64);
        let text = printed(&grid, shape, if index % 4 == 0 { "\x1b[32m" } else { "" });
        let all = read_with(text.as_bytes(), options_for(shape))
            .unwrap_or_else(|error| panic!("{shape:?}: {error:#}"));
        assert!(all.len() == 1 && *all[0].grid() == grid, "{shape:?}");
    }
}

#[test]
fn coordinates_read_back_however_they_are_listed() {
    for seed in 0..200 {
        let mut grid = random_grid(
            if seed < 4 { 2000 } else { 30 },
            if seed < 4 { 200 } else { 9 },
            0.3,
            seed,
        );
        grid.set(5, 7, true);
        let [before, opener, gap, closer, after] = [
            ["", "", " ", "\n", ""],
            ["x,y\n", "", ",", "\n", ""],
            ["cells = [", "(", ", ", "), ", "]\n"],
            ["", "[", ",", "]\n", ""],
        ][seed as usize % 4];
        let mut text = before.to_owned();
        grid.view()
            .for_each_live_cell(|x, y| anyhow::Ok(write!(text, "{opener}{x}{gap}{y}{closer}")?))
            .unwrap();
        let all = read_with((text + after).as_bytes(), ReadOptions::default()).unwrap();
        assert_eq!(
            (all.len(), all[0].format, &all[0].cells),
            (1, Format::Coordinates, &Cells::from(grid)),
            "seed {seed}"
        );
    }
}
