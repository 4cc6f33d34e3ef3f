//! Pictures and charts, decoded and held to the text of the same run.

use crate::harness::{GLIDER, sh};

/// The cells that an SVG of ours fills, as text.
fn svg_as_text(svg: &str, width: usize, height: usize) -> String {
    let mut rows = vec![vec!["."; width]; height];
    let paths = svg.lines().filter(|line| line.starts_with("<path fill"));
    for run in paths.flat_map(|path| path.split('M').skip(1)) {
        let numbers: Vec<usize> =
            run.split([' ', 'h', 'v']).take(3).map(|it| it.parse().unwrap()).collect();
        rows[numbers[1]][numbers[0]..][..numbers[2]].fill("O");
    }
    rows.iter().map(|row| row.concat() + "\n").collect()
}

#[test]
fn an_svg_fills_the_live_cells() {
    let soup = "life --random 131x20 --seed 1 --window -3,2,140x9";
    let svg = sh(format!("{soup} --to svg --scale 3")).output();
    assert!(svg.contains(r#"width="420" height="27""#), "{svg}");
    assert_eq!(svg_as_text(&svg, 140, 9), sh(soup).output());
}

#[test]
fn a_theme_changes_only_the_colours_of_a_still_picture() {
    let svg = |flags| sh(format!("life --to svg {flags}")).stdin(GLIDER).output();
    assert_eq!(svg("--theme mint"), svg(""));
    let swaps = [("#101824", "#fcfaf2"), ("#8cf5c8", "#1c2440"), ("#1e2a3a", "#e4e0d4")];
    assert_eq!(svg("--theme Paper"), swaps.iter().fold(svg(""), |svg, (a, b)| svg.replace(a, b)));
}

#[test]
fn play_saves_the_picture_that_the_filter_draws() {
    let line = "echo save p.svg | life play g >/dev/null 2>&1 && cat p.svg";
    sh(line).file("g", GLIDER).prints(sh("life --to svg").stdin(GLIDER).output());
}

#[test]
fn a_still_picture_refuses_several_results_before_any_byte() {
    for line in ["life g -g 2 --every 1", "life g g", "life stream"] {
        let stream = format!("!generation 0\n{GLIDER}\n!generation 1\n{GLIDER}");
        let shell = sh(format!("{line} --to svg")).file("g", GLIDER).file("stream", stream);
        shell.is_refused(&["several results", "--to gif"]);
    }
}

#[test]
fn a_flag_that_would_do_nothing_is_refused() {
    for (flags, word) in [
        ("--scale 2", "--to png"),
        ("--scale 2 --stats --to svg", "--scale"),
        ("--scale 0 --to svg", "at least 1"),
        ("--theme fire", "--to png"),
        ("--theme fire --stats --to svg", "--theme"),
        ("--theme pink --to svg", "paper"),
        ("--fps 5 --to svg", "--to gif"),
        ("--fps 60 --to gif", "50"),
        ("--stats --to gif", "--to svg"),
        ("--stats -o x.png", ".svg"),
        ("--from png", "rle"),
    ] {
        sh(format!("life {flags}")).stdin(GLIDER).is_refused(&[word]);
    }
}

#[test]
fn a_chart_has_a_line_for_each_input_and_names_stay_text() {
    let line = "life -g 9 --every 1 --stats '<a&b>' other -o c.SVG && cat c.SVG";
    let chart = sh(line).file("<a&b>", GLIDER).file("other", "OO\nO.\n").output();
    assert!(chart.contains("&lt;a&amp;b&gt;") && chart.contains("other"), "{chart}");
    assert!(!chart.contains("<a&b>"));
}

#[test]
fn a_stream_is_charted_as_the_run_that_made_it() {
    let run = "life --random 20 --seed 1..3 -g 30 --every 2";
    let direct = sh(format!("{run} --stats --to svg")).output();
    sh(format!("{run} | life --stats --to svg")).prints(direct);
}

#[test]
fn a_chart_of_more_inputs_than_its_legend_holds_draws_their_median_and_range() {
    let chart = |last| sh(format!("life --random 8 --seed 1..{last} --stats --to svg")).output();
    let twenty = chart(20);
    let more = chart(21);
    assert!(twenty.matches("<polyline").count() == 20 && twenty.contains(">seed 20</text>"));
    assert!(more.matches("<polyline").count() == 1 && !more.contains("seed"), "{more}");
    assert!(more.contains(">median</text>") && more.contains(">range of 21 inputs</text>"));
}

/// The generations and populations of a shape's points, in a chart whose axes both end at `end`.
fn points_of(chart: &str, shape: &str, end: f64) -> Vec<(f64, f64)> {
    let element = chart.lines().find(|line| line.starts_with(shape)).unwrap();
    let points = element.split_once("points=\"").unwrap().1.split_once('"').unwrap().0;
    let values = |point: &str| {
        let [x, y] = <[&str; 2]>::from(point.split_once(',').unwrap()).map(str::parse::<f64>);
        ((x.unwrap() - 84.0) / 720.0 * end, (424.0 - y.unwrap()) / 400.0 * end)
    };
    points.split(' ').map(values).collect()
}

#[test]
fn the_median_and_range_are_those_of_the_lines_whatever_their_lengths_and_samples() {
    // Up to 512 generations and cells the chart is right to half a cell, and then to a pixel.
    for (unit, pixels) in [(1, 0.6), (10, 1.0)] {
        // Each input is a straight line, with its own first generation, last generation and step.
        let inputs = Vec::from_iter((0..60).map(|n| {
            let (first, last) = (if n % 5 == 0 { 100 } else { 0 }, [400, 200, 300][n % 3]);
            (first * unit..=last * unit, [100, 20, 50, 25][n % 4] * unit, (n * 37 % 60 + 1) * unit)
        }));
        let mut stream = String::new();
        for (n, (generations, step, start)) in inputs.iter().enumerate() {
            for generation in generations.clone().step_by(*step) {
                let row = "O".repeat(start + generation / 5 * 4);
                stream += &format!("!generation {generation}, input {n}\n{row}\n");
            }
        }
        let chart = sh("life --stats --to svg").stdin(stream).output();
        let exact = |generation: f64| {
            let running = inputs.iter().filter(|it| it.0.contains(&(generation.round() as usize)));
            let mut all = Vec::from_iter(running.map(|it| it.2 as f64 + generation * 0.8));
            all.sort_by(f64::total_cmp);
            [all[0], all[(all.len() - 1) / 2].midpoint(all[all.len() / 2]), all[all.len() - 1]]
        };
        let end = 400.0 * unit as f64;
        let medians = points_of(&chart, "<polyline", end);
        let outline = points_of(&chart, "<polygon", end);
        let (top, bottom) = outline.split_at(outline.len() / 2);
        for (which, points) in [bottom, &medians, top].into_iter().enumerate() {
            assert!(points.len() > 400);
            for &(generation, drawn) in points {
                // A column that holds the start or the end of some inputs mixes two medians.
                let is_mixed =
                    unit > 1 && (generation / 1000.0 - (generation / 1000.0).round()).abs() < 0.009;
                let error = (drawn - exact(generation)[which]).abs() / unit as f64;
                assert!(is_mixed || error <= pixels, "{drawn} at {generation}, series {which}");
            }
        }
    }
}

#[cfg(not(feature = "extras"))]
#[test]
fn without_extras_png_and_gif_say_what_is_missing() {
    for format in ["png", "gif"] {
        sh(format!("life --to {format}")).stdin(GLIDER).is_refused(&["extras", "SVG"]);
    }
}

#[cfg(feature = "extras")]
mod raster {
    use std::fs;
    use std::io::Cursor;

    use super::*;

    const GLIDER_RLE: &str = "x = 3, y = 3\nbo$2bo$3o!\n";

    /// The green of each pixel, which is bright in a live cell.
    struct Image {
        width: usize,
        greens: Vec<u8>,
    }

    impl Image {
        fn size(&self) -> (usize, usize) {
            (self.width, self.greens.len() / self.width)
        }

        fn as_text(&self, scale: usize) -> String {
            let cell = |&green: &u8| if green > 128 { 'O' } else { '.' };
            let rows = self.greens.chunks(self.width).step_by(scale);
            rows.flat_map(|row| row.iter().step_by(scale).map(cell).chain(['\n'])).collect()
        }
    }

    fn written_by(line: &str, input: &str, name: &str) -> Vec<u8> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        sh(format!("{line} -o '{}'", path.display())).stdin(input).prints("");
        fs::read(path).unwrap()
    }

    fn png(line: &str, input: &str) -> Image {
        let mut decoder = png::Decoder::new(Cursor::new(written_by(line, input, "p.png")));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut rgb).unwrap().width as usize;
        Image { width, greens: rgb.chunks(3).map(|pixel| pixel[1]).collect() }
    }

    /// The frames of a GIF that loops, each with its delay.
    fn gif(line: &str, input: &str) -> Vec<(Image, u16)> {
        let file = written_by(line, input, "p.gif");
        assert_eq!(file.last(), Some(&b';'), "the trailer");
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut decoder = options.read_info(&file[..]).unwrap();
        let mut frames = Vec::new();
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            let greens = frame.buffer.chunks(4).map(|pixel| pixel[1]).collect();
            frames.push((Image { width: frame.width.into(), greens }, frame.delay));
        }
        assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
        frames
    }

    #[test]
    fn a_png_shows_the_cells_at_every_scale() {
        let soup = "life --random 67x9 --seed 2 -g 3";
        for scale in [1, 2, 5, 6, 11] {
            let image = png(&format!("{soup} --scale {scale}"), "");
            assert_eq!(image.size(), (67 * scale, 9 * scale));
            assert_eq!(image.as_text(scale), sh(soup).output(), "scale {scale}");
        }
    }

    #[test]
    fn a_gif_in_a_theme_shows_births_and_fading_trails() {
        let greens = |flags, row| {
            let frames = gif(&format!("life -g 2 --every 1 --scale 1 {flags}"), row);
            Vec::from_iter(frames.iter().map(|(image, _)| image.greens[1]))
        };
        assert_eq!(greens("", "OO\n"), [0xf5, 0x18, 0x18]);
        assert_eq!(greens("--theme mint", "OO\n"), [0xf5, 0x56, 0x54]);
        assert_eq!(greens("--theme fire", "...\nOOO\n...\n"), [0x06, 0xff, 0x14]);
    }

    #[test]
    fn only_large_cells_get_grid_lines() {
        assert_eq!(png("life --scale 5", "OO\n").as_text(1), "OOOOOOOOOO\n".repeat(5));
        let ruled = "OOOOO.OOOOO.\n".repeat(5) + "............\n";
        assert_eq!(png("life --scale 6", "OO\n").as_text(1), ruled);
    }

    #[test]
    fn by_default_a_small_pattern_is_enlarged_and_on_the_plane_given_room() {
        assert_eq!(png("life", GLIDER).as_text(24), GLIDER);
        assert_eq!(png("life", GLIDER_RLE).as_text(24), ".....\n..O..\n...O.\n.OOO.\n.....\n");
        assert_eq!(png("life", "x = 0, y = 0\n!\n").as_text(24), "...\n".repeat(3));
    }

    #[test]
    fn a_huge_pattern_is_reduced_and_no_cell_vanishes() {
        let corners = "#Life 1.06\n0 0\n4000000000000000000 -4000000000000000000\n";
        let Image { width, greens } = png("life", corners);
        assert!((1024..=2048).contains(&width), "{width}");
        assert_eq!(greens.iter().filter(|&&green| green != greens[0]).count(), 2 * 4);
    }

    #[test]
    fn a_denser_pattern_is_reduced_to_a_brighter_picture() {
        let brightness = |density| {
            let image = png(&format!("life --random 8000x8 --seed 1 --density {density}"), "");
            assert_eq!(image.size(), (2000, 2));
            image.greens.into_iter().map(u64::from).sum::<u64>()
        };
        assert!([0.0, 0.05, 0.4, 1.0].map(brightness).is_sorted_by(|one, next| one < next));
    }

    #[test]
    fn on_the_plane_the_frames_share_the_box_of_the_whole_run() {
        for (flags, window) in [("", "0,0,5x5"), ("--window -1,1,4x3", "-1,1,4x3")] {
            let frames = gif(&format!("life -g 8 --every 3 --scale 2 {flags}"), GLIDER_RLE);
            let expected = [0, 3, 6, 8].map(|gens| {
                sh(format!("life -g {gens} --window {window} -t text")).stdin(GLIDER_RLE).output()
            });
            assert_eq!(frames.iter().map(|it| it.0.as_text(2)).collect::<Vec<_>>(), expected);
        }
    }

    #[test]
    fn a_second_of_frames_lasts_a_second() {
        let frames = gif("life -g 29 --every 1 --fps 30 --scale 1", GLIDER);
        assert_eq!((frames.len(), frames.iter().map(|it| it.1).sum::<u16>()), (30, 100));
    }

    #[test]
    fn a_stream_is_animated_as_the_run_that_made_it() {
        let run = "life --wrap -g 9 --every 1";
        let piped = written_by(&format!("{run} | life"), GLIDER, "p.gif");
        assert_eq!(piped, written_by(run, GLIDER, "p.gif"));
    }

    #[test]
    fn inputs_that_share_no_box_need_a_window_to_share_a_gif() {
        for inputs in ["g small", "rle rle"] {
            let line =
                format!("life {inputs} -o x.gif; status=$?; test ! -e x.gif && exit $status");
            let shell = sh(line).file("g", GLIDER).file("small", "O\n").file("rle", GLIDER_RLE);
            shell.is_refused(&["--window"]);
        }
    }

    #[test]
    fn a_picture_that_is_too_large_is_refused() {
        sh("life -t gif --scale 13108").stdin(GLIDER).is_refused(&["65535", "--scale"]);
        sh("life -t png --scale 4000000000").stdin(GLIDER).is_refused(&["2147483647"]);
        sh("life -t png --scale 999 --max-memory 9M").stdin(GLIDER).is_refused(&["--max-memory"]);
    }

    #[test]
    fn a_terminal_is_spared_the_bytes() {
        for format in ["png", "gif"] {
            sh(format!("life -t {format} > /dev/ptmx")).stdin(GLIDER).is_refused(&["terminal"]);
        }
    }

    #[test]
    fn the_readme_s_animation_is_what_its_command_makes() {
        let root = env!("CARGO_MANIFEST_DIR");
        let readme = fs::read_to_string(format!("{root}/README.md")).unwrap();
        let command = readme.lines().find(|line| line.ends_with("-o gun.gif")).unwrap();
        let setup = format!("ln -s '{root}/fixtures' .");
        sh(format!("{setup}; {command} && cmp gun.gif '{root}/man/gun.gif'")).prints("");
    }
}
