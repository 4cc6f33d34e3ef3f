//! Growing, trimming, painting, turning and shifting a tree without expanding it.

use std::array;

use super::span::{Span, quarter_corners};
use super::{LEAF_LEVEL, Node, Store, Tree};
use crate::world::Stop;
use crate::world::{Combination, Orientation, Point, QuickMap, Rect, Size, remember};

/// Says what becomes of the cells inside a rectangle, and of those outside it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Paint {
    /// Those inside are set, and those outside stay.
    Set { alive: bool },
    /// Those inside stay, and those outside die.
    Crop,
}

impl Tree {
    /// Doubles the root's side about its centre.
    pub(super) fn expand(&mut self) -> Result<(), Stop> {
        self.root = self.store.surround(self.root, self.level)?;
        self.level += 1;
        Ok(())
    }

    pub(super) fn expand_to_hold(&mut self, rect: Rect) -> Result<(), Stop> {
        while !Span::square(self.level).holds(self.span_of(rect)) {
            self.expand()?;
        }
        Ok(())
    }

    /// Halves the root's side for as long as that loses no live cell.
    pub(super) fn trim(&mut self) -> Result<(), Stop> {
        if self.root.is_empty() {
            self.level = LEAF_LEVEL;
        }
        while self.level > LEAF_LEVEL {
            let middle = self.store.middle_of(self.store.quarters(self.root), self.level)?;
            if self.store.surround(middle, self.level - 1)? != self.root {
                break;
            }
            self.root = middle;
            self.level -= 1;
        }
        Ok(())
    }

    /// Pads the root to a higher level, and replaces it by the node, one level lower than that,
    /// which `step` makes of the padded one. If `step` collects, it must keep the root it is lent.
    pub fn evolve<E: From<Stop>>(
        &mut self,
        level: u32,
        step: impl FnOnce(&mut Store, &mut Node, Node) -> Result<Node, E>,
    ) -> Result<(), E> {
        let padded = (self.level..level)
            .try_fold(self.root, |node, level| self.store.surround(node, level))?;
        let next = step(&mut self.store, &mut self.root, padded)?;
        let before = (self.root, self.level);
        self.root = next;
        self.level = level - 1;
        let settled = self.trim().and_then(|()| self.check_range());
        Ok(settled.inspect_err(|_| (self.root, self.level) = before)?)
    }

    pub fn set(&mut self, at: Point, alive: bool) -> Result<(), Stop> {
        self.fill(Rect::new(at, Size::new(1, 1)), alive)
    }

    pub fn fill(&mut self, rect: Rect, alive: bool) -> Result<(), Stop> {
        self.expand_to_hold(rect)?;
        self.paint(rect, Paint::Set { alive })
    }

    /// Kills every cell outside the window.
    pub fn crop(&mut self, window: Rect) -> Result<(), Stop> {
        self.paint(window, Paint::Crop)
    }

    fn paint(&mut self, rect: Rect, paint: Paint) -> Result<(), Stop> {
        let span = self.span_of(rect);
        self.root =
            self.store.painted(self.root, self.level, span, paint, &mut QuickMap::default())?;
        Ok(())
    }

    /// Turns the cells so that the rectangle `from` goes to one whose corner is `to`.
    pub fn oriented(&self, orientation: Orientation, from: Rect, to: Point) -> Result<Self, Stop> {
        let mut store = Store::new();
        let root = store.import(&self.store, self.root, orientation)?;
        let tree = Self { store, root, centre: orientation.corner(self.centre, from, to), ..*self };
        tree.check_range().map(|()| tree)
    }

    /// Rebuilds the tree as the smallest with this centre. No cell moves.
    pub fn recentre(&mut self, centre: Point) -> Result<(), Stop> {
        self.move_centre((centre.x.into(), centre.y.into()))
    }

    /// Combines these cells with another tree's. Each distinct pair of nodes is visited once.
    pub fn combine(&mut self, mut other: Self, how: Combination) -> Result<(), Stop> {
        if self.root.is_empty() {
            self.centre = other.centre;
        }
        other.move_centre(self.centre)?;
        while self.level != other.level {
            if self.level < other.level { self.expand() } else { other.expand() }?;
        }
        let theirs = self.store.import(&other.store, other.root, Orientation::UPRIGHT)?;
        self.root = self.store.combined([self.root, theirs], how, &mut QuickMap::default())?;
        self.trim()
    }

    fn move_centre(&mut self, centre: (i128, i128)) -> Result<(), Stop> {
        if centre != self.centre && !self.root.is_empty() {
            let (dx, dy) = (centre.0 - self.centre.0, centre.1 - self.centre.1);
            let reach = (1 << (self.level - 1)) + dx.abs().max(dy.abs());
            while 1 << (self.level - 1) < reach {
                self.expand()?;
            }
            let around = self.store.surround(self.root, self.level)?;
            let around = self.store.quarters(around);
            let half = 1 << (self.level - 1);
            let mut known = QuickMap::default();
            self.root =
                self.store.square_across(around, self.level, (half + dx, half + dy), &mut known)?;
        }
        self.centre = centre;
        self.trim()
    }
}

impl Store {
    /// The middle half of the branch of this level that has these quarters.
    fn middle_of(&mut self, quarters: [Node; 4], level: u32) -> Result<Node, Stop> {
        if level == LEAF_LEVEL + 1 {
            return self.leaf(self.cells_across(quarters, 8, 8));
        }
        self.join(self.inner_quarters(quarters))
    }

    /// The quarters that touch the point where four branches meet.
    #[inline]
    pub fn inner_quarters(&self, [nw, ne, sw, se]: [Node; 4]) -> [Node; 4] {
        [self.quarters(nw)[3], self.quarters(ne)[2], self.quarters(sw)[1], self.quarters(se)[0]]
    }

    /// The node of twice the side that has this one in its middle.
    fn surround(&mut self, node: Node, level: u32) -> Result<Node, Stop> {
        let alone =
            |node, n| array::from_fn(|place| if place == 3 - n { node } else { Node::EMPTY });
        self.assemble(|store, n| match level {
            LEAF_LEVEL => store.leaf(store.cells_across(alone(node, n), 8, 8)),
            _ => store.join(alone(store.quarters(node)[n], n)),
        })
    }

    /// The 4x4 nodes, row by row, that make up four branches.
    #[inline]
    pub fn sixteenths(&self, quarters: [Node; 4]) -> [[Node; 4]; 4] {
        let [nw, ne, sw, se] = [
            self.quarters(quarters[0]),
            self.quarters(quarters[1]),
            self.quarters(quarters[2]),
            self.quarters(quarters[3]),
        ];
        [
            [nw[0], nw[1], ne[0], ne[1]],
            [nw[2], nw[3], ne[2], ne[3]],
            [sw[0], sw[1], se[0], se[1]],
            [sw[2], sw[3], se[2], se[3]],
        ]
    }

    /// The node at `x`, `y` of the square that four of its level make. The offset is the same
    /// throughout a level, so it need not be part of the key.
    fn square_across(
        &mut self,
        four: [Node; 4],
        level: u32,
        (x, y): (i128, i128),
        known: &mut QuickMap<[Node; 4], Node>,
    ) -> Result<Node, Stop> {
        if four == [Node::EMPTY; 4] || (x, y) == (0, 0) {
            return Ok(four[0]);
        } else if level == LEAF_LEVEL {
            return self.leaf(self.cells_across(four, x as usize, y as usize));
        } else if let Some(&node) = known.get(&four) {
            return Ok(node);
        }
        let parts = self.sixteenths(four);
        let half = 1 << (level - 1);
        let node = self.assemble(|store, n| {
            let (column, row) = ((x / half) as usize + n % 2, (y / half) as usize + n / 2);
            let four = array::from_fn(|n| parts[row + n / 2][column + n % 2]);
            store.square_across(four, level - 1, (x % half, y % half), known)
        })?;
        remember(known, four, node)?;
        Ok(node)
    }

    fn combined(
        &mut self,
        pair: [Node; 2],
        how: Combination,
        known: &mut QuickMap<[Node; 2], Node>,
    ) -> Result<Node, Stop> {
        match pair {
            [old, Node::EMPTY] => return Ok(old),
            [Node::EMPTY, new] => {
                return Ok(if how == Combination::Remove { Node::EMPTY } else { new });
            }
            [old, new] if old.is_leaf() => {
                let old = self.cells(old);
                let new = self.cells(new);
                return self.leaf(array::from_fn(|y| how.of(old[y].into(), new[y].into()) as u16));
            }
            _ if known.contains_key(&pair) => return Ok(known[&pair]),
            _ => {}
        }
        let [old, new] = pair.map(|node| self.quarters(node));
        let node = self.assemble(|store, n| store.combined([old[n], new[n]], how, known))?;
        remember(known, pair, node)?;
        Ok(node)
    }

    fn painted(
        &mut self,
        node: Node,
        level: u32,
        span: Span,
        paint: Paint,
        known: &mut QuickMap<(Node, u32, Span), Node>,
    ) -> Result<Node, Stop> {
        let Some(span) = span.clipped(level) else {
            return Ok(if paint == Paint::Crop { Node::EMPTY } else { node });
        };
        if paint == Paint::Crop && (node.is_empty() || span.covers(level)) {
            return Ok(node);
        } else if level == LEAF_LEVEL {
            let cells = self.cells(node);
            let mask = span.mask();
            return self.leaf(array::from_fn(|y| match paint {
                Paint::Set { alive: true } => cells[y] | mask[y],
                Paint::Set { alive: false } => cells[y] & !mask[y],
                Paint::Crop => cells[y] & mask[y],
            }));
        } else if let Some(&painted) = known.get(&(node, level, span)) {
            return Ok(painted);
        }
        let quarters = self.quarters(node);
        let corners = quarter_corners(level);
        let painted = self.assemble(|store, n| {
            store.painted(
                quarters[n],
                level - 1,
                span.seen_from(corners[n].0, corners[n].1),
                paint,
                known,
            )
        })?;
        remember(known, (node, level, span), painted)?;
        Ok(painted)
    }
}
