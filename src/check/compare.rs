//! Finds where two rectangles of cells differ, with their top-left corners aligned.
//!
//! They are compared row by row, unless they are vast: then as quadtrees, each pair of distinct
//! nodes once.

use anyhow::Result;

use crate::system::memory;
use crate::world::{LEAF_LEVEL, Node, QuickMap, Rect, Size, Tree, View};

/// The most words that are compared by rows.
const MOST_WORDS: u128 = 1 << 26;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Difference {
    /// Cells that are wanted alive and found dead.
    pub only_wanted: u128,
    pub only_found: u128,
    /// The row and column of the first differing cell in reading order, counted from the corner.
    pub first: Option<(u64, u64)>,
}

impl Difference {
    /// Adds the differences of a part whose corner is at this column and row.
    fn add(&mut self, part: Self, x: u64, y: u64) {
        self.only_wanted += part.only_wanted;
        self.only_found += part.only_found;
        let first = part.first.map(|(row, column)| (y + row, x + column));
        self.first = self.first.into_iter().chain(first).min();
    }
}

/// The two views that are compared. Cells outside a view count as dead.
#[derive(Clone, Copy)]
pub struct Comparison<'a> {
    pub found: View<'a>,
    pub wanted: View<'a>,
}

impl Comparison<'_> {
    /// The size that covers both.
    pub fn size(self) -> Size {
        let found = self.found.size();
        let wanted = self.wanted.size();
        Size::new(found.width.max(wanted.width), found.height.max(wanted.height))
    }

    /// Whether the cell at this column and row is alive as found, and as wanted.
    pub fn cell(self, x: u64, y: u64) -> [bool; 2] {
        [self.found, self.wanted].map(|view| {
            let mut word = [0];
            read(view, x, y, &mut word);
            word[0] & 1 == 1
        })
    }

    pub fn difference(self) -> Result<Difference> {
        let size = self.size();
        let words = u128::from(size.width.div_ceil(64));
        if words <= MOST_WORDS >> 10 && words * u128::from(size.height) <= MOST_WORDS {
            return Ok(self.by_rows(0, 0, size));
        }
        let tree = |view: View| view.to_tree(view.window().corner);
        let trees = [tree(self.found)?, tree(self.wanted)?];
        // Each is centred on its corner, so only the south-east quarter holds cells.
        let squares = trees.each_ref().map(|tree| match tree.level() {
            LEAF_LEVEL => (tree.root(), LEAF_LEVEL),
            level => (tree.store().quarters(tree.root())[3], level - 1),
        });
        let mut walk = Walk { comparison: self, trees: &trees, known: QuickMap::default() };
        walk.difference(squares, squares[0].1.max(squares[1].1), 0, 0)
    }

    /// Compares, row by row, the part of this size whose corner is at this column and row.
    fn by_rows(self, left: u64, top: u64, size: Size) -> Difference {
        let mut found = vec![0; size.width.div_ceil(64) as usize];
        let mut wanted = found.clone();
        let mut difference = Difference::default();
        for y in 0..size.height {
            read(self.found, left, top + y, &mut found);
            read(self.wanted, left, top + y, &mut wanted);
            for (x, (found, wanted)) in (0..).step_by(64).zip(found.iter().zip(&wanted)) {
                let wrong = (found ^ wanted) & u64::MAX >> 64u64.saturating_sub(size.width - x);
                if wrong != 0 {
                    let count = |alive: &u64| (wrong & alive).count_ones().into();
                    let first = Some((0, wrong.trailing_zeros().into()));
                    let part =
                        Difference { only_wanted: count(wanted), only_found: count(found), first };
                    difference.add(part, x, y);
                }
            }
        }
        difference
    }
}

/// Fills `words` with row `y` of the view from column `x` on.
fn read(view: View, x: u64, y: u64, words: &mut [u64]) {
    let Rect { corner, size } = view.window();
    words.fill(0);
    if x < size.width && y < size.height {
        let width = (size.width - x).min(64 * words.len() as u64);
        let row = view.within(Rect::new(corner.offset(x, y), Size::new(width, 1)));
        row.read_row(0, &mut words[..width.div_ceil(64) as usize]);
    }
}

/// A node and its level. It may stand for the top-left part of a larger square, empty otherwise.
type LevelledNode = (Node, u32);

struct Walk<'a> {
    comparison: Comparison<'a>,
    trees: &'a [Tree; 2],
    known: QuickMap<[LevelledNode; 2], Difference>,
}

impl Walk<'_> {
    fn difference(
        &mut self,
        pair: [LevelledNode; 2],
        level: u32,
        x: u64,
        y: u64,
    ) -> Result<Difference> {
        if pair.iter().all(|(node, _)| node.is_empty()) {
            return Ok(Difference::default());
        } else if let Some(&known) = self.known.get(&pair) {
            return Ok(known);
        }
        let mut difference = Difference::default();
        if level == LEAF_LEVEL {
            difference = self.comparison.by_rows(x, y, Size::new(1 << level, 1 << level));
        } else {
            let quarters = [0, 1].map(|side| match pair[side] {
                (node, own) if own == level && !node.is_empty() => {
                    self.trees[side].store().quarters(node).map(|node| (node, level - 1))
                }
                small => [small, (Node::EMPTY, 0), (Node::EMPTY, 0), (Node::EMPTY, 0)],
            });
            let half = 1 << (level - 1);
            for (n, (dx, dy)) in
                [(0, 0), (half, 0), (0, half), (half, half)].into_iter().enumerate()
            {
                let pair = quarters.map(|four| four[n]);
                difference.add(self.difference(pair, level - 1, x + dx, y + dy)?, dx, dy);
            }
        }
        if self.known.len() == self.known.capacity() {
            let bytes = 4 * self.known.len() * size_of::<([LevelledNode; 2], Difference)>();
            memory::check(bytes as u128, "comparing these patterns")?;
        }
        self.known.insert(pair, difference);
        Ok(difference)
    }
}
