//! Population against generation, as SVG.

use std::io::{self, Write};

use super::{cut, printable, xml_text};
use crate::world::Generation;

const LEFT: f64 = 84.0;
const TOP: f64 = 24.0;
const WIDTH: f64 = 720.0;
const HEIGHT: f64 = 400.0;
const LEGEND_WIDTH: f64 = 220.0;
const MOST_IN_LEGEND: usize = 20;
/// Several to a pixel. Past this a line is thinned.
const MOST_POINTS: usize = 8192;
/// Okabe and Ito's, which the colour-blind can tell apart.
const COLOURS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];

#[derive(Default)]
pub struct Chart {
    lines: Vec<Line>,
}

type Sample = (Generation, u128);

struct Line {
    label: String,
    points: Vec<Sample>,
    /// Once it has been thinned, each run of this many samples gives just its lowest and highest.
    run: u64,
    /// The lowest, highest and last of the run in progress, and its length so far.
    pending: Option<([Sample; 3], u64)>,
}

impl Line {
    fn add(&mut self, sample: Sample) {
        let ([low, high, _], length) = self.pending.take().unwrap_or(([sample; 3], 0));
        let [low, high] = extremes(&[low, high, sample]);
        if length + 1 < self.run {
            self.pending = Some(([low, high, sample], length + 1));
            return;
        }
        self.points.push(low);
        self.points.extend((self.run > 1).then_some(high));
        if self.points.len() >= MOST_POINTS {
            self.points = self.points.chunks(4).flat_map(extremes).collect();
            self.run = (2 * self.run).max(4);
        }
    }

    fn samples(&self) -> impl Iterator<Item = Sample> {
        self.points.iter().copied().chain(self.pending.into_iter().flat_map(|(samples, _)| samples))
    }
}

/// The samples with the least and the greatest population, the earlier first.
fn extremes(samples: &[Sample]) -> [Sample; 2] {
    let population = |sample: &&Sample| sample.1;
    let mut both = [samples.iter().min_by_key(population), samples.iter().max_by_key(population)]
        .map(|sample| sample.copied().unwrap_or_default());
    both.sort();
    both
}

/// A range of whole numbers that starts and ends on round ticks.
struct Axis {
    first: u128,
    step: u128,
    steps: u128,
}

impl Axis {
    fn covering(low: u128, high: u128) -> Self {
        let round = (0..=37).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u128.pow(power)));
        let step = round.into_iter().find(|step| (high - low).div_ceil(*step) <= 8).unwrap_or(high);
        let first = low - low % step;
        Self { first, step, steps: (high - first).div_ceil(step).max(1) }
    }

    /// From 0 to 1.
    fn place(&self, value: u128) -> f64 {
        (value - self.first) as f64 / (self.step as f64 * self.steps as f64)
    }

    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let is_long = self.first.saturating_add(self.step.saturating_mul(self.steps)) >= 10_000_000;
        (0..=self.steps).map(move |n| {
            let value = self.first.saturating_add(self.step.saturating_mul(n));
            let text = if is_long && value > 0 { format!("{value:e}") } else { value.to_string() };
            (n as f64 / self.steps as f64, text)
        })
    }
}

impl Chart {
    pub fn start_line(&mut self, label: &str) {
        self.lines.push(Line {
            label: printable(label).into_owned(),
            points: Vec::new(),
            run: 1,
            pending: None,
        });
    }

    /// Adds a point to the line that was started last.
    pub fn add(&mut self, generation: Generation, population: u128) {
        if let Some(line) = self.lines.last_mut() {
            line.add((generation, population));
        }
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let all = || self.lines.iter().flat_map(Line::samples);
        let generations = || all().map(|(generation, _)| generation);
        let across =
            Axis::covering(generations().min().unwrap_or(0), generations().max().unwrap_or(0));
        let up = Axis::covering(0, all().map(|(_, population)| population).max().unwrap_or(0));
        let (right, bottom) = (LEFT + WIDTH, TOP + HEIGHT);
        let (width, height) = (right + LEGEND_WIDTH, bottom + 56.0);
        writeln!(
            out,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13" fill="#333">
<rect width="100%" height="100%" fill="#fff"/>"##
        )?;
        for (place, text) in across.ticks() {
            let x = LEFT + place * WIDTH;
            writeln!(out, r##"<path d="M{x:.1} {TOP}V{bottom}" stroke="#e6e6e6"/>"##)?;
            writeln!(
                out,
                r#"<text x="{x:.1}" y="{}" text-anchor="middle">{text}</text>"#,
                bottom + 20.0
            )?;
        }
        for (place, text) in up.ticks() {
            let y = bottom - place * HEIGHT;
            writeln!(out, r##"<path d="M{LEFT} {y:.1}H{right}" stroke="#e6e6e6"/>"##)?;
            writeln!(
                out,
                r#"<text x="{}" y="{:.1}" text-anchor="end">{text}</text>"#,
                LEFT - 8.0,
                y + 4.0
            )?;
        }
        writeln!(
            out,
            r##"<path d="M{LEFT} {TOP}V{bottom}H{right}" fill="none" stroke="#333"/>
<text x="{}" y="{}" text-anchor="middle">generation</text>
<text transform="translate(18 {}) rotate(-90)" text-anchor="middle">population</text>"##,
            LEFT + WIDTH / 2.0,
            bottom + 44.0,
            TOP + HEIGHT / 2.0,
        )?;
        for (index, line) in self.lines.iter().enumerate() {
            let place = |(generation, population)| {
                format!(
                    "{:.1},{:.1}",
                    LEFT + across.place(generation) * WIDTH,
                    bottom - up.place(population) * HEIGHT
                )
            };
            let mut points: Vec<_> = line.samples().map(place).collect();
            let is_dot = points.len() == 1;
            if is_dot {
                points.extend_from_within(..);
            }
            let dashes = ["none", "7 4", "1 4"][index / COLOURS.len() % 3];
            let colour = COLOURS[index % COLOURS.len()];
            let pen = format!(
                r#"fill="none" stroke="{colour}" stroke-dasharray="{dashes}" stroke-linecap="round" stroke-linejoin="round""#
            );
            let (thickness, title) = (if is_dot { 7.0 } else { 1.5 }, xml_text(&line.label));
            writeln!(
                out,
                r#"<polyline {pen} stroke-width="{thickness}" points="{}"><title>{title}</title></polyline>"#,
                points.join(" ")
            )?;
            let (x, y) = (right + 24.0, TOP + 6.0 + 19.0 * index as f64);
            if index < MOST_IN_LEGEND {
                writeln!(out, r#"<path d="M{x} {y}h22" {pen} stroke-width="2.5"/>"#)?;
                writeln!(
                    out,
                    r#"<text x="{}" y="{}">{}</text>"#,
                    x + 30.0,
                    y + 4.0,
                    xml_text(&cut(&line.label, 22))
                )?;
            } else if index == MOST_IN_LEGEND {
                writeln!(
                    out,
                    r#"<text x="{x}" y="{}">and {} more</text>"#,
                    y + 4.0,
                    self.lines.len() - index
                )?;
            }
        }
        writeln!(out, "</svg>")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_thinned_but_keeps_its_order_and_its_peak() {
        let mut chart = Chart::default();
        chart.start_line("a");
        (0..300_001).for_each(|generation| {
            chart.add(generation, if generation == 123_457 { 99 } else { generation % 7 })
        });
        let samples: Vec<_> = chart.lines[0].samples().collect();
        assert!(samples.len() <= MOST_POINTS + 3 && samples.is_sorted());
        assert!(samples.contains(&(123_457, 99)) && samples.last().unwrap().0 == 300_000);
    }

    #[test]
    fn an_axis_has_round_ticks_that_cover_its_values() {
        let ticks = |low, high| {
            Axis::covering(low, high).ticks().map(|(_, text)| text).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(ticks(0, 0), "0 1");
        assert_eq!(ticks(130, 1103), "0 200 400 600 800 1000 1200");
        assert_eq!(ticks(0, 1 << 62), "0 1e18 2e18 3e18 4e18 5e18");
    }
}
