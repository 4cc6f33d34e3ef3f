//! A game: whose turn it is, which moves are legal, and all that has happened.

use std::fmt::{self, Display};

use super::board::Effect;
use super::{Board, Colour, Ko, Move, PerColour, Point, Rules, Score, Shape};
use crate::world::QuickMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Illegal {
    Occupied,
    Suicide,
    /// It breaks this rule. Retaking a ko at once breaks the simple one, whatever the game's.
    Ko(Ko),
    OffTheBoard,
    GameIsOver,
}

impl Display for Illegal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Occupied => "occupied",
            Self::Suicide => "suicide",
            Self::Ko(Ko::Simple) => "ko",
            Self::Ko(Ko::Positional) => "ko (it repeats an earlier board)",
            Self::Ko(Ko::Situational) => {
                "ko (it repeats an earlier board, with the same side to move)"
            }
            Self::OffTheBoard => "off the board",
            Self::GameIsOver => "game is over",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    TwoPasses,
    /// This side resigned.
    Resignation(Colour),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub colour: Colour,
    pub play: Move,
}

/// All that a position holds besides its stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    pub to_move: Colour,
    /// The stones that each side has taken, the other's suicides included.
    pub prisoners: PerColour<u32>,
    /// Passes in a row, just made, up to the two that end the game.
    pub passes: u8,
    pub resigned: Option<Colour>,
    /// Where the side to move may not retake a ko.
    pub ko: Option<Point>,
}

/// A turn, and the position in which it was taken.
#[derive(Clone, Debug)]
struct Past {
    turn: Turn,
    standing: Standing,
    hash: u64,
    /// How long the journal was.
    journal: usize,
    /// The last turn before it that was taken on a board with the same hash.
    twin: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Game {
    pub rules: Rules,
    pub komi: Score,
    /// Only counted, never placed: the stones come from `set_up`.
    pub handicap: usize,
    pub standing: Standing,
    board: Board,
    past: Vec<Past>,
    /// Every change to a point, with what stood there before.
    journal: Vec<(Point, Option<Colour>)>,
    /// The last turn taken on a board with each hash.
    seen: QuickMap<u64, usize>,
}

impl Game {
    /// An empty board, with Black to move.
    pub fn new(shape: Shape, rules: Rules, komi: Score) -> Self {
        let standing = Standing {
            to_move: Colour::Black,
            prisoners: PerColour::default(),
            passes: 0,
            resigned: None,
            ko: None,
        };
        let (past, journal, seen) = Default::default();
        Self { rules, komi, handicap: 0, standing, board: Board::new(shape), past, journal, seen }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn shape(&self) -> Shape {
        self.board.shape()
    }

    pub fn turns(&self) -> impl DoubleEndedIterator<Item = Turn> + ExactSizeIterator {
        self.past.iter().map(|past| past.turn)
    }

    pub fn ending(&self) -> Option<Ending> {
        let passed_out = (self.standing.passes >= 2).then_some(Ending::TwoPasses);
        self.standing.resigned.map(Ending::Resignation).or(passed_out)
    }

    /// How many turns have been taken on the present board, going by its hash.
    pub fn repetitions(&self) -> usize {
        self.taken_on(self.board.hash()).count()
    }

    /// Lets play go on after two passes.
    pub fn resume(&mut self) {
        if self.standing.passes >= 2 {
            self.standing.passes = 0;
        }
    }

    /// Puts stones on points of the board, or clears them. Nothing is captured.
    pub fn set_up(&mut self, changes: &[(Point, Option<Colour>)]) {
        if !changes.is_empty() {
            self.journal.extend(changes.iter().map(|&(point, _)| (point, self.board.stone(point))));
            self.board.overwrite(changes.iter().copied());
            self.standing.ko = None;
        }
    }

    /// Plays a move, or changes nothing and says why not. Records have one
    /// side move twice running, so keeping turns is left to the caller.
    pub fn play(&mut self, colour: Colour, play: Move) -> Result<(), Illegal> {
        let effect = self.judge(colour, play)?;
        self.remember(Turn { colour, play });
        self.carry_out(colour, play, effect);
        Ok(())
    }

    /// Plays a move as recorded, and names the rule it broke, if any. A stone
    /// replaces one that was there, and one off the board is a pass.
    pub fn force(&mut self, colour: Colour, play: Move) -> Option<Illegal> {
        let broken = self.play(colour, play).err()?;
        let play = match play {
            Move::Play(point) if !self.shape().contains(point) => Move::Pass,
            play => play,
        };
        self.remember(Turn { colour, play });
        let effect = match play {
            Move::Play(point) => {
                if self.board.stone(point).is_some() {
                    self.set_up(&[(point, None)]);
                }
                Some(self.board.effect(colour, point))
            }
            Move::Pass => None,
        };
        self.carry_out(colour, play, effect);
        Some(broken)
    }

    /// Takes back the last turn, and anything set up since.
    pub fn undo(&mut self) -> Option<Turn> {
        let past = self.past.pop()?;
        match past.twin {
            Some(twin) => self.seen.insert(past.hash, twin),
            None => self.seen.remove(&past.hash),
        };
        self.board.overwrite(self.journal.drain(past.journal..).rev());
        self.standing = past.standing;
        Some(past.turn)
    }

    fn judge(&self, colour: Colour, play: Move) -> Result<Option<Effect>, Illegal> {
        let point = match play {
            _ if self.ending().is_some() => return Err(Illegal::GameIsOver),
            Move::Pass => return Ok(None),
            Move::Play(point) if !self.shape().contains(point) => return Err(Illegal::OffTheBoard),
            Move::Play(point) if self.board.stone(point).is_some() => {
                return Err(Illegal::Occupied);
            }
            Move::Play(point) => point,
        };
        let effect = self.board.effect(colour, point);
        if effect.lost.len() == 1 || !effect.lost.is_empty() && !self.rules.set.allows_suicide() {
            Err(Illegal::Suicide)
        } else if self.standing.ko == Some(point) && colour == self.standing.to_move {
            Err(Illegal::Ko(Ko::Simple))
        } else if self.rules.ko != Ko::Simple && self.repeats(colour, point, &effect) {
            Err(Illegal::Ko(self.rules.ko))
        } else {
            Ok(Some(effect))
        }
    }

    /// Whether a move breaks the superko rule. The hash only finds suspects; the stones decide.
    fn repeats(&self, colour: Colour, point: Point, effect: &Effect) -> bool {
        let counts = |past: &&Past| self.rules.ko == Ko::Positional || past.turn.colour != colour;
        self.taken_on(effect.hash).filter(counts).any(|past| {
            let (mut then, mut next) = (self.board.clone(), self.board.clone());
            then.overwrite(self.journal[past.journal..].iter().copied().rev());
            next.apply(colour, point, effect);
            self.shape().points().all(|point| then.stone(point) == next.stone(point))
        })
    }

    /// The turns that were taken on a board with this hash, latest first.
    fn taken_on(&self, hash: u64) -> impl Iterator<Item = &Past> {
        let latest = self.seen.get(&hash).copied();
        std::iter::successors(latest, |&turn| self.past[turn].twin).map(|turn| &self.past[turn])
    }

    fn remember(&mut self, turn: Turn) {
        let hash = self.board.hash();
        let twin = self.seen.insert(hash, self.past.len());
        self.past.push(Past {
            turn,
            standing: self.standing,
            hash,
            journal: self.journal.len(),
            twin,
        });
    }

    fn carry_out(&mut self, colour: Colour, play: Move, effect: Option<Effect>) {
        let opponent = colour.opponent();
        (self.standing.to_move, self.standing.ko) = (opponent, None);
        let (Move::Play(point), Some(effect)) = (play, effect) else {
            self.standing.passes = (self.standing.passes + 1).min(2);
            return;
        };
        self.journal.push((point, None));
        self.journal.extend(effect.captured.iter().map(|&stone| (stone, Some(opponent))));
        self.journal.extend(effect.lost.iter().map(|&stone| (stone, Some(colour))));
        self.board.apply(colour, point, &effect);
        self.standing.passes = 0;
        for (side, taken) in [(colour, &effect.captured), (opponent, &effect.lost)] {
            let prisoners = &mut self.standing.prisoners[side];
            *prisoners = prisoners.saturating_add(taken.len() as u32);
        }
        if let [taken] = effect.captured[..] {
            self.standing.ko =
                (self.board.effect(opponent, taken).captured == [point]).then_some(taken);
        }
    }
}
