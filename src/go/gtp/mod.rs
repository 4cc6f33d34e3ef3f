//! Plays against any engine that speaks the Go Text Protocol, version 2.
//!
//! An engine is not told of events as they happen. Before each question it is
//! brought up to date with the game: by the moves it has missed if those are
//! enough, and otherwise from a cleared board. So an undo, a resumed game and
//! setup stones need no cases of their own, and none of GTP's optional commands.

mod connection;
mod gnugo;
mod reply;

use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::limits::GAME;
use super::{Agreement, Board, BoardShape, Colour, Game, Move, Point, Tax, Turn};
use crate::system::{memory, process};
use crate::world::excerpt;
use connection::{Connection, USUAL_START};
pub use gnugo::is_gnugo;
use reply::Reply;

pub enum EngineMove {
    Move(Move),
    Resign,
}

pub struct GtpEngine {
    connection: Connection,
    name: String,
    shape: BoardShape,
    /// The game as the engine last had it. There is no hash until it has been given a board.
    turns: Vec<Turn>,
    board_hash: Option<u64>,
}

impl GtpEngine {
    /// Starts the shell command `line`, or GNU Go for its name, and shows it the game. Each
    /// answer may take `timeout`. A slow start is told to `warn`, as some engines have much to load.
    pub fn start(
        line: &str,
        game: &Game,
        timeout: Duration,
        warn: impl FnOnce(String),
    ) -> Result<Self> {
        let shape = game.shape();
        ensure!(!shape.is_torus(), "GTP has no torus; play on a flat board, or without engines");
        ensure!(
            shape.width() == shape.height() && shape.width() <= BoardShape::LONGEST_IN_GTP,
            "GTP has no {} board; use a square one of at most {} lines",
            shape.size(),
            BoardShape::LONGEST_IN_GTP,
        );
        let command =
            if is_gnugo(line) { gnugo::command(line, game.rules)? } else { process::shell(line) };
        let mut connection = Connection::start(command, timeout)?;
        let is_late = || {
            warn(format!(
                "it has given no answer for {} s; it may need an option such as --mode gtp, or be waiting for the terminal, which it cannot have",
                USUAL_START.as_secs(),
            ));
        };
        let name = match connection.ask_first("name", is_late)? {
            Reply::Done(name) => name,
            Reply::Refused(_) => String::new(),
        };
        let name = excerpt(name.lines().next().unwrap_or("Engine")).into();
        let mut engine = Self { connection, name, shape, turns: Vec::new(), board_hash: None };
        engine.require(&format!("boardsize {}", shape.width()))?;
        engine.catch_up(game)?;
        Ok(engine)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Asks for a move for the side to move. An illegal one is an error.
    pub fn choose(&mut self, game: &Game) -> Result<EngineMove> {
        self.catch_up(game)?;
        let colour = game.state.to_move;
        let answer = self.require(&format!("genmove {}", colour.letter()))?;
        // After a bad answer nobody knows what is on the engine's board.
        let hash_before = self.board_hash.take();
        let (choice, hash_after) = read_choice(game, &answer)?;
        if let EngineMove::Move(play) = choice {
            self.turns.push(Turn { colour, play });
        }
        self.board_hash = hash_after.or(hash_before);
        Ok(choice)
    }

    /// Asks what the engine would play for the side to move, though the game may go otherwise.
    pub fn suggest(&mut self, game: &Game) -> Result<EngineMove> {
        self.catch_up(game)?;
        match self.request(&format!("reg_genmove {}", game.state.to_move.letter()))? {
            Some(answer) => Ok(read_choice(game, &answer)?.0),
            // The engine then plays the move on its own board, which the next `catch_up` corrects.
            None => self.choose(game),
        }
    }

    /// Asks which stones are dead or in seki. Gives `None` if there is no answer that can be counted.
    pub fn propose(&mut self, game: &Game) -> Result<Option<Agreement>> {
        self.catch_up(game)?;
        let Some(dead) = self.stones_that_are("dead")? else { return Ok(None) };
        let seki = match game.rules.set.terms().tax {
            Tax::None => Vec::new(),
            Tax::Seki | Tax::Groups => self.stones_that_are("seki")?.unwrap_or_default(),
        };
        Ok(Some(Agreement { dead, seki }).filter(|agreement| game.count(agreement).is_ok()))
    }

    fn stones_that_are(&mut self, status: &str) -> Result<Option<Vec<Point>>> {
        let list = self.request(&format!("final_status_list {status}"))?;
        let point = |word| match self.shape.parse_move(word)? {
            Move::Play(point) => Some(point),
            Move::Pass => None,
        };
        Ok(list.as_ref().and_then(|list| list.split_whitespace().map(point).collect()))
    }

    fn catch_up(&mut self, game: &Game) -> Result<()> {
        let mut known = self.turns.len();
        let only_lacks_moves = known >= game.regular_after()
            && game.turns().take(known).eq(self.turns.iter().copied())
            && self.board_hash == Some(game.board_after(known).hash());
        if !only_lacks_moves {
            // The engine gets as many moves as it can, because only moves tell it about kos.
            known = game.regular_after();
            self.set_up(game, &game.board_after(known))?;
        }
        game.turns().skip(known).try_for_each(|turn| self.send_turn(turn))?;
        self.turns.clear();
        memory::grow(&mut self.turns, game.turns().len() + 1, GAME)?;
        self.turns.extend(game.turns());
        self.board_hash = Some(game.board().hash());
        Ok(())
    }

    /// Clears the engine's board and places these stones. As long as every chain has a liberty,
    /// they capture nothing in whatever order they are played.
    fn set_up(&mut self, game: &Game, board: &Board) -> Result<()> {
        let shape = self.shape;
        let stones = || shape.points().filter_map(|point| Some((board.stone(point)?, point)));
        if let Some((_, point)) = stones().find(|&(_, point)| !board.has_liberty(point)) {
            let name = shape.name(Move::Play(point));
            bail!("GTP cannot set up the stone at {name}, which has no liberty");
        }
        self.require("clear_board")?;
        self.require(&format!("komi {}", game.komi))?;
        // An engine that knows that they are a handicap can allow for it in its count.
        let (colours, points): (Vec<_>, Vec<_>) = stones().unzip();
        if points.len() == game.handicap.max(2) && !colours.contains(&Colour::White) {
            let command = format!("set_free_handicap {}", shape.point_names(&points, " "));
            if self.request(&command)?.is_some() {
                return Ok(());
            }
        }
        stones().try_for_each(|(colour, at)| self.send_turn(Turn { colour, play: Move::Play(at) }))
    }

    fn send_turn(&mut self, Turn { colour, play }: Turn) -> Result<()> {
        self.require(&format!("play {} {}", colour.letter(), self.shape.name(play))).map(drop)
    }

    /// Sends a command that the game cannot do without.
    fn require(&mut self, command: &str) -> Result<String> {
        match self.connection.ask(command)? {
            Reply::Done(answer) => Ok(answer),
            Reply::Refused(why) => bail!("it refused '{command}', saying '{}'", excerpt(&why)),
        }
    }

    /// Sends a command that an engine is free to refuse.
    fn request(&mut self, command: &str) -> Result<Option<String>> {
        Ok(match self.connection.ask(command)? {
            Reply::Done(answer) => Some(answer),
            Reply::Refused(_) => None,
        })
    }
}

/// Reads and checks an engine's move. If it changes the board, the new board's hash comes with it.
fn read_choice(game: &Game, answer: &str) -> Result<(EngineMove, Option<u64>)> {
    if answer.eq_ignore_ascii_case("resign") {
        return Ok((EngineMove::Resign, None));
    }
    let play = (game.shape().parse_move(answer))
        .with_context(|| format!("it chose '{}', which is no move", excerpt(answer)))?;
    let effect = game.check(game.state.to_move, play).map_err(|illegal| {
        let number = game.turns().len() + 1;
        anyhow!("its move {number}, {}, is illegal: {illegal}", game.shape().name(play))
    })?;
    Ok((EngineMove::Move(play), effect.map(|effect| effect.hash)))
}
