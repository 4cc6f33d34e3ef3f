//! Writes the parts of a chart as SVG: the axes, lines, a band and the legend.

use std::io::{self, Write};

use super::DataPoint;
use crate::pattern::Generation;
use crate::view::{cut, printable, xml_text};

const LEFT: f64 = 84.0;
const TOP: f64 = 24.0;
const RIGHT: f64 = 804.0;
const BOTTOM: f64 = 424.0;
/// The legend has room to name this many lines.
pub const MOST_LINES: usize = 20;
/// Okabe and Ito chose these so that colour-blind readers can tell them apart.
const COLOURS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];

/// A chart that is being written.
pub struct Plot<'a> {
    out: &'a mut dyn Write,
    across: ChartAxis,
    up: ChartAxis,
    legend_rows: usize,
}

impl<'a> Plot<'a> {
    /// Writes axes that cover these generations and this population.
    pub fn start(
        out: &'a mut dyn Write,
        generations: impl Iterator<Item = Generation> + Clone,
        most_population: u128,
    ) -> io::Result<Self> {
        let (first, last) = (generations.clone().min(), generations.max());
        let across = ChartAxis::covering(first.unwrap_or(0), last.unwrap_or(0));
        let up = ChartAxis::covering(0, most_population);
        writeln!(
            out,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="1024" height="480" viewBox="0 0 1024 480" font-family="sans-serif" font-size="13" fill="#333" stroke="none">
<rect width="100%" height="100%" fill="#fff"/>"##
        )?;
        for (share, text) in across.ticks() {
            let (x, y) = (LEFT + share * (RIGHT - LEFT), BOTTOM + 20.0);
            writeln!(out, r##"<path d="M{x:.1} {TOP}V{BOTTOM}" stroke="#e6e6e6"/>"##)?;
            writeln!(out, r#"<text x="{x:.1}" y="{y}" text-anchor="middle">{text}</text>"#)?;
        }
        for (share, text) in up.ticks() {
            let (x, y) = (LEFT - 8.0, BOTTOM - share * (BOTTOM - TOP));
            writeln!(out, r##"<path d="M{LEFT} {y:.1}H{RIGHT}" stroke="#e6e6e6"/>"##)?;
            writeln!(out, r#"<text x="{x}" y="{:.1}" text-anchor="end">{text}</text>"#, y + 4.0)?;
        }
        let x = LEFT.midpoint(RIGHT);
        let y = TOP.midpoint(BOTTOM);
        let below = BOTTOM + 44.0;
        writeln!(
            out,
            r##"<path d="M{LEFT} {TOP}V{BOTTOM}H{RIGHT}" fill="none" stroke="#333"/>
<text x="{x}" y="{below}" text-anchor="middle">generation</text>
<text transform="translate(18 {y}) rotate(-90)" text-anchor="middle">population</text>"##
        )?;
        Ok(Self { out, across, up, legend_rows: 0 })
    }

    /// Draws a line in the next colour. A single sample is drawn as a dot.
    pub fn line(
        &mut self,
        label: &str,
        samples: impl Iterator<Item = DataPoint>,
    ) -> io::Result<()> {
        let mut points = self.points(samples);
        let thickness = if points.len() == 1 { 7.0 } else { 1.5 };
        if points.len() == 1 {
            points.extend_from_within(..);
        }
        let dashes = ["none", "7 4", "1 4"][self.legend_rows / COLOURS.len()];
        let colour = COLOURS[self.legend_rows % COLOURS.len()];
        let pen = format!(
            r#"fill="none" stroke="{colour}" stroke-dasharray="{dashes}" stroke-linecap="round" stroke-linejoin="round""#
        );
        let points = points.join(" ");
        let title = xml_text(label);
        writeln!(
            self.out,
            r#"<polyline {pen} stroke-width="{thickness}" points="{points}"><title>{title}</title></polyline>"#
        )?;
        self.add_to_legend(&format!(r#"{pen} stroke-width="2.5""#), &cut(&printable(label), 22))
    }

    pub fn band(
        &mut self,
        label: &str,
        outline: impl Iterator<Item = DataPoint>,
    ) -> io::Result<()> {
        let pen = r##"fill="#b3d5e8" stroke="#b3d5e8" stroke-linejoin="round""##;
        let points = self.points(outline);
        // The outline of a single generation has four points and no width.
        let thickness = if points.len() == 4 { 14 } else { 1 };
        let points = points.join(" ");
        writeln!(self.out, r#"<polygon {pen} stroke-width="{thickness}" points="{points}"/>"#)?;
        self.add_to_legend(&format!(r#"{pen} stroke-width="10""#), label)
    }

    fn points(&self, samples: impl Iterator<Item = DataPoint>) -> Vec<String> {
        let point = |(generation, population): DataPoint| {
            let across = (generation - self.across.first) as f64 / self.across.length();
            let up = population / self.up.length();
            format!("{:.1},{:.1}", LEFT + across * (RIGHT - LEFT), BOTTOM - up * (BOTTOM - TOP))
        };
        samples.map(point).collect()
    }

    fn add_to_legend(&mut self, pen: &str, label: &str) -> io::Result<()> {
        let (x, y) = (RIGHT + 24.0, TOP + 6.0 + 19.0 * self.legend_rows as f64);
        self.legend_rows += 1;
        writeln!(self.out, r#"<path d="M{x} {y}h22" {pen}/>"#)?;
        writeln!(self.out, r#"<text x="{}" y="{}">{}</text>"#, x + 30.0, y + 4.0, xml_text(label))
    }
}

/// A range of whole numbers that starts and ends on round ticks.
struct ChartAxis {
    first: u128,
    step: u128,
    steps: u128,
}

impl ChartAxis {
    fn covering(low: u128, high: u128) -> Self {
        let mut round = (0..=37).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u128.pow(power)));
        let step = round.find(|step| (high - low).div_ceil(*step) <= 8).unwrap_or(high);
        let first = low - low % step;
        Self { first, step, steps: (high - first).div_ceil(step).max(1) }
    }

    fn length(&self) -> f64 {
        self.step as f64 * self.steps as f64
    }

    /// Each tick's share of the way along the axis, and its text.
    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let value = |n| self.first.saturating_add(self.step.saturating_mul(n));
        let is_long = value(self.steps) >= 10_000_000;
        (0..=self.steps).map(move |n| {
            let value = value(n);
            let text = if is_long && value > 0 { format!("{value:e}") } else { value.to_string() };
            (n as f64 / self.steps as f64, text)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_axis_has_round_ticks_that_cover_its_values() {
        let ticks = |low, high| {
            ChartAxis::covering(low, high)
                .ticks()
                .map(|(_, text)| text)
                .collect::<Vec<_>>()
                .join(" ")
        };
        assert_eq!(ticks(0, 0), "0 1");
        assert_eq!(ticks(130, 1103), "0 200 400 600 800 1000 1200");
        assert_eq!(ticks(0, 1 << 62), "0 1e18 2e18 3e18 4e18 5e18");
    }
}
