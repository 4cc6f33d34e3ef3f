//! A game in progress and its players: what each request does, and what engines do unasked.

use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::go::gtp::{EngineMove, GtpEngine};
use crate::go::{Agreement, Colour, Count, GameEnd, Move, PerColour, Point, Record};
use crate::world::excerpt;

/// Simple ko lets two engines go round a longer cycle for ever. Their game ends with no result
/// after this many turns on one board.
const MOST_REPETITIONS: usize = 20;

const GAME_OVER: &str = "the game is over; type resume to play on";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Playing,
    /// Both have passed, and the dead stones are not yet agreed.
    Counting,
    Over,
}

pub struct Session {
    record: Record,
    /// A side without an engine is played by a person.
    engines: PerColour<Option<GtpEngine>>,
    /// The dead stones and seki that the count starts from, once any engines have been asked.
    proposal: Option<Agreement>,
    /// The game was stopped because two engines kept repeating a position.
    is_abandoned: bool,
}

fn engine_of(colour: Colour) -> String {
    format!("{colour}'s engine")
}

impl Session {
    /// Starts an engine for each side that has a shell command, and names it as that player.
    pub fn new(
        mut record: Record,
        commands: PerColour<Option<&str>>,
        timeout: Duration,
        warn: impl Fn(String),
    ) -> Result<Self> {
        let mut engines = PerColour([None, None]);
        for colour in Colour::BOTH {
            let Some(command) = commands[colour] else { continue };
            let name = format!("{}, '{}'", engine_of(colour), excerpt(command));
            let warn = |text| warn(format!("{name}: {text}"));
            let engine = GtpEngine::start(command, record.game(), timeout, warn);
            let engine = engines[colour].insert(engine.context(name)?);
            if record.player(colour).is_none() {
                record.set_player(colour, engine.name())?;
            }
        }
        Ok(Self { record, engines, proposal: None, is_abandoned: false })
    }

    /// Goes on to another game, in which the engines are the players whatever `record` says.
    pub fn start_game(&mut self, record: Record, changes_colours: bool) -> Result<()> {
        self.record = record;
        self.proposal = None;
        self.is_abandoned = false;
        if changes_colours {
            self.engines.0.reverse();
        }
        for (colour, engine) in Colour::BOTH.into_iter().zip(&self.engines.0) {
            engine
                .as_ref()
                .map_or(Ok(()), |engine| self.record.set_player(colour, engine.name()))?;
        }
        Ok(())
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn phase(&self) -> Phase {
        // These are how SGF says that a game was left unfinished.
        let is_decided = |result: String| !matches!(result.as_str(), "?" | "Void");
        match self.record.game().ending() {
            _ if self.is_abandoned || self.record.result().is_some_and(is_decided) => Phase::Over,
            None => Phase::Playing,
            Some(GameEnd::TwoPasses) => Phase::Counting,
            Some(GameEnd::Resignation(_)) => Phase::Over,
        }
    }

    pub fn has_people(&self) -> bool {
        self.engines.0.iter().any(Option::is_none)
    }

    /// Returns the recorded count, or else the proposed one if that marks any stone.
    pub fn count(&self) -> Option<Count> {
        match &self.proposal {
            Some(proposal) if *proposal != Agreement::default() => {
                self.record.game().count(proposal).ok()
            }
            _ => self.record.count(),
        }
    }

    /// Takes the next step that needs no person, and says whether there is something new to show.
    pub fn advance(&mut self) -> Result<bool> {
        let phase = self.phase();
        let game = self.record.game();
        let colour = game.state.to_move;
        let has_dead_stones = game.rules.set.has_dead_stones();
        if phase == Phase::Playing && !self.has_people() && game.repetitions() >= MOST_REPETITIONS {
            self.record.abandon()?;
            self.is_abandoned = true;
            return Ok(true);
        }
        match (phase, &mut self.engines[colour]) {
            (Phase::Playing, Some(engine)) => {
                match engine.choose(game).with_context(|| engine_of(colour))? {
                    EngineMove::Move(play) => self.play(play)?,
                    EngineMove::Resign => self.resign()?,
                }
                Ok(true)
            }
            (Phase::Counting, _) if self.proposal.is_none() => {
                self.proposal = if has_dead_stones { self.ask_engines()? } else { None };
                if !has_dead_stones || !self.has_people() {
                    self.mark(&[], &[])?;
                    return Ok(true);
                }
                self.proposal.get_or_insert_with(|| self.record.agreement().clone());
                Ok(self.count().is_some())
            }
            _ => Ok(false),
        }
    }

    fn ask_engines(&mut self) -> Result<Option<Agreement>> {
        for colour in Colour::BOTH {
            if let Some(engine) = &mut self.engines[colour]
                && let Some(proposal) =
                    (engine.propose(self.record.game())).with_context(|| engine_of(colour))?
            {
                return Ok(Some(proposal));
            }
        }
        Ok(None)
    }

    pub fn play(&mut self, play: Move) -> Result<()> {
        self.check_in_play()?;
        self.record.play(play)
    }

    /// Asks the seated engine what it would play for the person to move, and gives its name too.
    pub fn hint(&mut self) -> Result<(String, EngineMove)> {
        self.check_in_play()?;
        let game = self.record.game();
        let colour = game.state.to_move.opponent();
        let engine = self.engines[colour]
            .as_mut()
            .context("a hint needs an engine; seat one at the start, as with --white gnugo")?;
        let choice = engine.suggest(game).with_context(|| engine_of(colour))?;
        Ok((engine.name().into(), choice))
    }

    pub fn resign(&mut self) -> Result<()> {
        self.check_in_play()?;
        Ok(self.record.resign(self.record.game().state.to_move)?)
    }

    fn check_in_play(&self) -> Result<()> {
        ensure!(self.phase() == Phase::Playing, GAME_OVER);
        Ok(())
    }

    pub fn resume(&mut self) -> Result<()> {
        ensure!(self.phase() != Phase::Playing, "the game is still going on; type a move");
        self.proposal = None;
        self.record.resume();
        Ok(())
    }

    /// Takes back a person's last move or resignation, and any engine's reply to it.
    pub fn undo(&mut self) -> Result<()> {
        let game = self.record.game();
        let is_person = |side| self.engines[side].is_none();
        if game.state.resigned.is_some_and(is_person) {
            return self.resume();
        }
        let replies = game.turns().rev().position(|turn| is_person(turn.colour));
        for _ in 0..=replies.context("there is no move to take back")? {
            self.record.undo();
        }
        self.proposal = None;
        Ok(())
    }

    /// Marks these chains as dead or in seki, or clears a mark that they had, and counts the game.
    pub fn mark(&mut self, dead: &[Point], seki: &[Point]) -> Result<()> {
        let game = self.record.game();
        ensure!(self.phase() != Phase::Playing, "stones are marked after two passes");
        ensure!(game.ending() == Some(GameEnd::TwoPasses), GAME_OVER);
        let before = self.proposal.as_ref().unwrap_or(self.record.agreement());
        let share_a_chain =
            |one: Point, other: &Point| game.board().chain(one).any(|stone| stone == *other);
        let is_among = |stones: &[Point], stone| stones.iter().any(|at| share_a_chain(stone, at));
        let toggled = |old: &[Point], named: &[Point], otherwise: &[Point]| {
            let kept = old.iter().filter(|&&at| !is_among(named, at) && !is_among(otherwise, at));
            kept.chain(named.iter().filter(|&&at| !is_among(old, at))).copied().collect()
        };
        let (dead, seki) = (toggled(&before.dead, dead, seki), toggled(&before.seki, seki, dead));
        self.record.record_count(Agreement { dead, seki })?;
        self.proposal = None;
        Ok(())
    }
}
