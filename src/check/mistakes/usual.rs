//! The mistakes that people often make, as far as they can be tried on a start in good time.

use std::collections::HashSet;

use super::Question;
use super::counting::{Counting, Counts, MIDDLE, Weights};
use super::edges::{Edges, Side};
use super::mistake::{Length, Mistake, Output, Update};
use super::simulate::{MOST_UPDATES, updates};
use crate::world::Space;

/// The most generations that a program is taken to have built in.
const MOST_BUILT_IN: u64 = 100;

pub const EDGES: [Edges; 15] = {
    use Side::{Dead, Uncounted, UncountedFromInside, Wraps};
    [
        Edges::Sides([Wraps, Dead, Wraps, Dead]),
        Edges::Sides([Dead, Wraps, Dead, Wraps]),
        Edges::Sides([Wraps, Wraps, Dead, Dead]),
        Edges::Sides([Uncounted, Uncounted, Dead, Dead]),
        Edges::Sides([UncountedFromInside, UncountedFromInside, Dead, Dead]),
        Edges::Sides([Dead, Dead, Uncounted, Uncounted]),
        Edges::all(Side::Frozen),
        Edges::all(Side::ForcedDead),
        Edges::all(Side::Repeated),
        Edges::all(Side::Mirrored),
        Edges::RowsRunOn { wraps: false },
        Edges::RowsRunOn { wraps: true },
        Edges::WrappedButCorners,
        Edges::all(Dead),
        Edges::all(Wraps),
    ]
};

const UPDATES: [Update; 6] = [
    Update::InPlace,
    Update::InPlaceByColumns,
    Update::InPlaceAfterFirst,
    Update::NeverCleared,
    Update::SwappedUncleared,
    Update::SharedRow,
];

pub fn common(question: &Question) -> Vec<Mistake> {
    let more = match question.interval.filter(|_| question.generations() == 0) {
        Some(interval) => Length::NextFrame(interval),
        None => Length::OneMore,
    };
    let mut all = Vec::from([Output::Transposed, Output::UpsideDown].map(Mistake::from));
    all.extend([more, Length::OneFewer, Length::Zero].map(Mistake::from));
    // Under another rule a pattern may well explode, so only small ones are tried.
    if question.start.rule.is_plain() && updates(question) <= 256 * MOST_UPDATES {
        all.push(Counting::Itself.into());
    }
    all.extend(other_edges(question).map(Mistake::from));
    all
}

pub fn rare(question: &Question) -> Vec<Mistake> {
    let lengths = [Length::Always(1), Length::AtLeastOne, Length::RoundedDownToEven];
    let mut all = Vec::from(lengths.map(Mistake::from));
    all.push(Output::Mirrored.into());
    if is_small_grid(question) {
        all.push(Output::Inverted.into());
        all.push(Edges::Endless.into());
        all.extend(UPDATES.map(Mistake::from));
        all.extend(EDGES.into_iter().filter(|it| it.topology().is_none()).map(Mistake::from));
    }
    all
}

/// A program that was written for the other edges or symbols may have a mistake of its own too.
pub fn in_pairs(question: &Question) -> Vec<Mistake> {
    let mut pairs = Vec::new();
    let all = [common(question), rare(question)].concat();
    for own in all.into_iter().filter(|_| is_small_grid(question)) {
        if own.edges.is_none() {
            pairs.extend(other_edges(question).map(|edges| Mistake { edges: Some(edges), ..own }));
        }
        if own.output.is_none() {
            pairs.push(Mistake { output: Some(Output::Inverted), ..own });
        }
    }
    let mut seen = HashSet::new();
    pairs.retain(|&pair| seen.insert(pair));
    pairs
}

/// A program may have its number of generations built in. One answer could fit that by chance.
pub fn fixed_lengths(question: &Question) -> Vec<Mistake> {
    let counts = (2..=MOST_BUILT_IN).filter(|_| is_small_grid(question));
    let edges = || [None].into_iter().chain(other_edges(question).map(Some));
    let with = |count| edges().map(move |edges| Mistake { edges, ..Length::Always(count).into() });
    counts.flat_map(with).collect()
}

/// After several generations the rule cannot be read off the cells, so those nearby are tried.
pub fn small_changes_of_rule(question: &Question) -> Vec<Mistake> {
    let is_worth_trying = question.generations() > 1 && updates(question) <= MOST_UPDATES;
    let Some(right) = Counts::of(question.start.rule).filter(|_| is_worth_trying) else {
        return Vec::new();
    };
    // Birth from nothing would fill the plane.
    let entries = Counts::entries().filter(|&entry| entry != (0, 0));
    let mut rules = Vec::from_iter(entries.clone().map(|entry| right.toggled(entry)));
    for first in entries.clone() {
        let later = entries.clone().filter(|&second| second > first);
        rules.extend(later.map(|second| right.toggled(first).toggled(second)));
    }
    let without = |place: usize| {
        let mut weights = Weights::RIGHT;
        weights.0[place] = 0;
        weights
    };
    let weights = (0..9).filter(|&place| place != MIDDLE).map(without);
    let neighbours = weights.chain([Weights::BESIDE, Weights::DIAGONAL]);
    let neighbours = neighbours.map(|weights| Counting::Neighbours(right, weights));
    rules.into_iter().map(Counting::Rule).chain(neighbours).map(Mistake::from).collect()
}

fn other_edges(question: &Question) -> impl Iterator<Item = Edges> + use<> {
    let space = question.start.space;
    let is_other =
        move |&side: &Side| matches!(space, Space::Finite(..)) && Some(side) != Side::of(space);
    [Side::Wraps, Side::Dead].into_iter().filter(is_other).map(Edges::all)
}

/// Whether it can be run cell by cell.
pub fn is_small_grid(question: &Question) -> bool {
    let start = &question.start;
    start.space.is_finite() && start.rule.is_plain() && updates(question) <= MOST_UPDATES
}
