//! The population and the live cells' box of a tree, worked out once for each distinct node.

use std::hash::Hash;

use super::span::{Span, quarter_corners};
use super::{LEAF_LEVEL, Leaf, Node, Store, Tree};
use crate::world::thumbnail::SquareCounts;
use crate::world::{Detail, Point, QuickMap, Rect, Summary, remember};

/// A cache may always have this many entries, or measuring a repetitive tree could take for ever.
const LEAST_CACHE: usize = 7000;
/// This many entries take 6 MB. A larger cache is not kept from one summary to the next.
const MOST_KEPT: usize = 57_000;

/// Some live cells: how many, and their box as seen from a node's corner.
#[derive(Clone, Copy)]
pub struct Extent {
    pub population: u128,
    pub span: Span,
}

/// Caches the measurements of one store's nodes. A garbage collection invalidates it.
#[derive(Default)]
pub struct Extents {
    known: QuickMap<Node, Extent>,
    /// The cache is cleared at this many entries, because by then most are for nodes no longer in
    /// use.
    limit: usize,
}

impl Tree {
    pub fn summary(&self, window: Rect) -> Summary {
        self.summary_with(window, &mut Extents::default())
    }

    /// This is quick for a tree that shares most of its nodes with those measured before.
    pub fn summary_with(&self, window: Rect, extents: &mut Extents) -> Summary {
        let Extents { known, limit } = extents;
        let is_fresh = known.is_empty();
        let mut measurer = Measurer { whole: std::mem::take(known), ..Measurer::new(&self.store) };
        let extent = measurer.part(self.root, self.level, self.span_of(window));
        *known = measurer.whole;
        if is_fresh {
            *limit = (4 * known.len()).clamp(LEAST_CACHE, MOST_KEPT);
        }
        if known.len() >= *limit {
            known.clear();
            known.shrink_to(*limit);
        }
        let Some(Extent { population, span }) = extent else { return Summary::default() };
        let (left, top) = self.corner();
        let at = |x, y| Point::new((left + x) as i64, (top + y) as i64);
        let live_box = Rect::spanning(at(span.left, span.top), at(span.right - 1, span.bottom - 1));
        Summary { population, live_box: Some(live_box) }
    }

    /// How many of the aligned squares of this level hold a live cell.
    pub fn occupied_squares(&self, level: u32) -> u128 {
        fn count(store: &Store, node: Node, height: u32, known: &mut QuickMap<Node, u128>) -> u128 {
            if node.is_empty() || height == 0 {
                return (!node.is_empty()).into();
            } else if let Some(&squares) = known.get(&node) {
                return squares;
            }
            let squares = store
                .quarters(node)
                .into_iter()
                .map(|quarter| count(store, quarter, height - 1, known))
                .sum();
            cache(known, node, squares);
            squares
        }
        count(&self.store, self.root, self.level.saturating_sub(level), &mut QuickMap::default())
    }

    pub(in crate::world) fn count_squares(&self, window: Rect, counts: &mut SquareCounts) {
        Measurer::new(&self.store).count_squares(
            self.root,
            self.level,
            self.span_of(window),
            counts,
        );
    }

    pub(super) fn measure(&self, window: Span) -> Option<Extent> {
        Measurer::new(&self.store).part(self.root, self.level, window)
    }
}

struct Measurer<'a> {
    store: &'a Store,
    whole: QuickMap<Node, Extent>,
    /// Along a window's edge, the nodes of one level are all cut alike.
    cut: QuickMap<(Node, Span), Option<Extent>>,
}

impl<'a> Measurer<'a> {
    fn new(store: &'a Store) -> Self {
        Self { store, whole: QuickMap::default(), cut: QuickMap::default() }
    }

    fn part(&mut self, node: Node, level: u32, window: Span) -> Option<Extent> {
        let window = window.clipped(level).filter(|_| !node.is_empty())?;
        if window.covers(level) {
            return self.all(node, level);
        } else if level == LEAF_LEVEL {
            let cells = self.store.cells(node);
            let mask = window.mask();
            return of_leaf(std::array::from_fn(|y| cells[y] & mask[y]));
        } else if let Some(&known) = self.cut.get(&(node, window)) {
            return known;
        }
        let extent = self.of_quarters(node, level, |this, quarter, (x, y)| {
            this.part(quarter, level - 1, window.seen_from(x, y))
        });
        cache(&mut self.cut, (node, window), extent);
        extent
    }

    /// Goes down to nodes well under the size of a square, and counts each where its centre is.
    fn count_squares(&mut self, node: Node, level: u32, window: Span, counts: &mut SquareCounts) {
        if node.is_empty() || window.clipped(level).is_none() {
            return;
        }
        let finer = if counts.detail == Detail::Presence { 1 } else { 2 };
        if level > LEAF_LEVEL && level + finer > counts.shrink {
            for (quarter, (x, y)) in
                self.store.quarters(node).into_iter().zip(quarter_corners(level))
            {
                self.count_squares(quarter, level - 1, window.seen_from(x, y), counts);
            }
            return;
        }
        let population = match counts.detail {
            Detail::Presence if window.covers(level) => 1,
            _ => self.part(node, level, window).map_or(0, |extent| extent.population),
        };
        let half = 1 << (level - 1);
        counts.add(half - window.left, half - window.top, population as f32);
    }

    fn all(&mut self, node: Node, level: u32) -> Option<Extent> {
        if node.is_empty() {
            return None;
        } else if level == LEAF_LEVEL {
            return of_leaf(self.store.cells(node));
        } else if let Some(&known) = self.whole.get(&node) {
            return Some(known);
        }
        let extent =
            self.of_quarters(node, level, |this, quarter, _| this.all(quarter, level - 1))?;
        // The lowest branches are most of a tree, and as quick to count as to look up.
        if level > LEAF_LEVEL + 1 {
            cache(&mut self.whole, node, extent);
        }
        Some(extent)
    }

    fn of_quarters(
        &mut self,
        node: Node,
        level: u32,
        measure: impl Fn(&mut Self, Node, (i128, i128)) -> Option<Extent>,
    ) -> Option<Extent> {
        let quarters = self.store.quarters(node).into_iter().zip(quarter_corners(level));
        let extents = quarters.filter_map(|(quarter, (x, y))| {
            let Extent { population, span } = measure(self, quarter, (x, y))?;
            Some(Extent { population, span: span.seen_from(-x, -y) })
        });
        // Only a tree that is about to be refused as out of range has more cells than this counts.
        extents.reduce(|a, b| Extent {
            population: a.population.saturating_add(b.population),
            span: a.span.hull(b.span),
        })
    }
}

/// Adds to the cache. If memory runs out the cache is cleared, so that measuring never fails.
fn cache<K: Hash + Eq + Copy, V: Copy>(known: &mut QuickMap<K, V>, key: K, value: V) {
    if known.len() < LEAST_CACHE {
        known.insert(key, value);
    } else if remember(known, key, value).is_err() {
        known.clear();
        known.insert(key, value);
    }
}

fn of_leaf(cells: Leaf) -> Option<Extent> {
    let mut population = 0;
    let mut columns = 0;
    let mut rows = 0u16;
    for (y, row) in cells.into_iter().enumerate() {
        population += row.count_ones();
        columns |= row;
        rows |= u16::from(row != 0) << y;
    }
    let right = i128::from(columns.checked_ilog2()?) + 1;
    let bottom = i128::from(rows.checked_ilog2()?) + 1;
    let (left, top) = (columns.trailing_zeros().into(), rows.trailing_zeros().into());
    Some(Extent { population: population.into(), span: Span { left, top, right, bottom } })
}
