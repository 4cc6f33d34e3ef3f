//! Stones on a board, kept as chains that know their liberties.
//!
//! A chain's stones form a ring, so two chains merge by swapping two links, and
//! a capture walks the ring. A chain counts its pseudo-liberties, in which a liberty
//! counts once for every stone that it touches. That count is cheap to keep, and is zero
//! exactly when the chain has no liberty. A point that makes up the whole count is its last.

use super::{BoardShape, Colour, Point};

#[derive(Clone, Debug)]
pub struct Board {
    shape: BoardShape,
    intersections: Vec<Intersection>,
    hash: u64,
}

#[derive(Clone, Copy, Debug)]
struct Intersection {
    stone: Option<Colour>,
    /// The stone that holds the counts for this one's chain.
    head: Point,
    /// The next stone round the chain's ring.
    next: Point,
    /// These two counts are kept up only at a chain's head.
    stones: u16,
    pseudo_liberties: u16,
}

/// What a move would do, worked out before the board is changed.
pub struct Effect {
    /// The opponent's stones that it captures.
    pub captured: Vec<Point>,
    /// The mover's stones, the new one first, if the move leaves them no liberty.
    pub lost: Vec<Point>,
    pub hash: u64,
}

impl Board {
    pub fn new(shape: BoardShape) -> Self {
        let empty = |point| Intersection {
            stone: None,
            head: point,
            next: point,
            stones: 0,
            pseudo_liberties: 0,
        };
        let mut intersections = Vec::with_capacity(shape.size().cells() as usize);
        shape.points().for_each(|point| intersections.push(empty(point)));
        Self { shape, intersections, hash: 0 }
    }

    pub fn shape(&self) -> BoardShape {
        self.shape
    }

    /// Gives `None` for an empty point, or one off the board.
    pub fn stone(&self, point: Point) -> Option<Colour> {
        self.shape.contains(point).then(|| self.at(point).stone)?
    }

    /// The stones of the chain that has one at `point`.
    pub fn chain(&self, point: Point) -> impl Iterator<Item = Point> {
        let first = self.stone(point).map(|_| point);
        std::iter::successors(first, move |&stone| {
            Some(self.at(stone).next).filter(|&next| next != point)
        })
    }

    /// Only a chain of setup stones can lack a liberty.
    pub fn has_liberty(&self, point: Point) -> bool {
        self.at(self.at(point).head).pseudo_liberties > 0
    }

    /// Equal boards have equal hashes.
    pub(super) fn hash(&self) -> u64 {
        self.hash
    }

    fn at(&self, point: Point) -> &Intersection {
        &self.intersections[self.shape.index(point)]
    }

    fn at_mut(&mut self, point: Point) -> &mut Intersection {
        &mut self.intersections[self.shape.index(point)]
    }

    /// What would happen if a stone were played on this empty point.
    pub(super) fn effect(&self, colour: Colour, point: Point) -> Effect {
        let mut heads = [point; 4];
        let mut touching = 0;
        let mut has_liberty = false;
        for neighbour in self.shape.neighbours(point) {
            match self.at(neighbour) {
                Intersection { stone: None, .. } => has_liberty = true,
                beside => (heads[touching], touching) = (beside.head, touching + 1),
            }
        }
        let heads = &heads[..touching];
        let chains =
            || (0..touching).filter(|&n| !heads[..n].contains(&heads[n])).map(|n| heads[n]);
        let in_atari = |&head: &Point| {
            usize::from(self.at(head).pseudo_liberties)
                == heads.iter().filter(|&&other| other == head).count()
        };
        let of = |colour| chains().filter(move |&head| self.at(head).stone == Some(colour));

        let mut captured = Vec::new();
        let mut lost = Vec::new();
        of(colour.opponent()).filter(in_atari).for_each(|head| captured.extend(self.chain(head)));
        if !has_liberty && captured.is_empty() && of(colour).all(|head| in_atari(&head)) {
            lost.push(point);
            lost.extend(of(colour).flat_map(|head| self.chain(head)));
        }
        let hash = self.hash ^ key(colour, point);
        let hash = captured.iter().fold(hash, |hash, &stone| hash ^ key(colour.opponent(), stone));
        let hash = lost.iter().fold(hash, |hash, &stone| hash ^ key(colour, stone));
        Effect { captured, lost, hash }
    }

    /// Carries out the move whose `effect` this is.
    pub(super) fn apply(&mut self, colour: Colour, point: Point, effect: &Effect) {
        self.add(colour, point);
        let lifted = || effect.captured.iter().chain(&effect.lost).copied();
        lifted().for_each(|stone| self.at_mut(stone).stone = None);
        let shape = self.shape;
        for neighbour in lifted().flat_map(|stone| shape.neighbours(stone)) {
            if let Intersection { stone: Some(_), head, .. } = *self.at(neighbour) {
                self.at_mut(head).pseudo_liberties += 1;
            }
        }
        self.hash = effect.hash;
    }

    /// Overwrites points, capturing nothing. That can split a chain, so all are built afresh.
    pub(super) fn overwrite(&mut self, changes: impl Iterator<Item = (Point, Option<Colour>)>) {
        changes.for_each(|(point, stone)| self.at_mut(point).stone = stone);
        let old = std::mem::replace(self, Self::new(self.shape));
        for point in old.shape.points() {
            if let Some(colour) = old.at(point).stone {
                self.add(colour, point);
            }
        }
    }

    fn add(&mut self, colour: Colour, point: Point) {
        *self.at_mut(point) = Intersection {
            stone: Some(colour),
            head: point,
            next: point,
            stones: 1,
            pseudo_liberties: 0,
        };
        self.hash ^= key(colour, point);
        for neighbour in self.shape.neighbours(point) {
            let own = self.at(point).head;
            let other = *self.at(neighbour);
            if other.stone.is_none() {
                self.at_mut(own).pseudo_liberties += 1;
                continue;
            }
            self.at_mut(other.head).pseudo_liberties -= 1;
            if other.stone == Some(colour) && other.head != own {
                self.merge(own, other.head);
            }
        }
    }

    /// Joins two chains, given by their heads. The larger one keeps its head.
    fn merge(&mut self, one: Point, other: Point) {
        let (large, small) =
            if self.at(one).stones < self.at(other).stones { (other, one) } else { (one, other) };
        let joining = *self.at(small);
        let mut stone = small;
        for _ in 0..joining.stones {
            self.at_mut(stone).head = large;
            stone = self.at(stone).next;
        }
        let head = self.at_mut(large);
        head.stones += joining.stones;
        head.pseudo_liberties += joining.pseudo_liberties;
        self.at_mut(small).next = std::mem::replace(&mut head.next, joining.next);
    }
}

/// A well-mixed number for a stone. A board's hash is the XOR of its stones'.
fn key(colour: Colour, point: Point) -> u64 {
    let stone = 1 + ((point.row as u64) << 8 | (point.column as u64) << 1 | colour as u64);
    let mix = |bits: u64| (bits ^ bits >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mix(mix(mix(stone)))
}
