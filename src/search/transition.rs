//! The clauses that tie a cell to the nine cells before it, made from the rule's table.
//!
//! A rule that only counts neighbours gets counters, which nearby cells share, as in Knuth's TAOCP
//! 7.2.2.2. That takes a third of the clauses, and the solver learns facts about the counts, which
//! is several times faster. Any other rule has its table covered directly.

use super::clauses::{Clauses, Literal};
use super::counter::Counter;
use super::cover::{InputBox, cover};
use crate::rule::Rule;
use crate::system::memory::OutOfMemory;
use crate::world::{Point, QuickMap, remember};

/// The place of the cell itself among the nine, in reading order.
const MIDDLE: usize = 4;

pub struct Transition {
    /// These are the inputs under which the cell dies, and those under which it lives.
    covers: [Vec<InputBox>; 2],
    counting: Option<Counting>,
}

struct Counting {
    /// Each of the nine places that is counted has `true`.
    neighbours: [bool; 9],
    /// The rule treats all counts from this one up alike.
    cap: usize,
    sums: QuickMap<[Counter; 2], Counter>,
}

fn bit(place: usize) -> usize {
    256 >> place
}

impl Transition {
    pub fn of(rule: Rule) -> Self {
        let matters =
            |place| (0..512).any(|cells| rule.next(cells) != rule.next(cells ^ bit(place)));
        let neighbours: [bool; 9] = std::array::from_fn(|place| place != MIDDLE && matters(place));
        let counted = || (0..9).filter(|&place| neighbours[place]).map(bit);
        let by_count = |count: usize, is_alive: bool| {
            rule.next(counted().take(count).sum::<usize>() + bit(MIDDLE) * usize::from(is_alive))
        };
        let count_of = |cells: usize| counted().filter(|bit| cells & bit != 0).count();
        if (0..512).any(|it| rule.next(it) != by_count(count_of(it), it & bit(MIDDLE) != 0)) {
            let lives =
                |nine: &[u8]| rule.next(nine.iter().fold(0, |all, &it| 2 * all + usize::from(it)));
            let covers = [false, true].map(|value| cover(&[1; 9], |nine| lives(nine) == value));
            return Self { covers, counting: None };
        }
        let changes_at = |&count: &usize| {
            [false, true].iter().any(|&it| by_count(count, it) != by_count(count - 1, it))
        };
        let cap = (1..=8).rfind(changes_at).unwrap_or(1);
        let half = cap.min(4) as u8;
        let lives = |inputs: &[u8]| by_count(usize::from(inputs[0] + inputs[1]), inputs[2] == 1);
        let covers =
            [false, true].map(|value| cover(&[half, half, 1], |inputs| lives(inputs) == value));
        Self { covers, counting: Some(Counting { neighbours, cap, sums: QuickMap::default() }) }
    }

    /// Requires `next` to be what the rule makes of the cell at `at`. `before` gives each cell.
    pub fn add(
        &mut self,
        at: Point,
        before: impl Fn(Point) -> Literal,
        next: Literal,
        clauses: &mut Clauses,
    ) -> Result<(), OutOfMemory> {
        let inputs = match &mut self.counting {
            Some(counting) => {
                let [sides, rest] = counting.halves(at, &before, clauses)?;
                vec![sides, rest, Counter::of(before(at))]
            }
            None => at.neighbourhood().map(|cell| Counter::of(before(cell))).into(),
        };
        for (value, boxes) in [false, true].into_iter().zip(&self.covers) {
            for ranges in boxes {
                let outside = inputs.iter().zip(ranges).flat_map(|(input, &[low, high])| {
                    [!input.at_least(low.into()), input.at_least(usize::from(high) + 1)]
                });
                clauses.add([next.is(value)].into_iter().chain(outside))?;
            }
        }
        Ok(())
    }

    /// No later generation can share the counters so far.
    pub fn start_generation(&mut self) {
        self.counting.iter_mut().for_each(|counting| counting.sums = QuickMap::default());
    }
}

impl Counting {
    /// Counts the neighbours in two groups of four, each of two pairs. The grouping is mirrored in odd
    /// columns and in odd rows, so that nearby cells ask for the same sums and can share them.
    fn halves(
        &mut self,
        at: Point,
        before: impl Fn(Point) -> Literal,
        clauses: &mut Clauses,
    ) -> Result<[Counter; 2], OutOfMemory> {
        let [across, down] = [at.x, at.y].map(|it| if it % 2 == 0 { 1 } else { -1 });
        let sides = [[(-1, 0), (-1, down)], [(1, 0), (1, down)]];
        let rest = [[(0, -down), (across, -down)], [(-across, -down), (0, down)]];
        let neighbours = self.neighbours;
        let cell = |(x, y): (i64, i64)| match neighbours[(3 * y + x + 4) as usize] {
            true => before(at + Point::new(x, y)),
            false => Literal::FALSE,
        };
        let mut group = |pairs: [[(i64, i64); 2]; 2]| {
            let [one, other] = pairs.map(|pair| {
                let mut pair = pair.map(cell);
                pair.sort_unstable();
                self.sum(pair.map(Counter::of), clauses)
            });
            self.sum([one?, other?], clauses)
        };
        Ok([group(sides)?, group(rest)?])
    }

    fn sum(&mut self, parts: [Counter; 2], clauses: &mut Clauses) -> Result<Counter, OutOfMemory> {
        if let Some(known) = self.sums.get(&parts) {
            return Ok(known.clone());
        }
        let sum = parts[0].plus(&parts[1], self.cap, clauses)?;
        remember(&mut self.sums, parts, sum.clone())?;
        Ok(sum)
    }
}
