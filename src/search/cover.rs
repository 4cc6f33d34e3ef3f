//! Covers the inputs for which a small function holds with boxes that are as large as can be.
//!
//! Each input is a small number: a count of neighbours, or 0 or 1 for a cell. "The inputs are outside
//! this box" is one clause, so larger boxes make shorter clauses, which a solver can use sooner.

use std::collections::HashMap;

/// The least and the greatest value of each input.
pub type InputBox = Vec<[u8; 2]>;

/// If there are more boxes than this, those that the others cover are left out.
const PRUNE_ABOVE: usize = 150;

struct Finder<F> {
    holds: F,
    known: HashMap<InputBox, bool>,
}

/// Each input runs from 0 to its entry in `greatest`.
pub fn cover(greatest: &[u8], holds: impl Fn(&[u8]) -> bool) -> Vec<InputBox> {
    let mut finder = Finder { holds, known: HashMap::new() };
    let mut boxes = vec![InputBox::new()];
    for &most in greatest {
        let ranges = || (0..=most).flat_map(|low| (low..=most).map(move |high| [low, high]));
        let longer = |start: InputBox| ranges().map(move |range| [&start[..], &[range]].concat());
        boxes = boxes.into_iter().flat_map(longer).collect();
    }
    boxes.retain(|it| finder.holds_in(it) && !finder.can_widen(it, greatest));
    if boxes.len() > PRUNE_ABOVE { without_redundant(boxes) } else { boxes }
}

impl<F: Fn(&[u8]) -> bool> Finder<F> {
    fn holds_in(&mut self, inputs: &InputBox) -> bool {
        if let Some(&known) = self.known.get(inputs) {
            return known;
        }
        let holds = match halves(inputs) {
            Some(halves) => halves.iter().all(|half| self.holds_in(half)),
            None => (self.holds)(&Vec::from_iter(inputs.iter().map(|&[only, _]| only))),
        };
        self.known.insert(inputs.clone(), holds);
        holds
    }

    fn can_widen(&mut self, inputs: &InputBox, greatest: &[u8]) -> bool {
        inputs.iter().zip(greatest).enumerate().any(|(at, (&[low, high], &most))| {
            let wider = [[low.saturating_sub(1), high], [low, most.min(high + 1)]];
            let mut wider = wider.into_iter().filter(|&range| range != [low, high]);
            wider.any(|range| self.holds_in(&with_range(inputs, at, range)))
        })
    }
}

fn with_range(inputs: &InputBox, at: usize, range: [u8; 2]) -> InputBox {
    let mut changed = inputs.clone();
    changed[at] = range;
    changed
}

/// Cuts a box in two, unless it is a single point.
fn halves(inputs: &InputBox) -> Option<[InputBox; 2]> {
    let at = inputs.iter().position(|[low, high]| low < high)?;
    let [low, high] = inputs[at];
    Some([[low, low], [low + 1, high]].map(|range| with_range(inputs, at, range)))
}

fn points(inputs: &InputBox) -> Vec<InputBox> {
    halves(inputs)
        .map_or_else(|| vec![inputs.clone()], |halves| halves.iter().flat_map(points).collect())
}

/// Drops each box whose points are all in others, the smallest first.
fn without_redundant(mut boxes: Vec<InputBox>) -> Vec<InputBox> {
    let mut coverings = HashMap::<InputBox, u32>::new();
    boxes.iter().flat_map(points).for_each(|point| *coverings.entry(point).or_default() += 1);
    boxes.sort_by_cached_key(|inputs| points(inputs).len());
    boxes.retain(|inputs| {
        let is_needed = points(inputs).iter().any(|point| coverings[point] == 1);
        for point in points(inputs).into_iter().filter(|_| !is_needed) {
            coverings.entry(point).and_modify(|count| *count -= 1);
        }
        is_needed
    });
    boxes
}
