//! The count at the end of a game. The players say which stones are dead; nothing is guessed.

use std::fmt::{self, Display};

use anyhow::{Result, ensure};

use super::{BoardShape, Colour, Counting, Game, Move, PerColour, Point, Score, Tax};

/// The chains that the players agree are dead or in seki, each named by at least one stone.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Agreement {
    pub dead: Vec<Point>,
    pub seki: Vec<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Win(Colour, Score),
    /// The colour is the winner's.
    WinByResignation(Colour),
    Draw,
    /// The game was abandoned with no result, as when a position repeats for ever.
    Void,
}

/// Spells the result as SGF's `RE` does.
impl Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Win(winner, margin) => write!(f, "{}+{margin}", winner.letter()),
            Self::WinByResignation(winner) => write!(f, "{}+R", winner.letter()),
            Self::Draw => f.write_str("Draw"),
            Self::Void => f.write_str("Void"),
        }
    }
}

impl Outcome {
    /// Reads a value of `RE` that tells of a count or a resignation.
    pub fn read(recorded: &str) -> Option<Self> {
        let recorded = recorded.to_ascii_uppercase().replace(' ', "").replace(',', ".");
        let (winner, margin) = match recorded.split_once('+') {
            Some(("B" | "BLACK", margin)) => (Colour::Black, margin),
            Some(("W" | "WHITE", margin)) => (Colour::White, margin),
            _ => return ["0", "DRAW", "JIGO"].contains(&&*recorded).then_some(Self::Draw),
        };
        match margin {
            "R" | "RESIGN" | "RESIGNATION" => Some(Self::WinByResignation(winner)),
            // Fox writes a margin of 0.0 where it has none to give.
            _ => margin.parse().ok().filter(|&it| it > Score(0)).map(|it| Self::Win(winner, it)),
        }
    }

    /// Whether `recorded`, a value of `RE`, gives a counted result that differs from this one.
    pub fn differs_from(self, recorded: &str) -> bool {
        match (self, Self::read(recorded)) {
            (Self::Win(winner, Score(ours)), Some(Self::Win(stated, Score(theirs)))) => {
                // A margin with a quarter in it is in Chinese stones, of two points each.
                winner != stated || theirs != ours && (theirs % 50 != 25 || 2 * theirs != ours)
            }
            (_, Some(stated)) => self != stated,
            (_, None) => match recorded.trim_end_matches(['0', '.']).split_once('+') {
                Some((winner, "")) => {
                    !matches!(self, Self::Win(ours, _) if winner.eq_ignore_ascii_case(ours.letter()))
                }
                _ => false,
            },
        }
    }
}

#[derive(Clone, Debug)]
pub struct Count {
    /// Every dead stone, sorted.
    pub dead: Vec<Point>,
    /// The empty points and dead stones' points that count for each side, sorted.
    pub territory: PerColour<Vec<Point>>,
    /// Living stones in an area count; prisoners and the opponent's dead stones in a territory count.
    pub stones: PerColour<u64>,
    /// The sum of those less any tax on groups, with any button, and for White the komi and what is due for the handicap.
    pub score: PerColour<Score>,
    pub outcome: Outcome,
}

impl Game {
    pub fn count(&self, agreement: &Agreement) -> Result<Count> {
        let shape = self.shape();
        let set = self.rules.set;
        ensure!(
            agreement.dead.is_empty() || set.has_dead_stones(),
            "under {set} rules every stone on the board is alive; capture the dead ones, or count by other rules",
        );
        let dead = self.chains_at(&agreement.dead)?;
        let seki = self.chains_at(&agreement.seki)?;
        for &point in &agreement.seki {
            let name = shape.name(Move::Play(point));
            ensure!(
                dead.binary_search(&point).is_err(),
                "{name} is named both as dead and as in seki; choose one"
            );
        }
        let living =
            |point| self.board().stone(point).filter(|_| dead.binary_search(&point).is_err());

        let mut territory = PerColour::<Vec<Point>>::default();
        for Region { points, border } in regions(shape, |point| living(point).is_none()) {
            let owner = border.first().and_then(|&stone| living(stone));
            let in_seki = border.iter().any(|stone| seki.binary_search(stone).is_ok());
            if let Some(owner) = owner
                && border.iter().all(|&stone| living(stone) == Some(owner))
                && (!in_seki || set.terms().tax == Tax::None)
            {
                territory[owner].extend(points);
            }
        }
        territory.0.iter_mut().for_each(|points| points.sort());

        let stones = PerColour(Colour::BOTH.map(|colour| match set.terms().counting {
            Counting::Area => {
                shape.points().filter(|&point| living(point) == Some(colour)).count() as u64
            }
            Counting::Territory => {
                let taken = dead.iter().filter(|&&stone| self.board().stone(stone) != Some(colour));
                u64::from(self.state.prisoners[colour]) + taken.count() as u64
            }
        }));
        // A group is whatever chains share territory. It pays for two eyes, if it has that much.
        let tax = |colour: Colour| {
            let is_territory = |point: &Point| territory[colour].binary_search(point).is_ok();
            let groups = regions(shape, |at| living(at) == Some(colour) || is_territory(&at));
            let eyes =
                groups.map(|group| group.points.into_iter().filter(is_territory).take(2).count());
            if set.terms().tax == Tax::Groups { eyes.sum::<usize>() as i64 } else { 0 }
        };
        let mut score = PerColour(Colour::BOTH.map(|colour| {
            Score(100 * (territory[colour].len() as i64 + stones[colour] as i64 - tax(colour)))
        }));
        score[Colour::White].0 += self.komi.0 + 100 * set.compensation(self.handicap) as i64;
        if set.terms().has_button {
            // If nobody has passed, the side to move would be the first.
            score[self.state.button.unwrap_or(self.state.to_move)].0 += 50;
        }
        let outcome = match (self.state.resigned, score[Colour::Black].0 - score[Colour::White].0) {
            (Some(loser), _) => Outcome::WinByResignation(loser.opponent()),
            (None, 0) => Outcome::Draw,
            (None, margin @ 1..) => Outcome::Win(Colour::Black, Score(margin)),
            (None, margin) => Outcome::Win(Colour::White, Score(-margin)),
        };
        Ok(Count { dead, territory, stones, score, outcome })
    }

    /// All the stones of the chains named, sorted.
    fn chains_at(&self, named: &[Point]) -> Result<Vec<Point>> {
        let mut stones = Vec::new();
        for &point in named {
            let name = || self.shape().name(Move::Play(point));
            ensure!(
                self.board().stone(point).is_some(),
                "there is no stone at {}; name one stone of each chain",
                name()
            );
            if !stones.contains(&point) {
                stones.extend(self.board().chain(point));
            }
        }
        stones.sort();
        Ok(stones)
    }
}

/// A connected set of open points, and the others beside them.
struct Region {
    points: Vec<Point>,
    border: Vec<Point>,
}

fn regions(shape: BoardShape, is_open: impl Fn(Point) -> bool) -> impl Iterator<Item = Region> {
    let mut reached = vec![false; shape.size().cells() as usize];
    shape.points().filter_map(move |start| {
        let mut first_visit = |point| !std::mem::replace(&mut reached[shape.index(point)], true);
        if !is_open(start) || !first_visit(start) {
            return None;
        }
        let mut points = vec![start];
        let mut border = Vec::new();
        let mut done = 0;
        while let Some(&point) = points.get(done) {
            for neighbour in shape.neighbours(point) {
                if !is_open(neighbour) {
                    border.push(neighbour);
                } else if first_visit(neighbour) {
                    points.push(neighbour);
                }
            }
            done += 1;
        }
        Some(Region { points, border })
    })
}
