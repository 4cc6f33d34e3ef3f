//! A seat for any engine that speaks the Go Text Protocol, version 2.
//!
//! An engine is not told of events as they happen. Before each question it is
//! brought up to date with the game: by the moves it has missed if those are
//! enough, and otherwise from a cleared board. So an undo, a resumed game and
//! setup stones need no cases of their own, and none of GTP's optional commands.

mod process;
mod reply;

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::{Agreement, Colour, Counting, Game, Move, Point, Shape, Turn};
use crate::world::excerpt;
use process::Process;
use reply::Reply;

pub enum Choice {
    Move(Move),
    Resign,
}

pub struct Engine {
    process: Process,
    name: String,
    shape: Shape,
    /// The game as the engine has it.
    known: Option<Game>,
}

impl Engine {
    /// Starts the shell command `line` and shows it the game. Each answer may take `patience`.
    pub fn start(line: &str, game: &Game, patience: Duration) -> Result<Self> {
        let shape = game.shape();
        ensure!(!shape.is_torus(), "GTP has no torus; play on a flat board, or without engines");
        ensure!(
            shape.width() == shape.height() && shape.width() <= Shape::LONGEST_IN_GTP,
            "GTP has no {} board; use a square one of at most {} lines",
            shape.size(),
            Shape::LONGEST_IN_GTP,
        );
        let process = Process::start(line, patience)?;
        let mut engine = Self { process, name: String::new(), shape, known: None };
        let name = engine.suggest("name")?.unwrap_or_default();
        engine.name = excerpt(name.lines().next().unwrap_or("Engine")).into();
        engine.order(&format!("boardsize {}", shape.width()))?;
        engine.catch_up(game)?;
        Ok(engine)
    }

    /// What it calls itself.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its choice for the side to move. A move is a legal one.
    pub fn choose(&mut self, game: &Game) -> Result<Choice> {
        self.catch_up(game)?;
        let colour = game.standing.to_move;
        let answer = self.order(&format!("genmove {}", colour.letter()))?;
        if answer.eq_ignore_ascii_case("resign") {
            return Ok(Choice::Resign);
        }
        let play = (self.shape.parse_move(&answer))
            .with_context(|| format!("it chose '{}', which is no move", excerpt(&answer)))?;
        let mut next = game.clone();
        if let Err(illegal) = next.play(colour, play) {
            let number = game.turns().len() + 1;
            bail!("its move {number}, {}, is illegal: {illegal}", self.shape.name(play));
        }
        self.known = Some(next);
        Ok(Choice::Move(play))
    }

    /// Its view of the dead stones and seki, if it has one that can be counted.
    pub fn propose(&mut self, game: &Game) -> Result<Option<Agreement>> {
        self.catch_up(game)?;
        let Some(dead) = self.stones_that_are("dead")? else { return Ok(None) };
        let seki = match game.rules.set.counting() {
            Counting::Territory => self.stones_that_are("seki")?.unwrap_or_default(),
            Counting::Area => Vec::new(),
        };
        Ok(Some(Agreement { dead, seki }).filter(|agreement| game.count(agreement).is_ok()))
    }

    fn stones_that_are(&mut self, status: &str) -> Result<Option<Vec<Point>>> {
        let list = self.suggest(&format!("final_status_list {status}"))?;
        let point = |word| match self.shape.parse_move(word)? {
            Move::Play(point) => Some(point),
            Move::Pass => None,
        };
        Ok(list.as_ref().and_then(|list| list.split_whitespace().map(point).collect()))
    }

    fn catch_up(&mut self, game: &Game) -> Result<()> {
        let start = match self.known.take().filter(|known| leads_to(known, game)) {
            Some(known) => known,
            None => {
                let start = earliest_start(game);
                self.set_out(&start)?;
                start
            }
        };
        game.turns().skip(start.turns().len()).try_for_each(|turn| self.relay(turn))?;
        self.known = Some(game.clone());
        Ok(())
    }

    /// While every chain has a liberty, stones put down in any order capture nothing.
    fn set_out(&mut self, start: &Game) -> Result<()> {
        let (shape, board) = (self.shape, start.board());
        let stones: Vec<_> =
            shape.points().filter_map(|point| Some((board.stone(point)?, point))).collect();
        let name = |&(_, point): &(Colour, Point)| shape.name(Move::Play(point));
        if let Some(stone) = stones.iter().find(|&&(_, point)| !board.has_liberty(point)) {
            bail!("GTP cannot set up the stone at {}, which has no liberty", name(stone));
        }
        self.order("clear_board")?;
        self.order(&format!("komi {}", start.komi))?;
        // An engine that knows them for a handicap can allow for it in its count.
        if stones.len() == start.handicap.max(2)
            && stones.iter().all(|&(colour, _)| colour == Colour::Black)
        {
            let names: Vec<_> = stones.iter().map(name).collect();
            if self.suggest(&format!("set_free_handicap {}", names.join(" ")))?.is_some() {
                return Ok(());
            }
        }
        (stones.into_iter())
            .try_for_each(|(colour, point)| self.relay(Turn { colour, play: Move::Play(point) }))
    }

    fn relay(&mut self, Turn { colour, play }: Turn) -> Result<()> {
        self.order(&format!("play {} {}", colour.letter(), self.shape.name(play))).map(drop)
    }

    /// For a command that the game cannot do without.
    fn order(&mut self, command: &str) -> Result<String> {
        match self.process.ask(command)? {
            Reply::Done(answer) => Ok(answer),
            Reply::Refused(why) => bail!("it refused '{command}', saying '{}'", excerpt(&why)),
        }
    }

    /// For a command that an engine is free to refuse.
    fn suggest(&mut self, command: &str) -> Result<Option<String>> {
        Ok(match self.process.ask(command)? {
            Reply::Done(answer) => Some(answer),
            Reply::Refused(_) => None,
        })
    }
}

/// Whether legal moves alone take `earlier` to `game`.
fn leads_to(earlier: &Game, game: &Game) -> bool {
    let (mut replay, taken) = (earlier.clone(), earlier.turns().len());
    earlier.turns().eq(game.turns().take(taken))
        && game.turns().skip(taken).all(|turn| {
            replay.resume();
            replay.play(turn.colour, turn.play).is_ok()
        })
        && game.shape().points().all(|at| replay.board().stone(at) == game.board().stone(at))
}

/// The game as it was after its last setup or broken rule. The moves since tell an engine of kos.
fn earliest_start(game: &Game) -> Game {
    let mut start = game.clone();
    loop {
        let mut earlier = start.clone();
        if earlier.undo().is_none() || !leads_to(&earlier, &start) {
            return start;
        }
        start = earlier;
    }
}
