//! A game: whose turn it is, which moves are legal, and the history that undo and superko need.

use std::fmt::{self, Display};
use std::num::NonZeroU32;

use super::board::Effect;
use super::limits::{GAME, USUAL_MOVES};
use super::{Board, BoardShape, Colour, Ko, Move, PerColour, Point, Rules, Score};
use crate::system::memory::{self, OutOfMemory};
use crate::world::QuickMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Illegal {
    Occupied,
    Suicide,
    /// Retaking a ko at once is reported as `Simple`, whichever ko rule the game has.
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
pub enum GameEnd {
    TwoPasses,
    /// The colour is the loser's.
    Resignation(Colour),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub colour: Colour,
    pub play: Move,
}

/// All that a position holds besides its stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    pub to_move: Colour,
    /// The stones that each side has taken, the other's suicides included.
    pub prisoners: PerColour<u32>,
    /// How many passes in a row have just been made. It stops at the two that end the game.
    pub passes: u8,
    /// The side that has taken the button, under rules that have one.
    pub button: Option<Colour>,
    pub resigned: Option<Colour>,
    /// Where the side to move may not retake a ko.
    pub ko: Option<Point>,
}

/// A turn that was taken, and the position before it.
#[derive(Debug)]
struct PastTurn {
    turn: Turn,
    state: State,
    hash: u64,
    changes_before: u32,
    /// The number of the latest earlier turn that was taken on a board with the same hash.
    same_hash: Option<NonZeroU32>,
    /// The turn broke a rule or was followed by setup, so replaying it would not give the next board.
    is_irregular: bool,
}

#[derive(Debug)]
pub struct Game {
    pub rules: Rules,
    pub komi: Score,
    /// This bears only on the count. The stones themselves come from `set_up`.
    pub handicap: usize,
    pub state: State,
    board: Board,
    history: Vec<PastTurn>,
    /// Every change to a point, with what stood there before.
    changes: Vec<(Point, Option<Colour>)>,
    /// The number, from 1, of the latest turn that was taken on a board with each hash.
    latest_with_hash: QuickMap<u64, NonZeroU32>,
}

impl Game {
    /// An empty board, with Black to move.
    pub fn new(shape: BoardShape, rules: Rules, komi: Score) -> Self {
        let state = State {
            to_move: Colour::Black,
            prisoners: PerColour::default(),
            passes: 0,
            button: None,
            resigned: None,
            ko: None,
        };
        Self {
            rules,
            komi,
            handicap: 0,
            state,
            board: Board::new(shape),
            history: Vec::with_capacity(USUAL_MOVES),
            changes: Vec::new(),
            latest_with_hash: QuickMap::with_capacity_and_hasher(USUAL_MOVES, Default::default()),
        }
    }

    /// Makes room for one more move and so many points of setup, so that neither has to allocate.
    #[inline]
    pub fn reserve(&mut self, setup: usize) -> Result<(), OutOfMemory> {
        // A forced move may replace one stone, and then capture all the others.
        let most_changes = self.shape().size().cells() as usize + 2;
        memory::attempt(GAME, || {
            self.changes.try_reserve(setup + most_changes)?;
            self.history.try_reserve(1)?;
            self.latest_with_hash.try_reserve(1)
        })
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn shape(&self) -> BoardShape {
        self.board.shape()
    }

    pub fn turns(&self) -> impl DoubleEndedIterator<Item = Turn> + ExactSizeIterator {
        self.history.iter().map(|past| past.turn)
    }

    pub fn ending(&self) -> Option<GameEnd> {
        let passed_out = (self.state.passes >= 2).then_some(GameEnd::TwoPasses);
        self.state.resigned.map(GameEnd::Resignation).or(passed_out)
    }

    /// How many turns have been taken on the present board, going by its hash.
    pub fn repetitions(&self) -> usize {
        self.turns_with_hash(self.board.hash()).count()
    }

    /// Returns the number of turns after which the game has only legal moves and no setup.
    pub(super) fn regular_after(&self) -> usize {
        self.history.iter().rposition(|past| past.is_irregular).map_or(0, |index| index + 1)
    }

    /// The board as it stood after so many turns, and any setup that followed them.
    pub(super) fn board_after(&self, turns: usize) -> Board {
        let mut board = self.board.clone();
        if let Some(past) = self.history.get(turns) {
            board.overwrite(self.changes[past.changes_before as usize..].iter().copied().rev());
        }
        board
    }

    pub(super) fn state_after(&self, turns: usize) -> State {
        self.history.get(turns).map_or(self.state, |past| past.state)
    }

    /// The points that this turn and any setup after it changed, each with what stood there before.
    pub(super) fn changes_of(&self, turn: usize) -> &[(Point, Option<Colour>)] {
        let start = |turn: usize| self.history.get(turn).map(|past| past.changes_before as usize);
        &self.changes[start(turn).unwrap_or(0)..start(turn + 1).unwrap_or(self.changes.len())]
    }

    pub(super) fn turn(&self, index: usize) -> Turn {
        self.history[index].turn
    }

    /// Lets play go on after two passes.
    pub fn resume(&mut self) {
        if self.state.passes >= 2 {
            self.state.passes = 0;
        }
    }

    /// Puts stones on points of the board, or clears them. Nothing is captured.
    pub fn set_up(&mut self, points: &[(Point, Option<Colour>)]) {
        if points.is_empty() {
            return;
        }
        let hash = self.board.hash();
        self.changes.extend(points.iter().map(|&(point, _)| (point, self.board.stone(point))));
        self.board.overwrite(points.iter().copied());
        self.state.ko = None;
        if let Some(last) = self.history.last_mut() {
            last.is_irregular |= self.board.hash() != hash;
        }
    }

    /// Plays a move, or changes nothing and says why not. Some records have one side move twice
    /// running, so it is for the caller to keep the turns alternating.
    pub fn play(&mut self, colour: Colour, play: Move) -> Result<(), Illegal> {
        if self.ending().is_some() {
            return Err(Illegal::GameIsOver);
        }
        let effect = self.check(colour, play)?;
        self.add_to_history(Turn { colour, play }, false);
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
        let is_irregular = self.state.resigned.is_some() || self.check(colour, play).is_err();
        self.add_to_history(Turn { colour, play }, is_irregular);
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
        let past = self.history.pop()?;
        match past.same_hash {
            Some(number) => self.latest_with_hash.insert(past.hash, number),
            None => self.latest_with_hash.remove(&past.hash),
        };
        self.board.overwrite(self.changes.drain(past.changes_before as usize..).rev());
        self.state = past.state;
        Some(past.turn)
    }

    /// What a move would do if the game were still going on, or the rule that forbids it.
    pub(super) fn check(&self, colour: Colour, play: Move) -> Result<Option<Effect>, Illegal> {
        let Move::Play(point) = play else { return Ok(None) };
        if !self.shape().contains(point) {
            return Err(Illegal::OffTheBoard);
        } else if self.board.stone(point).is_some() {
            return Err(Illegal::Occupied);
        }
        let effect = self.board.effect(colour, point);
        if effect.lost.len() == 1
            || !effect.lost.is_empty() && !self.rules.set.terms().allows_suicide
        {
            Err(Illegal::Suicide)
        } else if self.state.ko == Some(point) && colour == self.state.to_move {
            Err(Illegal::Ko(Ko::Simple))
        } else if self.rules.ko != Ko::Simple && self.breaks_superko(colour, point, &effect) {
            Err(Illegal::Ko(self.rules.ko))
        } else {
            Ok(Some(effect))
        }
    }

    /// Different boards may share a hash, so the stones are compared as well.
    fn breaks_superko(&self, colour: Colour, point: Point, effect: &Effect) -> bool {
        let counts = |&index: &usize| {
            let PastTurn { turn, state, .. } = &self.history[index];
            state.button == self.state.button
                && (self.rules.ko == Ko::Positional || turn.colour != colour)
        };
        self.turns_with_hash(effect.hash).filter(counts).any(|index| {
            let then = self.board_after(index);
            let mut next = self.board.clone();
            next.apply(colour, point, effect);
            self.shape().points().all(|point| then.stone(point) == next.stone(point))
        })
    }

    /// The indices of the turns that were taken on a board with this hash, latest first.
    fn turns_with_hash(&self, hash: u64) -> impl Iterator<Item = usize> {
        let index = |number: NonZeroU32| number.get() as usize - 1;
        let latest = self.latest_with_hash.get(&hash).copied().map(index);
        std::iter::successors(latest, move |&later| self.history[later].same_hash.map(index))
    }

    fn add_to_history(&mut self, turn: Turn, is_irregular: bool) {
        let state = self.state;
        let hash = self.board.hash();
        let changes_before = self.changes.len() as u32;
        let number = NonZeroU32::MIN.saturating_add(self.history.len() as u32);
        let same_hash = self.latest_with_hash.insert(hash, number);
        self.history.push(PastTurn { turn, state, hash, changes_before, same_hash, is_irregular });
    }

    fn carry_out(&mut self, colour: Colour, play: Move, effect: Option<Effect>) {
        let opponent = colour.opponent();
        self.state.to_move = opponent;
        self.state.ko = None;
        let (Move::Play(point), Some(effect)) = (play, effect) else {
            // Taking the button does not count towards the two passes that end the game.
            if self.rules.set.terms().has_button && self.state.button.is_none() {
                self.state.button = Some(colour);
            } else {
                self.state.passes = (self.state.passes + 1).min(2);
            }
            return;
        };
        self.changes.push((point, None));
        self.changes.extend(effect.captured.iter().map(|&stone| (stone, Some(opponent))));
        self.changes.extend(effect.lost.iter().map(|&stone| (stone, Some(colour))));
        self.board.apply(colour, point, &effect);
        self.state.passes = 0;
        for (side, taken) in [(colour, &effect.captured), (opponent, &effect.lost)] {
            let prisoners = &mut self.state.prisoners[side];
            *prisoners = prisoners.saturating_add(taken.len() as u32);
        }
        if let [taken] = effect.captured[..] {
            self.state.ko =
                (self.board.effect(opponent, taken).captured == [point]).then_some(taken);
        }
    }
}
