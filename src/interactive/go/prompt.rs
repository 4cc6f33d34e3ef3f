//! The prompt of `life go play`: show the board, ask, do what was asked.

use std::io::Write;
use std::path::Path;

use anyhow::{Error, Result, bail};

use super::request::{HELP, Request};
use super::screen::{Look, screen};
use super::table::{Phase, Table};
use crate::go::{Move, Record};
use crate::interactive::Console;
use crate::view::{explanation, printable};

/// The world outside the prompt.
pub trait Host {
    /// Called after every change. Play goes on whether or not it works.
    fn publish(&self, record: &Record);
    fn save(&self, path: &Path, record: &Record) -> Result<()>;
    /// Keeps a game that an engine cannot go on with, and adds where to the error.
    fn rescue(&self, record: &Record, error: Error) -> Error;
}

pub struct Prompt<'a> {
    table: Table,
    console: Console,
    look: Look,
    host: &'a dyn Host,
    has_failed: bool,
}

enum Reply {
    Board,
    Words(String),
    Silence,
    Farewell,
}

impl<'a> Prompt<'a> {
    pub fn new(table: Table, console: Console, look: Look, host: &'a dyn Host) -> Self {
        Self { table, console, look, host, has_failed: false }
    }

    /// Talks until the people quit, or engines have finished. A slip is explained and costs nothing.
    pub fn run(&mut self) -> Result<()> {
        self.show()?;
        loop {
            let rescue = |table: &Table, error| self.host.rescue(table.record(), error);
            if self.table.advance().map_err(|error| rescue(&self.table, error))? {
                self.announce()?;
                continue;
            } else if !self.table.has_people() {
                return Ok(());
            }
            let Some(line) = self.console.ask(&self.question())? else { return Ok(()) };
            let request = Request::parse(&line, self.table.record().game().shape());
            let reply = request.and_then(|request| self.obey(request));
            match reply.unwrap_or_else(|error| Reply::Words(explanation(&error))) {
                Reply::Board => self.announce()?,
                Reply::Words(words) => writeln!(self.console.dialogue, "{words}")?,
                Reply::Silence => {}
                Reply::Farewell => return Ok(()),
            }
        }
    }

    /// Whether a save could not be done.
    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    fn question(&self) -> String {
        let record = self.table.record();
        match (self.table.phase(), self.table.count()) {
            (Phase::Playing, _) => {
                let colour = record.game().standing.to_move;
                let symbol = match self.look {
                    Look::Plain => format!(" ({})", colour.symbol()),
                    Look::Coloured => String::new(),
                };
                format!("{colour}{symbol} plays? (a point, pass, undo, help) ")
            }
            (Phase::Counting, None) => {
                "Dead stones? (one of each chain, Enter for none, help) ".into()
            }
            (Phase::Counting, Some(count)) => {
                let dead = count.dead.iter().map(|&at| record.game().shape().name(Move::Play(at)));
                let dead = dead.reduce(|list, name| format!("{list} {name}"));
                let dead = dead.as_deref().unwrap_or("none");
                format!("Proposed as dead: {dead}. Agreed? (Enter for yes, points to correct) ")
            }
            (Phase::Over, Some(_)) => {
                "Game over. (points to correct the count, save FILE, resume, quit) ".into()
            }
            (Phase::Over, None) => "Game over. (save FILE, resume, quit) ".into(),
        }
    }

    fn obey(&mut self, request: Request) -> Result<Reply> {
        match request {
            Request::Points(points) => match (self.table.phase(), &points[..]) {
                (Phase::Playing | Phase::Over, []) => return Ok(Reply::Silence),
                (Phase::Playing, &[point]) => self.table.play(Move::Play(point))?,
                (Phase::Playing, _) => bail!("found several points; type one move a line"),
                (Phase::Counting | Phase::Over, dead) => self.table.mark(dead, &[])?,
            },
            Request::Seki(stones) => self.table.mark(&[], &stones)?,
            Request::Pass => self.table.play(Move::Pass)?,
            Request::Undo => self.table.undo()?,
            Request::Resign => self.table.resign()?,
            Request::Resume => self.table.resume()?,
            Request::Save(path) => {
                let saved = self.host.save(&path, self.table.record());
                saved.inspect_err(|_| self.has_failed = true)?;
                return Ok(Reply::Words(format!("saved {}", printable(&path.to_string_lossy()))));
            }
            Request::Help => return Ok(Reply::Words(HELP.into())),
            Request::Quit => return Ok(Reply::Farewell),
        }
        Ok(Reply::Board)
    }

    fn announce(&mut self) -> Result<()> {
        self.host.publish(self.table.record());
        self.show()
    }

    fn show(&mut self) -> Result<()> {
        let screen = screen(self.table.record(), self.table.count().as_ref(), self.look);
        write!(self.console.dialogue, "\n{screen}")?;
        Ok(self.console.dialogue.flush()?)
    }
}
