//! The samples of one input. A long line is thinned in a way that keeps its peaks and troughs.

use super::DataPoint;

/// This is several points to a pixel, so thinning does not show.
const MOST_POINTS: usize = 8192;

pub struct Curve {
    pub label: String,
    points: Vec<DataPoint>,
    /// Each run of this many samples gives just its lowest and its highest.
    run: u64,
    /// The lowest, highest and last samples of the run in progress, and its length so far.
    pending: Option<([DataPoint; 3], u64)>,
}

impl Curve {
    pub fn new(label: &str) -> Self {
        Self { label: label.into(), points: Vec::new(), run: 1, pending: None }
    }

    pub fn add(&mut self, sample: DataPoint) {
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

    pub fn samples(&self) -> impl Iterator<Item = DataPoint> + Clone {
        self.points.iter().copied().chain(self.pending.into_iter().flat_map(|(samples, _)| samples))
    }
}

/// The samples with the least and the greatest population, the earlier first.
fn extremes(samples: &[DataPoint]) -> [DataPoint; 2] {
    let order = |one: &&DataPoint, other: &&DataPoint| one.1.total_cmp(&other.1);
    let mut both = [samples.iter().min_by(order), samples.iter().max_by(order)]
        .map(|sample| sample.copied().unwrap_or_default());
    both.sort_by_key(|sample| sample.0);
    both
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_thinned_but_keeps_its_order_and_its_peak() {
        let mut line = Curve::new("a");
        for generation in 0..300_001 {
            line.add((generation, if generation == 123_457 { 99 } else { generation % 7 } as f64));
        }
        let samples: Vec<_> = line.samples().collect();
        assert!(samples.len() <= MOST_POINTS + 3 && samples.is_sorted());
        assert!(samples.contains(&(123_457, 99.0)) && samples.last().unwrap().0 == 300_000);
    }
}
