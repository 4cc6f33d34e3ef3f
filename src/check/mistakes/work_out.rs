//! Works a mistake out from answers of one generation, in which each cell shows what the program
//! makes of one neighbourhood.
//!
//! The inner cells give the rule or the neighbours, whatever the edges do. With those known, the
//! cells along each side give that side. Then all the cells give the rule again, more surely.

use super::Trial;
use super::board::Board;
use super::counting::{Counting, Counts, Weights, state_in};
use super::edges::{Edges, Side};
use super::mistake::{Length, Mistake};
use super::simulate::Stepper;
use super::usual;
use crate::rule::Rule;

/// A mistake at one side can reach this many cells in.
const MARGIN: usize = 2;
/// A larger answer takes too long to go through so many times.
const MOST_CELLS: u128 = 1 << 20;
/// Small answers may allow many kinds of edges, and only so many are tried.
const MOST_EDGES: usize = 32;

struct Evidence {
    right_rule: Rule,
    right_side: Side,
    /// Each start, and the program's next generation.
    steps: Vec<[Board; 2]>,
}

/// Lists candidates, which have still to be held to all the answers.
pub fn mistakes(trials: &[Trial]) -> Vec<Mistake> {
    let Some(evidence) = Evidence::of(trials) else { return Vec::new() };
    let right_edges = Edges::all(evidence.right_side);
    let mut all_edges = Vec::from(usual::EDGES);
    let is_inner = |board: &Board, x, y| sides_near(board, x, y) == [false; 4];
    let Some(inner_counting) = evidence.counting(right_edges, is_inner) else { return Vec::new() };
    all_edges.extend(
        evidence.sides(inner_counting).into_iter().filter(|sides| !usual::EDGES.contains(sides)),
    );
    let mut mistakes = Vec::new();
    for edges in all_edges {
        if let Some(counting) = evidence.counting(edges, |_, _, _| true) {
            let edges = Some(edges).filter(|&edges| edges != right_edges);
            for length in [None, Some(Length::Always(1)), Some(Length::AtLeastOne)] {
                mistakes.push(Mistake { counting, edges, length, ..Mistake::default() });
            }
        }
    }
    mistakes
}

impl Evidence {
    fn of(trials: &[Trial]) -> Option<Self> {
        let start = &trials[0].question.start;
        let is_usable = |trial: &&Trial| {
            trial.question.generations() == 1
                && usual::is_small_grid(trial.question)
                && trial.question.start.frame().size.cells() <= MOST_CELLS
        };
        let step = |Trial { question, answer }: &Trial| {
            let before = question.start.view().to_grid().ok()?;
            let after = answer.on_grid_of(&question.right).ok()??;
            Some([Board::of(&before).ok()?, Board::of(&after).ok()?])
        };
        let steps = Vec::from_iter(trials.iter().filter(is_usable).filter_map(step));
        let evidence = Self { right_rule: start.rule, right_side: Side::of(start.space)?, steps };
        Some(evidence).filter(|evidence| !evidence.steps.is_empty())
    }

    /// Finds a way of counting that gives the chosen cells under these edges. The inner `None` is the
    /// right way.
    fn counting(
        &self,
        edges: Edges,
        is_chosen: impl Fn(&Board, usize, usize) -> bool,
    ) -> Option<Option<Counting>> {
        let mut table = [None; 512];
        for [before, after] in &self.steps {
            for (x, y) in before.places().filter(|&(x, y)| is_chosen(before, x, y)) {
                let lives = after.at(x, y);
                let expected = edges.fixed_state(before, x, y).unwrap_or_else(|| {
                    *table[edges.neighbourhood(before, x, y)].get_or_insert(lives)
                });
                if lives != expected {
                    return None;
                }
            }
        }
        let seen = Vec::from_iter((0..512).filter_map(|cells| Some((cells, table[cells]?))));
        if seen.iter().all(|&(cells, lives)| self.right_rule.next(cells) == lives) {
            return Some(None);
        }
        let right = Counts::of(self.right_rule);
        let found = rule_of(&seen, right).map(Counting::Rule).or_else(|| {
            let weights = neighbours_of(&seen, right?)?;
            Some(Counting::Neighbours(right?, weights))
        });
        found.map(Some)
    }

    /// Finds what each side does, from the cells that are near it and near no other. If the cells
    /// allow several things, all are listed, unless one of them is right.
    fn sides(&self, counting: Option<Counting>) -> Vec<Edges> {
        let rule = counting.map_or(self.right_rule, |counting| counting.rule(self.right_rule));
        let mut all = vec![[self.right_side; 4]];
        for at in 0..4 {
            let only_this = std::array::from_fn(|other| other == at);
            let fits = |&kind: &Side| {
                let stepper = Stepper { rule, edges: Edges::all(kind) };
                self.steps.iter().all(|[before, after]| {
                    let mut near =
                        before.places().filter(|&(x, y)| sides_near(before, x, y) == only_this);
                    near.all(|(x, y)| stepper.next(before, x, y) == after.at(x, y))
                })
            };
            if fits(&self.right_side) {
                continue;
            }
            let with = |mut sides: [Side; 4], kind| {
                sides[at] = kind;
                sides
            };
            let kinds = Side::ALL.into_iter().filter(fits);
            let more = kinds.flat_map(|kind| all.iter().map(move |&sides| with(sides, kind)));
            all = more.take(MOST_EDGES).collect();
        }
        all.into_iter().map(Edges::Sides).collect()
    }
}

/// Whether the cell is near the left, top, right and bottom side.
fn sides_near(board: &Board, x: usize, y: usize) -> [bool; 4] {
    [x < MARGIN, y < MARGIN, x + MARGIN >= board.width, y + MARGIN >= board.height]
}

/// Reads the rule off the neighbourhoods that were seen. Counts that never came up stay right.
fn rule_of(seen: &[(usize, bool)], right: Option<Counts>) -> Option<Counts> {
    let mut counts = right.unwrap_or_default();
    for &(cells, lives) in seen {
        if counts.lives(Weights::RIGHT, cells) != lives {
            counts = counts.toggled((state_in(cells), Weights::RIGHT.sum(cells)));
        }
    }
    gives(seen, counts, Weights::RIGHT).then_some(counts)
}

fn neighbours_of(seen: &[(usize, bool)], right: Counts) -> Option<Weights> {
    Weights::all().filter(|&weights| gives(seen, right, weights)).min_by_key(|it| it.changes())
}

fn gives(seen: &[(usize, bool)], counts: Counts, weights: Weights) -> bool {
    seen.iter().all(|&(cells, lives)| counts.lives(weights, cells) == lives)
}
