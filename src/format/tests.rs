//! Property tests of the pattern formats. `tests/cli/formats.rs` has the examples.

use std::collections::BTreeSet;

use rand::RngExt;

use super::apgcode::{CodePrefix, Encoder};
use super::credits::Credit;
use super::input::LOOKAHEAD;
use super::testing::{self, Rng, SeedableRng, on_the_plane, pattern_of, pick, read_all};
use super::{Credits, Document, Format};
use crate::pattern::Pattern;
use crate::rule::RuleString;
use crate::world::BadInput;
use crate::world::{Cells, Place, Point, Space, TreeBuilder};

fn read(text: &str) -> Document {
    let mut all = read_all(text.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{text:.400}"));
    assert_eq!((all.len(), &all[0].notes), (1, &vec![]), "{text:.400}");
    all.remove(0)
}

fn written(format: Format, pattern: &Pattern, credits: &Credits) -> String {
    String::from_utf8(testing::written(format, pattern, credits)).unwrap()
}

fn random_credits(rng: &mut Rng) -> Credits {
    let mut credits = Credits::default();
    let texts = "Glider|  indented||XRLE Gen=3|generation 5|x = 1, y = 1|é\u{1b}[2J\nO|3o!";
    let texts = Vec::from_iter(texts.split('|'));
    for _ in 0..rng.random_range(0..5) {
        let credit = pick(rng, &[Credit::Name, Credit::Author, Credit::Comment]);
        credits.add(credit, pick(rng, &texts).as_bytes(), Place::line(1)).unwrap();
    }
    credits
}

fn random_rule(rng: &mut Rng, suffix: &str) -> RuleString {
    let rule = pick(rng, &["B3/S23", "B36/S23", "B2/S", "B2-a/S12", "B2/S34H", "B1/S1V"]);
    format!("{rule}{suffix}").parse().unwrap()
}

fn random_grid(rng: &mut Rng) -> Pattern {
    let (width, height) = (rng.random_range(1..200), rng.random_range(1..12));
    let density = pick(rng, &[0.0, 0.02, 0.5, 0.98, 1.0]);
    let suffix = format!(":{}{width},{height}", pick(rng, &["P", "T", "K", "C"]));
    let RuleString { rule, space, .. } = random_rule(rng, &suffix);
    let cells = testing::random_grid(width, height, density, rng.random());
    Pattern { cells: cells.into(), space, rule, generation: pick(rng, &[0, 7, 1 << 100]) }
}

/// A few clumps and runs, near one another or at the ends of the plane.
fn random_plane(rng: &mut Rng) -> Pattern {
    let mut builder = TreeBuilder::new();
    let reach = pick(rng, &[1, 90, 1000, 1 << 61]);
    for _ in 0..rng.random_range(0..6) {
        let at = Point::new(rng.random_range(-reach..reach), rng.random_range(-reach..reach));
        builder.add_run(at, pick(rng, &[1, 9, 10, 63, 64, 100, 300])).unwrap();
        for dy in 0..rng.random_range(0..5) {
            let start = Point::new(at.x + rng.random_range(0..70), at.y + dy);
            builder.add(start, rng.random()).unwrap();
        }
    }
    let cells = Cells::from(builder.finish().unwrap());
    let rule = random_rule(rng, "").rule;
    Pattern { cells, space: Space::Plane, rule, generation: pick(rng, &[0, 7]) }
}

#[test]
fn rle_keeps_everything_and_rewrites_to_the_same_bytes() {
    for seed in 0..400 {
        let rng = &mut Rng::seed_from_u64(seed);
        let pattern = if seed % 2 == 0 { random_grid(rng) } else { random_plane(rng) };
        let credits = random_credits(rng);
        let text = written(Format::Rle, &pattern, &credits);
        let document = read(&text);
        let kept = document.credits.clone();
        let back = pattern_of(document);
        assert_eq!((&back, &kept), (&pattern, &credits), "seed {seed}");
        assert_eq!(written(Format::Rle, &back, &kept), text, "seed {seed}");
        let mut runs = text.lines().skip_while(|line| line.starts_with('#')).skip(1);
        assert!(
            runs.all(|line| line.len() <= 70 && line.ends_with(['b', 'o', '$', '!'])),
            "{text}"
        );
    }
}

#[test]
fn rle_may_break_its_lines_anywhere_or_nowhere() {
    for seed in 0..100 {
        let rng = &mut Rng::seed_from_u64(seed);
        let pattern = Pattern { generation: 0, ..random_grid(rng) };
        let text = written(Format::Rle, &pattern, &Credits::default());
        let (header, runs) = text.split_once('\n').unwrap();
        let mut broken = format!("{header}\n");
        for symbol in runs.chars().filter(|&it| it != '\n') {
            broken.push(symbol);
            broken.extend(rng.random_bool(0.1 * (seed % 4) as f64).then_some('\n'));
        }
        assert_eq!(read(&broken).cells, pattern.cells, "seed {seed}");
    }
}

#[test]
fn a_line_longer_than_the_lookahead_may_be_cut_inside_any_item() {
    for shift in 0..5 {
        let runs = "b".repeat(LOOKAHEAD - shift);
        let comment = "c".repeat(LOOKAHEAD + shift);
        let document = read(&format!("#C {comment}\nx = 0, y = 0, rule = LifeSuper\n{runs}12pAo!"));
        let live = document.cells.summary().live_box.unwrap();
        assert_eq!((live.corner.x as usize, live.size.width), (runs.len(), 13));
        assert!(document.credits.lines().eq([(Credit::Comment, comment.as_str())]));
    }
}

#[test]
fn life_105_keeps_cells_rule_and_credits_and_life_106_the_cells() {
    for seed in 0..200 {
        let rng = &mut Rng::seed_from_u64(seed);
        let pattern = if seed % 2 == 0 { random_grid(rng) } else { random_plane(rng) };
        let credits = random_credits(rng);
        let text = written(Format::Life105, &pattern, &credits);
        let back = read(&text);
        assert_eq!(
            (&back.cells, back.rule, &back.credits),
            (&pattern.cells, Some(pattern.rule), &credits),
            "seed {seed}"
        );
        assert!(text.lines().all(|line| line.len() <= 80), "{text}");
        let back = read(&written(Format::Life106, &pattern, &credits));
        assert_eq!(back.cells, pattern.cells, "seed {seed}");
    }
}

#[test]
fn cells_keeps_the_grid_and_its_credits() {
    for seed in 0..200 {
        let rng = &mut Rng::seed_from_u64(seed);
        let pattern = random_grid(rng);
        let credits = random_credits(rng);
        let back = read(&written(Format::Cells, &pattern, &credits));
        assert_eq!((back.frame, back.generation), (Some(pattern.frame()), 0), "seed {seed}");
        assert_eq!((back.cells, back.credits), (pattern.cells, credits), "seed {seed}");
    }
}

#[test]
fn an_apgcode_is_the_same_in_every_orientation_and_reads_back_as_one_of_them() {
    for seed in 0..200 {
        let rng = &mut Rng::seed_from_u64(seed);
        let side = pick(rng, &[3, 12, 200]);
        let cells = BTreeSet::from_iter(
            (0..9).map(|_| (rng.random_range(0..side), rng.random_range(0..side))),
        );
        let orientations = (0..8).map(|n| {
            let mirrored = |at: i64, bit: i32| if n & bit == 0 { at } else { -at };
            let turned = cells.iter().map(|&(x, y)| if n & 4 == 0 { (x, y) } else { (y, x) });
            Vec::from_iter(turned.map(|(x, y)| Point::new(mirrored(x, 1), mirrored(y, 2))))
        });
        let mut codes = BTreeSet::new();
        let mut is_among_them = false;
        for points in orientations {
            let mut encoder = Encoder::new(crate::rule::Rule::LIFE);
            encoder.add_phase(&points, &[]).unwrap();
            let code = encoder.code(CodePrefix::StillLife { population: cells.len() as u64 });
            let back = read(&code).cells;
            let left = points.iter().map(|at| at.x).min().unwrap();
            let top = points.iter().map(|at| at.y).min().unwrap();
            is_among_them |=
                points.iter().all(|at| back.is_alive(Point::new(at.x - left, at.y - top)));
            codes.insert(code);
        }
        assert!(codes.len() == 1 && is_among_them, "seed {seed}: {codes:?}");
    }
}

#[test]
fn damaged_files_are_read_or_refused_with_a_place() {
    let glider = Pattern { generation: 4, ..on_the_plane(read("bo$2bo$3o!").cells) };
    let formats = [Format::Rle, Format::Life105, Format::Life106, Format::Cells];
    let mut samples = formats.map(|it| written(it, &glider, &Credits::default())).to_vec();
    samples.extend([
        "xp30_w33z8kqrqk8zzzx33\n".into(),
        "x=2,y=2,rule=LifeSuper:T5,4\npA2F$C!\n#C x\n".into(),
    ]);
    let damage = b"#|\n|!|$|-| |y|=|\xff|\xc2\xa0|0|#P|9223372036854775807|18446744073709551615";
    let damage = Vec::from_iter(damage.split(|&byte| byte == b'|'));
    for seed in 0..5000 {
        let rng = &mut Rng::seed_from_u64(seed);
        let mut text = samples[seed as usize % samples.len()].clone().into_bytes();
        for _ in 0..rng.random_range(1..4) {
            let at = rng.random_range(0..text.len());
            text.splice(at..at + rng.random_range(0..2), pick(rng, &damage).iter().copied());
        }
        if let Err(error) = read_all(&text[..]) {
            let message = format!("{error:#}");
            assert!(error.is::<BadInput>() || error.is::<Place>(), "seed {seed}: {message}");
            assert!(
                message.starts_with("line ") && !message.contains('\n'),
                "seed {seed}: {message}"
            );
        }
    }
}
