//! Pictures and arrays as input, PGM, PPM and NumPy as output, and the `hash` column.

use crate::harness::{GLIDER, Shell, rows, sh};

const SPARSE: &str = "......\n..O...\n...O..\n.OOO..\n......\n";

/// A raw PGM or PPM of a text grid, each of whose cells is `scale` pixels a side.
fn image(grid: &str, dead: &[u8], alive: &[u8], scale: usize) -> Vec<u8> {
    let signature = if dead.len() == 1 { "P5" } else { "P6" };
    let width = grid.find('\n').unwrap() * scale;
    let height = grid.lines().count() * scale;
    let mut bytes = format!("{signature}\n{width} {height}\n255\n").into_bytes();
    for row in grid.lines() {
        let pixels = row.chars().map(|cell| if cell == 'O' { alive } else { dead }.repeat(scale));
        bytes.extend(Vec::from_iter(pixels.flatten()).repeat(scale));
    }
    bytes
}

fn pgm(grid: &str) -> Vec<u8> {
    image(grid, &[0], &[255], 1)
}

fn black_on_white(grid: &str, scale: usize) -> Vec<u8> {
    image(grid, &[255; 3], &[0; 3], scale)
}

/// A shell in which `g` is a soup, and `b` a grid of Brian's Brain.
fn with_soups(line: &str) -> Shell {
    let soups = "life --random 37x21 --seed 5 > g; life g -r /2/3 -g 3 > b";
    sh(format!("set -e; {soups}; {line}"))
}

#[test]
fn a_pgm_has_white_for_a_live_cell_and_gives_a_pgm() {
    sh("life --to text").stdin(pgm(GLIDER)).prints(GLIDER);
    sh("life --to text").stdin("P2 3 1 7 # a comment\r\n0 1 1\r\n").prints(".OO\n");
    sh("life --to text").stdin(b"P5 2 1 65535\n\0\0\x01\0").prints(".O\n");
    let blinker = sh("life -g 1 | cmp - want && echo same").stdin(pgm(&rows(".../OOO/...")));
    blinker.file("want", pgm(&rows(".O./.O./.O."))).prints("same\n");
}

#[test]
fn a_title_that_starts_as_a_header_does_is_still_a_title() {
    sh("life -q --to text").stdin("P3 2 pulsars\n.O\nO.\n").prints(".O\nO.\n");
}

#[test]
fn more_than_two_tones_need_a_threshold() {
    let grey = "P2\n3 1\n255\n0 90 200\n";
    sh("life").stdin(grey).is_refused(&["pixel 2,0", "--threshold"]);
    sh("life --to text --threshold 0.5").stdin(grey).prints("..O\n");
    sh("life --to text --threshold 20%").stdin(grey).prints(".OO\n");
    sh("life --to text --threshold 0.5 --foreground dark").stdin(grey).prints("OO.\n");
    sh("life").stdin("P3 3 1 9\n0 0 0 9 0 0 9 9 9").is_refused(&["#ffffff", "--threshold"]);
    sh("life --threshold 128").stdin(grey).is_refused(&["from 0 for black to 1"]);
}

#[test]
fn the_live_tone_is_said_or_asked_for() {
    let white_on_black = image(SPARSE, &[0; 3], &[255; 3], 1);
    sh("life").stdin(black_on_white(SPARSE, 1)).prints_and_says(SPARSE, &["--foreground dark"]);
    sh("life").stdin(&white_on_black).prints_and_says(SPARSE, &["--foreground light"]);
    sh("life --strict").stdin(&white_on_black).is_refused(&["rim"]);
    sh("life").stdin(black_on_white(GLIDER, 1)).is_refused(&["--foreground"]);
    sh("life --foreground dark").stdin(black_on_white(GLIDER, 1)).prints(GLIDER);
    sh("life --foreground light --to text").stdin("P1 2 1 1 0").prints(".O\n");
}

#[test]
fn later_frames_keep_the_ground_of_the_first() {
    let ring = rows("OOO/O.O/OOO");
    let frames = [rows(".../.O./..."), ring, rows("OOO/OOO/OOO")].map(|it| black_on_white(&it, 1));
    sh("life -q --stats --columns population")
        .stdin(frames.concat())
        .prints("population\n1\n8\n9\n");
}

#[test]
fn a_cell_may_be_several_pixels_wide() {
    let enlarged = black_on_white(GLIDER, 7);
    sh("life --cell-size 7 --foreground dark").stdin(&enlarged).prints(GLIDER);
    sh("life --cell-size 8 --foreground dark")
        .stdin(&enlarged)
        .is_refused(&["35x35", "--cell-size"]);
}

const OUR_PICTURES: &[&str] =
    if cfg!(feature = "extras") { &["ppm", "png", "gif"] } else { &["ppm"] };

#[test]
fn our_own_pictures_read_back_at_any_scale_and_in_any_theme() {
    for format in OUR_PICTURES {
        for flags in ["", "--scale 1", "--scale 2", "--scale 6 --theme paper"] {
            with_soups(&format!("life g {flags} --to {format} | life | cmp - g")).prints("");
        }
        // In this theme the last state would be as black as the ground.
        with_soups(&format!(
            "life b -r /2/3 --scale 3 --theme mono --to {format} | life | cmp - b"
        ))
        .prints("");
        let many = "life g -r 23/3/256 -g 300";
        with_soups(&format!("{many} > m; {many} --scale 1 --to {format} | life | cmp - m"))
            .prints("");
    }
}

#[test]
fn our_own_animations_read_back_with_their_ages_and_trails() {
    for format in OUR_PICTURES.iter().filter(|&&format| format != "png") {
        for theme in ["mint", "fire", "neon", "paper", "mono"] {
            let run = "life g -w -g 30 --every 1";
            let draw = format!("{run} --scale 1 --theme {theme} --to {format}");
            with_soups(&format!("{draw} > a; {run} --expect a")).prints("");
        }
    }
}

#[test]
fn a_picture_of_ours_that_was_reduced_or_changed_is_refused() {
    sh("life --random 1100x9 --seed 1 --to ppm | life").is_refused(&["reduced", "--scale 1"]);
    let legend = "P3\n# life cells=2x1 scale=1 colours=000000/ffffff\n";
    sh("life").stdin(format!("{legend}1 1 1 0 0 0")).is_refused(&["2x1", "now has 1x1"]);
    let recoloured = format!("{legend}2 1 1 0 0 0 1 0 0");
    sh("life").stdin(&recoloured).is_refused(&["pixel 1,0", "--threshold"]);
    sh("life --foreground light").stdin(&recoloured).prints(".O\n");
}

#[cfg(feature = "extras")]
#[test]
fn a_cut_off_damaged_or_doubled_picture_is_refused() {
    for format in ["png", "gif"] {
        let draw = format!("life g --scale 1 --to {format} > a");
        for cut in [20, 200, -1] {
            with_soups(&format!("{draw}; head -c {cut} a | life")).is_refused(&["cut off"]);
        }
        with_soups(&format!("{draw}; cat a a | life")).is_refused(&["more after the end"]);
    }
    let flip = "life g --to png > a; printf XX | dd of=a bs=1 seek=400 conv=notrunc 2> /dev/null";
    with_soups(&format!("{flip}; life a")).is_refused(&["the PNG is damaged"]);
    let vast = b"GIF89a\xff\xff\xff\xff\0\0\0,\0\0\0\0\x01\0\x01\0\0";
    sh("life --max-memory 1G").stdin(vast).is_refused(&["65535x65535 pixels"]);
}

#[test]
fn they_work_wherever_a_grid_does() {
    let packed: &[_] = if cfg!(feature = "extras") { &["npy.gz", "pgm.gz", "png.gz"] } else { &[] };
    for ending in ["pgm", "npy", "ppm"].iter().chain(packed) {
        with_soups(&format!(
            "life g -o a.{ending}
            life g --expect a.{ending}
            life g -g 2 --every 1 -O 'f{{generation}}.{ending}'
            life a.{ending} -g 2 --expect f2.{ending}
            life --random 37x21 --seed 1 --density 0 --paste 0,0,a.{ending} | cmp - g
            life b -r /2/3 -o b.{ending}
            life b.{ending} -r /2/3 --to text | cmp - b
            life -p block --size 4 -o c.{ending}
            life info c.{ending} --columns name"
        ))
        .prints("name  block\n");
    }
}

#[test]
fn an_input_is_replaced_only_if_nothing_but_its_cells_would_change() {
    with_soups(
        "for a in a.pgm a.npy; do life g -o $a; life $a -g 1 -o $a; life g -g 1 --expect $a; done",
    )
    .prints("");
    with_soups("life g -o a.ppm; life a.ppm --to text -o a.ppm").is_refused(&["would lose"]);
    sh("life a.pgm -o a.pgm").file("a.pgm", "P2\n# mine\n1 1 1 1").is_refused(&["comments"]);
    with_soups("life g --to npy | LC_ALL=C sed 's/|u1/|b1/' > a.npy; life a.npy -o a.npy")
        .is_refused(&["type of number"]);
}

#[test]
fn several_grids_make_one_array() {
    let shape = "| head -c 128 | LC_ALL=C sed 's/.*(/(/; s/).*/)/'";
    for (flags, expected) in [
        ("g", "(21, 37)"),
        ("g -g 4 --every 2", "(3, 21, 37)"),
        ("--random 5x4 --seed 1..1", "(1, 4, 5)"),
        ("-p glider -g 8 --every 4", "(3, 5, 5)"),
        ("g g --to npy | life", "(2, 21, 37)"),
    ] {
        with_soups(&format!("life {flags} --to npy {shape}")).prints(format!("{expected}\n"));
    }
    with_soups("life g -g 4 --every 2 -o a.npy; life g -g 4 --every 2 --expect a.npy").prints("");
    with_soups("echo O > o; life -q g o -o a.npy").is_refused(&["1x1 after 37x21", "--window"]);
}

#[cfg(feature = "extras")]
#[test]
fn the_hash_is_that_of_the_text() {
    for flags in ["g -g 5", "b -r /2/3", "g --window 3,3,9x4 --alive '#'", "-p glider -g 9"] {
        let hash = format!("life {flags} --stats --columns hash | tail -n 1");
        let of_text = format!("life {flags} --to text | sha256sum | cut -c -64");
        let both = with_soups(&format!("{hash}; {of_text}")).output();
        assert!(both.len() == 130 && both[..65] == both[65..], "{both}");
    }
    let sweep = "life --random 9 --seed 1..40 -g 3 --every 1 --stats --columns +hash";
    sh(format!("{sweep} -j 1 > a; {sweep} -j 3 | cmp - a; wc -l < a")).prints("161\n");
}

#[test]
#[ignore = "needs netpbm"]
fn netpbm_reads_ours_and_we_read_its_own() {
    with_soups(
        "life g --to pgm > a; life g --to pbm | pnminvert | pamdepth -quiet 255 | cmp - a
        for change in pnmtoplainpnm 'pamdepth 65535' 'pamdepth 1'; do
            $change < a | life --to text | cmp - g
        done
        for change in pnmtopng 'pnmtopng -interlace' 'pamtogif -quiet' 'pgmtoppm red'; do
            $change < a | life --foreground light | cmp - g
        done
        life g --to png | pngtopam | life --cell-size 24 --foreground light | cmp - g
        life g -g 9 --every 1 --scale 2 --to ppm | pamfile -count",
    )
    .prints("stdin:\t10 images\n");
}

#[test]
#[ignore = "needs NumPy"]
fn numpy_loads_ours_and_we_read_what_it_saves() {
    let script = "
import io, numpy
grid = numpy.array([[cell == 'O' for cell in row] for row in open('g').read().split()])
stack = numpy.load('stack.npy')
assert stack.dtype == 'uint8' and stack.shape == (4, 21, 37) and (stack[0] == grid).all()
theirs = io.BytesIO()
numpy.save(theirs, grid.astype('uint8'))
assert theirs.getvalue() == open('ours.npy', 'rb').read()
for kind in '? u1 i1 <u2 >i2 >u4 <i4 <i8 >u8 <f2 >f4 <f8 >f8'.split():
    for order in 'CF':
        numpy.save(f'one{kind}{order}', (grid * 3).astype(kind, order=order))
        numpy.save(f'many{kind}{order}', stack.astype(kind, order=order))
";
    with_soups(
        "life g -o ours.npy; life g -g 3 --every 1 -o stack.npy; /usr/bin/python3 script.py
        for a in one*; do life \"$a\" | cmp - ours.npy; done
        for a in many*; do life \"$a\" | cmp - stack.npy; done
        ls one* many* | wc -l",
    )
    .file("script.py", script)
    .prints("52\n");
}

#[cfg(feature = "extras")]
#[test]
#[ignore = "needs ImageMagick"]
fn imagemagick_s_pictures_are_read() {
    with_soups(
        "life g -o a.pgm; life g -g 9 --every 1 -o all.pgm
        for kind in png8 png24 png32 png48 png64 gif ppm; do
            convert a.pgm -scale 500% $kind:- | life --cell-size 5 --foreground light | cmp - g
        done
        convert a.pgm -transparent black png:- | life | cmp - g
        convert a.pgm -scale 800% -blur 0x1 jpg:- | convert - png:- |
            life --cell-size 8 --threshold 0.5 --foreground light | cmp - g
        life g --to png | convert - png24:- | life | cmp - g
        for layers in Optimize OptimizeFrame OptimizePlus; do
            convert all.pgm -layers $layers a.gif
            life g -g 9 --every 1 --foreground light --expect a.gif
        done
        convert -dispose Previous all.pgm -transparent black a.gif
        life g -g 9 --every 1 --expect a.gif
        identify all.pgm | wc -l",
    )
    .prints("10\n");
}

#[test]
#[ignore = "needs ffmpeg"]
fn ffmpeg_makes_a_video_of_the_stream() {
    with_soups(
        "life g -w -g 29 --every 1 --scale 8 --theme fire --to ppm | ffmpeg -v error -i - a.mp4
        ffprobe -v error -show_entries stream=width,height,nb_frames -of csv=p=0 a.mp4
        life g -w -g 29 --every 1 --scale 8 --to ppm | ffmpeg -v error -i - b.mp4
        ffmpeg -v error -i b.mp4 -f image2pipe -c:v ppm - > back
        life g -w -g 29 --every 1 --cell-size 8 --threshold 0.5 --foreground light --expect back",
    )
    .prints("296,168,30\n");
}
