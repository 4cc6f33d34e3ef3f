//! Reads what a record draws on the board: labels, symbols, and the part that is in view.

use std::collections::BTreeMap;

use super::Record;
use crate::go::sgf::{self, GameTree, NodeId, Property};
use crate::go::{BoardShape, Point};

#[derive(Clone, Copy)]
pub enum Symbol {
    Triangle,
    Square,
    Circle,
    Cross,
}

pub enum Mark {
    Symbol(Symbol),
    Label(String),
}

pub type Marks = BTreeMap<Point, Mark>;

/// Whether each point is in view, in the order of `BoardShape::points`.
pub type View = Vec<bool>;

/// Markup does not bear on the game, so a value that names no point of the board is passed over.
fn points(value: &str, shape: BoardShape) -> impl Iterator<Item = Point> {
    let points = sgf::parse_points(value).unwrap_or_default();
    points.into_iter().filter(move |&point| shape.contains(point))
}

/// The marks of the nodes that make one position. A later mark replaces one on the same point.
pub fn marks(tree: &GameTree, nodes: &[NodeId], shape: BoardShape) -> Marks {
    let mut marks = Marks::new();
    for Property { name, value, .. } in nodes.iter().flat_map(|&node| tree.properties(node)) {
        let symbol = match (name, value.split_once(':')) {
            ("TR", _) => Symbol::Triangle,
            ("SQ", _) => Symbol::Square,
            ("CR", _) => Symbol::Circle,
            ("MA", _) => Symbol::Cross,
            ("LB", Some((point, text))) => {
                let label = || Mark::Label(Property::new(name, text).text());
                marks.extend(points(point, shape).map(|point| (point, label())));
                continue;
            }
            _ => continue,
        };
        marks.extend(points(value, shape).map(|point| (point, Mark::Symbol(symbol))));
    }
    marks
}

/// The view that the last `VW` of these nodes sets. An empty one brings the whole board back.
pub fn view(tree: &GameTree, nodes: &[NodeId], shape: BoardShape) -> Option<View> {
    let &node = nodes.iter().rfind(|&&node| tree.has(node, |found| found.name == "VW"))?;
    let mut view = vec![false; shape.size().cells() as usize];
    for property in tree.properties(node).filter(|found| found.name == "VW") {
        points(property.value, shape).for_each(|point| view[shape.index(point)] = true);
    }
    if !view.contains(&true) {
        view.fill(true);
    }
    Some(view)
}

impl Record {
    /// The marks on the current position: those since its last move.
    pub fn marks(&self) -> Marks {
        let has_move = |&node: &NodeId| self.tree.has(node, |found| found.is_move());
        let start = self.line.iter().rposition(has_move).unwrap_or(0);
        marks(&self.tree, &self.line[start..], self.game.shape())
    }

    pub fn view(&self) -> Option<View> {
        view(&self.tree, &self.line, self.game.shape())
    }
}
