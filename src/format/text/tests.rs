//! Properties of reading and writing together. `tests/cli/input.rs` has the examples.

use std::io::{self, Cursor, Read};

use rand::RngExt;

use crate::format::notation::Separator;
use crate::format::testing::{Rng, SeedableRng, pick, random_grid, read_all, read_with, refusal};
use crate::format::{
    Credits, Document, Format, Heading, Notation, ReadOptions, Reader, Subject, write,
};
use crate::pattern::Pattern;
use crate::rule::{Rule, RuleString};
use crate::system::memory;
use crate::world::{Cells, Grid, Point, Rect, Size, Space, Topology};

const USUAL: ReadOptions = ReadOptions {
    alive: None,
    dead: None,
    from: None,
    rule_overridden: false,
    states: None,
    marks: None,
    keeps_states: false,
    blank_lines: None,
    size: None,
    wanted_sizes: None,
    picture: crate::format::PictureOptions { cell_size: None, foreground: None, threshold: None },
};

const SEPARATORS: [Separator; 6] = [
    Separator::None,
    Separator::Blank,
    Separator::Field { delimiter: ',', padded: false },
    Separator::Field { delimiter: ',', padded: true },
    Separator::Field { delimiter: ';', padded: false },
    Separator::Field { delimiter: '\t', padded: false },
];

fn read_one(text: &[u8], options: ReadOptions) -> Document {
    let start = || String::from_utf8_lossy(&text[..text.len().min(400)]);
    let mut all = read_with(text, options).unwrap_or_else(|error| panic!("{error}\n{}", start()));
    assert_eq!(all.len(), 1, "{}", start());
    all.remove(0)
}

fn written(grid: &Grid, notation: &Notation) -> Vec<u8> {
    let mut text = Vec::new();
    let pattern = Pattern::finite(grid.clone(), Topology::Bounded, Rule::LIFE);
    write(&mut text, Format::Text, &Subject::of(&pattern, &Credits::default(), notation)).unwrap();
    text
}

fn headed(grid: &Grid, notation: &Notation, generation: u128, heading: &Heading) -> Vec<u8> {
    let pattern = Pattern::finite(grid.clone(), Topology::Bounded, Rule::LIFE);
    let credits = Credits::default();
    let mut text = Vec::new();
    let subject = Subject::of(&pattern, &credits, notation);
    let subject = Subject { generation, heading: Some(heading), ..subject };
    write(&mut text, Format::Text, &subject).unwrap();
    text
}

/// Hands over at most so many bytes a read.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let most = room.len().min(self.1);
        self.0.read(&mut room[..most])
    }
}

struct Broken;

impl Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::ErrorKind::ConnectionReset.into())
    }
}

#[test]
fn whatever_is_written_reads_back_to_the_same_cells_and_bytes() {
    let mut rng = Rng::seed_from_u64(1);
    for seed in 0..6000 {
        let (alive, dead, chosen) = match seed % 3 {
            0 => (pick(&mut rng, &['1', '#']), '0', false),
            1 => (
                pick(&mut rng, &['O', '*', '#', 'x', '█']),
                pick(&mut rng, &['.', '-', '·']),
                false,
            ),
            _ => (
                pick(&mut rng, &['0', '2', '.', 'q', '🦠']),
                pick(&mut rng, &[' ', '1', '#', 'O']),
                true,
            ),
        };
        let options = ReadOptions {
            alive: chosen.then_some(alive.into()),
            dead: chosen.then_some(dead.into()),
            ..USUAL
        };
        let choose =
            |notation: Notation| notation.with_symbols(options.alive, options.dead).unwrap();
        let notation = choose(Notation::of(alive, dead, pick(&mut rng, &SEPARATORS)));
        let width = pick(&mut rng, &[1, 1, 2, 2, 3, 4, 10, 11, 63, 64, 65, 128, 131]);
        let height = pick(&mut rng, &[1, 2, 3, 10]);
        let grid = random_grid(width, height, pick(&mut rng, &[0.0, 0.1, 0.5, 0.9, 1.0]), seed);

        let text = written(&grid, &notation);
        let document = read_one(&text, ReadOptions { from: Some(Format::Text), ..options });
        assert_eq!(document.grid(), &grid, "seed {seed}, {notation:?}");
        assert_eq!(document.notes, [""; 0], "seed {seed}, {notation:?}");
        assert_eq!(written(&grid, &choose(document.notation)), text, "seed {seed}, {notation:?}");

        let heading = Heading { label: Some(format!("seed {seed}")) };
        let mut stream = Vec::new();
        for generation in 0..2 {
            stream.extend(headed(&grid, &notation, generation, &heading));
        }
        let all = read_with(&stream[..], options).unwrap();
        let got =
            Vec::from_iter(all.iter().map(|it| (it.generation, it.grid(), it.heading.as_ref())));
        assert_eq!(got, [0, 1].map(|it| (it, &grid, Some(&heading))), "seed {seed}, {notation:?}");
    }
}

/// The states of a small document, row by row.
fn states_of(cells: &Cells, frame: Rect) -> (Size, Vec<u8>) {
    let mut states = vec![0; frame.size.cells() as usize];
    cells.copy_states(frame, &mut states, frame.size.width as usize).unwrap();
    (frame.size, states)
}

#[test]
fn any_notation_that_is_read_is_written_so_that_it_reads_back_or_is_asked_about() {
    // Each is a first row with both symbols, and the live one if that has to be named.
    const SAMPLES: [(&str, Option<char>); 16] = [
        (".O", None),
        ("-#", None),
        (".0", None),
        (".1", None),
        ("0x", None),
        (" *", None),
        ("01", None),
        ("0.0 1.0", None),
        ("0 255", None),
        ("off on", None),
        ("No Yes", None),
        ("░▓", None),
        ("OX", Some('X')),
        ("DA", Some('A')),
        ("⬛⬜", Some('⬜')),
        ("O.", Some('.')),
    ];
    let formats =
        [Format::Text, Format::Text, Format::Text, Format::Csv, Format::Json, Format::SizedList];
    let mut questions = 0;
    for seed in 0..20_000 {
        let rng = &mut Rng::seed_from_u64(seed);
        let (sample, alive) = pick(rng, &SAMPLES);
        let format = pick(rng, &formats);
        let is_plain = alive.is_none() && format != Format::SizedList;
        let states = if is_plain { pick(rng, &[2, 2, 2, 3, 10, 12, 256]) } else { 2 };
        let options = ReadOptions { alive: alive.map(Into::into), ..USUAL };
        let mut notation = read_one(sample.as_bytes(), options).notation;
        if notation.separator == Separator::None || rng.random() {
            let is_word = notation.alive.width() > 1;
            notation.separator = pick(rng, &SEPARATORS[usize::from(is_word)..]);
        }
        let size = Size::new(pick(rng, &[1, 2, 2, 3, 3, 4, 11]), pick(rng, &[1, 2, 3, 4, 4, 11]));
        let density = pick(rng, &[0.0, 0.3, 0.5, 0.8, 1.0]);
        let mut cells = Cells::from(Grid::new(size).unwrap());
        for (x, y) in (0..size.height).flat_map(|y| (0..size.width).map(move |x| (x, y))) {
            let highest = pick(rng, &[states - 1, (states - 1).min(4)]) as u8;
            let state = u8::from(rng.random_bool(density)) * rng.random_range(1..=highest);
            cells.set(Point::ORIGIN.offset(x, y), state).unwrap();
        }
        let rule = if states == 2 { "B3/S23".into() } else { format!("/2/{states}") };
        let rule = rule.parse::<RuleString>().unwrap().rule;
        let space = Space::Finite(size, Topology::Bounded);
        let pattern = Pattern { cells, space, rule, generation: 0 };
        let mut text = Vec::new();
        write(&mut text, format, &Subject::of(&pattern, &Credits::default(), &notation)).unwrap();

        let shown = format!("seed {seed}, {states} states:\n{}", String::from_utf8_lossy(&text));
        match read_with(&text[..], ReadOptions { states: Some(states), ..options }) {
            Ok(all) => {
                let read = Vec::from_iter(
                    all.iter().map(|it| it.frame.map(|at| states_of(&it.cells, at))),
                );
                assert_eq!(read, [Some(states_of(&pattern.cells, pattern.frame()))], "{shown}");
            }
            Err(error) => {
                assert!(error.to_string().contains("two readings"), "{error:#}\n{shown}");
                questions += 1;
            }
        }
    }
    assert!((1..200).contains(&questions), "{questions} were asked about");
}

#[test]
fn grids_and_rows_longer_than_the_lookahead_read_back() {
    for (width, height) in [(1_100_003, 2), (1100, 1100)] {
        let mut late_dead_cell = random_grid(width, height, 1.0, 0);
        late_dead_cell.set(width as usize - 1, height as usize - 1, false);
        for grid in [random_grid(width, height, 0.5, 1), late_dead_cell] {
            for (alive, separator) in ['O', '#', '█'].into_iter().zip(SEPARATORS) {
                let text = written(&grid, &Notation::of(alive, '.', separator));
                assert_eq!(read_one(&text, USUAL).grid(), &grid, "{alive}, {separator:?}");
            }
        }
    }
}

#[test]
fn blank_separators_are_written_exactly_when_they_would_read_back() {
    let notation = Notation::of('1', '0', Separator::Blank);
    for (x, y, spaced) in [(1023, 511, true), (0, 512, false)] {
        let mut grid = random_grid(1024, 513, 1.0, 0);
        grid.set(x, y, false);
        let text = written(&grid, &notation);
        assert_eq!(text[1] == b' ', spaced);
        assert_eq!(read_one(&text, USUAL).grid(), &grid);
    }
}

#[test]
fn encodings_and_line_ends_read_alike_however_the_reads_are_split() {
    let grid = random_grid(70, 40, 0.5, 2);
    let notation = Notation::of('🦠', '·', Separator::None);
    let text = String::from_utf8(written(&grid, &notation)).unwrap();
    for end in ["\n", "\r\n", "\r"] {
        let text = format!("\u{feff}{}", text.replace('\n', &format!("{end}\u{feff}")));
        let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        let mut files = vec![text.clone().into_bytes()];
        if cfg!(feature = "extras") {
            files.extend([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]);
        }
        for saved in files {
            for step in [1, 2, 3, 7, usize::MAX] {
                let options = ReadOptions { alive: Some('🦠'.into()), ..USUAL };
                let all = read_with(Trickle(&saved, step), options).unwrap();
                assert_eq!((all[0].grid(), all[0].notes.len()), (&grid, 0), "{end:?} by {step}");
            }
        }
    }
}

#[test]
fn ragged_rows_keep_their_cells_within_a_budget_that_just_fits() {
    let mut grid = random_grid(900, 300, 0.5, 3);
    let mut text = String::new();
    for y in 0..300 {
        (3 * y + 3..900).for_each(|x| grid.set(x, y, false));
        text.extend((0..3 * y + 3).map(|x| if grid.is_alive(x, y) { 'O' } else { '.' }));
        text.push('\n');
    }
    let exact = Grid::bytes_for(grid.size()) as u64;
    let within = |bytes| memory::with_budget(bytes, || read_all(text.as_bytes()));
    assert_eq!(within(exact).unwrap()[0].grid(), &grid);
    assert_eq!(within(9 * exact).unwrap()[0].grid(), &grid);
    let refusal = memory::with_budget(exact - 1, || refusal(text.as_bytes()));
    assert!(refusal.starts_with("line 300, column 1: a grid of"), "{refusal}");
}

#[test]
fn an_endless_line_is_refused() {
    for (start, byte, cause) in [
        ("", 0, "zero byte"),
        ("", b'O', "budget"),
        ("", b' ', "budget"),
        (".O\n", b' ', "blanks"),
        (".O\n", b'\t', "blanks"),
        ("!", b'a', "comment"),
    ] {
        let endless = Cursor::new(start).chain(io::repeat(byte));
        let refusal = memory::with_budget(1 << 20, || refusal(endless));
        assert!(refusal.contains(cause), "{byte}: {refusal}");
    }
}

#[test]
fn a_typo_far_along_a_row_has_its_column() {
    let text = format!("{}?\n", "█·".repeat(400_000));
    let refusal = refusal(text.as_bytes());
    assert!(refusal.starts_with("line 1, column 800001: found '?'"), "{refusal}");
}

#[test]
fn a_grid_is_delivered_before_anything_past_its_end_is_read() {
    let mut reader =
        Reader::new(Box::new(Cursor::new(".O\n\n!generation 1\n").chain(Broken)), USUAL);
    let first = reader.next().unwrap().unwrap();
    assert_eq!((first.grid(), first.in_stream), (&Grid::drawn(".O"), true));
    assert!(reader.next().unwrap().unwrap_err().is::<io::Error>());
    assert!(reader.next().is_none());
}

#[test]
fn a_label_cannot_break_out_of_its_heading() {
    let heading = Heading { label: Some("a\nOO\x1b[m".into()) };
    let text = headed(&Grid::drawn(".O"), &Notation::default(), 3, &heading);
    assert_eq!(text, b"!generation 3, a\\nOO\\u{1b}[m\n.O\n\n");
}

#[test]
fn any_jumble_gives_a_grid_that_reads_back_or_an_error_with_its_place() {
    let pieces = "\n|\n|\n|\r| |\t|,|;|\"|.|O|#|0|1|2|■|!|//|ab|!Name:|[|]|(|true|gen 1|+-+|> |\x1b[m|```|!generation 4|\u{feff}";
    let pieces = Vec::from_iter(pieces.split('|'));
    let mut rng = Rng::seed_from_u64(4);
    for _ in 0..20_000 {
        let text: String = (0..rng.random_range(0..12)).map(|_| pick(&mut rng, &pieces)).collect();
        match read_all(text.as_bytes()) {
            Err(error) => assert!(error.to_string().starts_with("line "), "{text:?}: {error}"),
            Ok(all) => all.iter().filter(|it| it.format.is_grid()).for_each(|document| {
                let grid = document.grid();
                let notation = &document.notation;
                assert_eq!(
                    read_one(
                        &written(grid, notation),
                        ReadOptions { from: Some(Format::Text), ..USUAL }
                    )
                    .grid(),
                    grid,
                    "{text:?}"
                );
            }),
        }
    }
}
