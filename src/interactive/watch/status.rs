//! Lays out the viewer's status line, and its sparkline of the population.

use std::collections::VecDeque;

use crate::pattern::Generation;
use crate::view::Repertoire;

const LONGEST_SPARKLINE: usize = 12;

/// The populations of the last few generations that were shown.
#[derive(Default)]
pub struct Trend(VecDeque<(Generation, u128)>);

impl Trend {
    /// Forgets whatever a rewind or an edit has undone.
    pub fn record(&mut self, generation: Generation, population: u128) {
        self.0.retain(|&(earlier, _)| earlier < generation);
        self.0.push_back((generation, population));
        if self.0.len() > LONGEST_SPARKLINE {
            self.0.pop_front();
        }
    }

    /// The bars are scaled to run from the least population to the greatest.
    pub fn sparkline(&self, charset: Repertoire) -> String {
        let bars = match charset {
            Repertoire::Unicode => ['▁', '▂', '▃', '▄', '▅', '▆', '▇'],
            Repertoire::Ascii => ['_', '.', '-', '=', '+', '*', '#'],
        };
        let populations = || self.0.iter().map(|&(_, population)| population);
        let least = populations().min().unwrap_or(0);
        let range = (populations().max().unwrap_or(0) - least).max(1) as f64;
        let bar =
            |population: u128| bars[((population - least) as f64 / range * 6.0).round() as usize];
        format!("{:LONGEST_SPARKLINE$}", populations().map(bar).collect::<String>())
    }
}

/// Writes a number with commas between the thousands.
pub fn grouped(count: u128) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// Lays out two groups of fields, one at each end. Each field has a rank, and where there is no
/// room for them all the highest ranks are dropped first.
pub fn line(left: &[(u8, String)], right: &[(u8, String)], columns: usize) -> String {
    let joined = |fields: &[(u8, String)], last_rank| {
        let kept = fields.iter().filter(|(rank, text)| *rank <= last_rank && !text.is_empty());
        kept.map(|(_, text)| format!(" {text} ")).collect::<String>()
    };
    let laid_out = |last_rank| {
        let (left, right) = (joined(left, last_rank), joined(right, last_rank));
        let gap = columns.checked_sub(left.chars().count() + right.chars().count())?;
        Some(format!("{left}{:gap$}{right}", ""))
    };
    let last_rank = left.iter().chain(right).map(|&(rank, _)| rank).max().unwrap_or(0);
    (0..=last_rank).rev().find_map(laid_out).unwrap_or_else(|| joined(left, 0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sparkline_spans_its_populations_and_forgets_an_undone_future() {
        let mut trend = Trend::default();
        for (generation, population) in [(0, 10), (1, 13), (2, 500), (3, 900), (2, 16)] {
            trend.record(generation, population);
        }
        assert_eq!(trend.sparkline(Repertoire::Unicode).trim_end(), "▁▄▇");
    }

    #[test]
    fn a_narrow_line_drops_the_least_needed_fields() {
        let (left, right) = ([(0, grouped(1_002_003)), (2, "b".into())], [(1, "c".into())]);
        assert_eq!(line(&left, &right, 18), " 1,002,003  b   c ");
        assert_eq!(line(&left, &right, 15), " 1,002,003   c ");
    }
}
