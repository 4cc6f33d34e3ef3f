//! Stones on a board, kept as chains that know their liberties.
//!
//! A chain's stones form a ring, so two chains merge by swapping two links, and
//! a capture walks the ring. Its liberties are counted once for every stone they
//! touch. That count is cheap to keep, is zero exactly when the chain has no
//! liberty, and shows a last liberty too: it is the point that accounts for it all.

use super::{Colour, Point, Shape};

#[derive(Clone, Debug)]
pub struct Board {
    shape: Shape,
    sites: Vec<Site>,
    hash: u64,
}

#[derive(Clone, Copy, Debug)]
struct Site {
    stone: Option<Colour>,
    /// The stone that stands for this one's chain.
    leader: Point,
    /// The next stone round the chain's ring.
    next: Point,
    /// At a leader: the stones in the chain, and its contacts with empty points.
    stones: u16,
    pseudo_liberties: u16,
}

/// What a move would do, worked out before it does anything.
pub struct Effect {
    /// The opponent's stones that it captures.
    pub captured: Vec<Point>,
    /// The mover's stones, the new one first, if the move leaves them no liberty.
    pub lost: Vec<Point>,
    pub hash: u64,
}

impl Board {
    pub fn new(shape: Shape) -> Self {
        let empty = |point| Site {
            stone: None,
            leader: point,
            next: point,
            stones: 0,
            pseudo_liberties: 0,
        };
        let mut sites = Vec::with_capacity(shape.size().cells() as usize);
        shape.points().for_each(|point| sites.push(empty(point)));
        Self { shape, sites, hash: 0 }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// `None` for an empty point, or one off the board.
    pub fn stone(&self, point: Point) -> Option<Colour> {
        self.shape.contains(point).then(|| self.site(point).stone)?
    }

    /// The stones of the chain that has one at `point`.
    pub fn chain(&self, point: Point) -> impl Iterator<Item = Point> {
        let first = self.stone(point).map(|_| point);
        std::iter::successors(first, move |&stone| {
            Some(self.site(stone).next).filter(|&next| next != point)
        })
    }

    /// Whether the chain with a stone at `point` has a liberty. Only one that was set up can have none.
    pub fn has_liberty(&self, point: Point) -> bool {
        self.site(self.site(point).leader).pseudo_liberties > 0
    }

    /// Equal boards have equal hashes.
    pub(super) fn hash(&self) -> u64 {
        self.hash
    }

    fn site(&self, point: Point) -> &Site {
        &self.sites[self.shape.index(point)]
    }

    fn site_mut(&mut self, point: Point) -> &mut Site {
        &mut self.sites[self.shape.index(point)]
    }

    /// What would come of a stone on this empty point.
    pub(super) fn effect(&self, colour: Colour, point: Point) -> Effect {
        let mut leaders = [point; 4];
        let (mut touching, mut breathes) = (0, false);
        for neighbour in self.shape.neighbours(point) {
            match self.site(neighbour) {
                Site { stone: None, .. } => breathes = true,
                site => (leaders[touching], touching) = (site.leader, touching + 1),
            }
        }
        let leaders = &leaders[..touching];
        let chains =
            || (0..touching).filter(|&n| !leaders[..n].contains(&leaders[n])).map(|n| leaders[n]);
        let in_atari = |&leader: &Point| {
            usize::from(self.site(leader).pseudo_liberties)
                == leaders.iter().filter(|&&other| other == leader).count()
        };
        let of = |colour| chains().filter(move |&leader| self.site(leader).stone == Some(colour));

        let (mut captured, mut lost) = (Vec::new(), Vec::new());
        of(colour.opponent())
            .filter(in_atari)
            .for_each(|leader| captured.extend(self.chain(leader)));
        if !breathes && captured.is_empty() && of(colour).all(|leader| in_atari(&leader)) {
            lost.push(point);
            lost.extend(of(colour).flat_map(|leader| self.chain(leader)));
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
        lifted().for_each(|stone| self.site_mut(stone).stone = None);
        let shape = self.shape;
        for neighbour in lifted().flat_map(|stone| shape.neighbours(stone)) {
            if let Site { stone: Some(_), leader, .. } = *self.site(neighbour) {
                self.site_mut(leader).pseudo_liberties += 1;
            }
        }
        self.hash = effect.hash;
    }

    /// Overwrites points, capturing nothing. That can split a chain, so all are built afresh.
    pub(super) fn overwrite(&mut self, changes: impl Iterator<Item = (Point, Option<Colour>)>) {
        changes.for_each(|(point, stone)| self.site_mut(point).stone = stone);
        let old = std::mem::replace(self, Self::new(self.shape));
        for point in old.shape.points() {
            if let Some(colour) = old.site(point).stone {
                self.add(colour, point);
            }
        }
    }

    fn add(&mut self, colour: Colour, point: Point) {
        *self.site_mut(point) = Site {
            stone: Some(colour),
            leader: point,
            next: point,
            stones: 1,
            pseudo_liberties: 0,
        };
        self.hash ^= key(colour, point);
        for neighbour in self.shape.neighbours(point) {
            let (own, other) = (self.site(point).leader, *self.site(neighbour));
            if other.stone.is_none() {
                self.site_mut(own).pseudo_liberties += 1;
                continue;
            }
            self.site_mut(other.leader).pseudo_liberties -= 1;
            if other.stone == Some(colour) && other.leader != own {
                self.merge(own, other.leader);
            }
        }
    }

    /// Joins two chains, given by their leaders. The smaller takes the other's.
    fn merge(&mut self, one: Point, other: Point) {
        let (large, small) = if self.site(one).stones < self.site(other).stones {
            (other, one)
        } else {
            (one, other)
        };
        let joining = *self.site(small);
        let mut stone = small;
        for _ in 0..joining.stones {
            self.site_mut(stone).leader = large;
            stone = self.site(stone).next;
        }
        let leader = self.site_mut(large);
        leader.stones += joining.stones;
        leader.pseudo_liberties += joining.pseudo_liberties;
        self.site_mut(small).next = std::mem::replace(&mut leader.next, joining.next);
    }
}

/// A well-mixed number for a stone. A board's hash is the XOR of its stones'.
fn key(colour: Colour, point: Point) -> u64 {
    let stone = 1 + ((point.row as u64) << 8 | (point.column as u64) << 1 | colour as u64);
    let mix = |bits: u64| (bits ^ bits >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mix(mix(mix(stone)))
}
