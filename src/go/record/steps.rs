//! Walks through every position of a record, in all its variations.
//!
//! A step is a run of nodes with no fork in it, and no move but in its first. The steps come parents
//! first and the main line before any other. One game is played forwards and taken back again as
//! the walk goes, so no depth of variations recurses, and no board is copied. Variations are shown
//! as they were recorded, and not refereed.

use anyhow::Result;

use super::markup::{self, Marks, View};
use super::{Record, fields};
use crate::go::game::State;
use crate::go::limits::{GAME, Limit, try_push};
use crate::go::sgf::{self, GameTree, NodeId, Property};
use crate::go::{Board, Colour, Game, Ko, Move, Point, Rules, Turn};
use crate::system::memory;

pub struct Step<'a> {
    /// How many steps lead to this one.
    pub depth: usize,
    /// Whether this is the record's current position, where its main line ends.
    pub is_current: bool,
    pub board: &'a Board,
    /// The points that may differ from the step before.
    pub changed: Vec<Point>,
    pub state: State,
    /// The last move so far, which may be an earlier step's.
    pub last: Option<Turn>,
    /// The step's own move.
    pub turn: Option<Turn>,
    pub status: String,
    pub comment: String,
    pub marks: Marks,
    /// A view holds for the later steps too, until one of them sets another.
    pub view: Option<View>,
}

/// An ancestor of the present step, with the state that is needed to return to it.
struct Visit {
    next_child: Option<NodeId>,
    state: State,
    last: Option<(usize, Turn)>,
    moves: usize,
    /// The length of `Walk::changes` after the step.
    changes: usize,
}

pub struct Walk<'a> {
    record: &'a Record,
    game: Game,
    path: Vec<Visit>,
    /// Each change that led to the present board, with what stood there before.
    changes: Vec<(Point, Option<Colour>)>,
    /// The nodes of the main line that are still to come.
    main_line: &'a [NodeId],
    points_drawn: usize,
}

impl<'a> Walk<'a> {
    pub fn new(record: &'a Record) -> Self {
        // Illegal moves are played too, so a search for repeated boards would be wasted.
        let mut rules: Rules = record.game.rules;
        rules.ko = Ko::Simple;
        Self {
            record,
            game: Game::new(record.game.shape(), rules, record.game.komi),
            path: Vec::new(),
            changes: Vec::new(),
            main_line: &record.line,
            points_drawn: 0,
        }
    }

    pub fn next_step(&mut self) -> Result<Option<Step<'_>>> {
        let Some(first) = self.go_to_next_branch()? else { return Ok(None) };
        let record = self.record;
        let tree = &record.tree;
        let shape = self.game.shape();
        let nodes = self.nodes_from(first)?;
        let end = nodes[nodes.len() - 1];
        let parent = self.path.last();
        let mut last = parent.map_or(record.last_before_diagram, |parent| parent.last);
        let mut moves = parent.map_or(0, |parent| parent.moves);

        let changes_before = self.changes.len();
        let mut turn = None;
        for &node in &nodes {
            self.set_up(node)?;
            if let Some(played) = self.play(node)? {
                let stated = tree.properties(node).find(|found| found.name == "MN");
                let stated = stated.and_then(|it| it.value.trim().parse::<u16>().ok());
                let next = last.map_or(1, |(number, _)| number + 1);
                last = Some((stated.map_or(next, usize::from), played));
                turn = Some(played);
                moves += 1;
            }
        }

        // On the main line the record knows more, such as the captures before a diagram.
        let is_main = self.main_line.first() == Some(&first);
        let is_current = is_main && end == record.current_node();
        if is_main {
            self.main_line = &self.main_line[nodes.len()..];
            self.game.state = record.game.state_after(moves);
            last = record.last_of(moves);
        }
        let state = self.game.state;
        let status = match last {
            _ if is_current => record.status_line(),
            None => format!("{} to move", state.to_move),
            Some((number, Turn { colour, play })) => {
                format!("Move {number}: {colour} {}. {} to move", shape.name(play), state.to_move)
            }
        };
        let properties = nodes.iter().flat_map(|&node| tree.properties(node));
        let comments = properties.filter(|found| found.name == "C").map(Property::text);
        let marks = markup::marks(tree, &nodes, shape);
        self.count_points(marks.len())?;
        let next_child = tree.first_child(end);
        let visit = Visit { next_child, state, last, moves, changes: self.changes.len() };
        try_push(&mut self.path, visit)?;
        let mut changed = Vec::from_iter(self.changes[changes_before..].iter().map(|it| it.0));
        changed.sort_unstable();
        changed.dedup();
        Ok(Some(Step {
            depth: self.path.len() - 1,
            is_current,
            board: self.game.board(),
            changed,
            state,
            last: last.map(|(_, turn)| turn),
            turn,
            status,
            comment: comments.reduce(|all, next| all + "\n" + &next).unwrap_or_default(),
            marks,
            view: markup::view(tree, &nodes, shape),
        }))
    }

    /// Goes back to the latest step that has a child left, and gives that child.
    fn go_to_next_branch(&mut self) -> Result<Option<NodeId>> {
        if self.main_line.first() == Some(&GameTree::ROOT) {
            return Ok(Some(GameTree::ROOT));
        }
        while let Some(visit) = self.path.last_mut() {
            if let Some(child) = visit.next_child {
                visit.next_child = self.record.tree.next_sibling(child);
                self.changes[visit.changes..].reverse();
                self.game.reserve(self.changes.len() - visit.changes)?;
                self.game.set_up(&self.changes[visit.changes..]);
                self.changes.truncate(visit.changes);
                self.game.state = visit.state;
                return Ok(Some(child));
            }
            self.path.pop();
        }
        Ok(None)
    }

    fn nodes_from(&self, first: NodeId) -> Result<Vec<NodeId>> {
        let tree = &self.record.tree;
        let mut nodes = vec![first];
        let mut node = first;
        while node != self.record.current_node()
            && let Some(child) = tree.first_child(node)
            && tree.next_sibling(child).is_none()
            && !tree.has(child, |found| found.is_move())
        {
            try_push(&mut nodes, child)?;
            node = child;
        }
        Ok(nodes)
    }

    fn count_points(&mut self, points: usize) -> Result<()> {
        self.points_drawn += points;
        Limit::PAGE_POINTS.check(self.points_drawn)
    }

    fn set_up(&mut self, node: NodeId) -> Result<()> {
        let tree = &self.record.tree;
        let shape = self.game.shape();
        for property in tree.grouped(node, |found| found.is_setup(), &[])? {
            let stone = fields::parse_colour(&property.name[1..]);
            let mut points = sgf::parse_points(property.value).unwrap_or_default();
            points.retain(|&point| shape.contains(point));
            self.count_points(points.len())?;
            self.game.reserve(points.len())?;
            for point in points {
                try_push(&mut self.changes, (point, self.game.board().stone(point)))?;
                self.game.set_up(&[(point, stone)]);
            }
        }
        let named = tree.properties(node).find(|found| found.name == "PL");
        if let Some(colour) = named.and_then(|named| fields::parse_colour(named.value)) {
            self.game.state.to_move = colour;
        }
        Ok(())
    }

    /// Plays the node's move, if it has one. A move that names no point of the board is a pass.
    fn play(&mut self, node: NodeId) -> Result<Option<Turn>> {
        let found = self.record.tree.properties(node).find(|found| found.is_move());
        let Some(Property { name, value, .. }) = found else { return Ok(None) };
        let colour = if name == "B" { Colour::Black } else { Colour::White };
        let point = sgf::parse_point(value).filter(|&point| self.game.shape().contains(point));
        let play = point.map_or(Move::Pass, Move::Play);
        self.game.reserve(0)?;
        self.game.resume();
        self.game.force(colour, play);
        let changes = self.game.changes_of(self.game.turns().len() - 1);
        memory::grow(&mut self.changes, changes.len(), GAME)?;
        self.changes.extend(changes);
        Ok(Some(Turn { colour, play }))
    }
}
