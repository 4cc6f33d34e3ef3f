//! The prompt of `life go play`: it shows the board, asks, and does what was asked.

use std::io::Write;

use anyhow::{Result, bail};

use super::draw::{Palette, draw_game};
use super::request::{HELP, Request};
use super::save::Saver;
use super::session::{Phase, Session};
use crate::go::Move;
use crate::go::gtp::EngineMove;
use crate::interactive::console::{AfterLine, Console};
use crate::view::{explanation, printable};

/// Talks until the people quit, or two engines have finished. A mistake is explained, and play goes
/// on. Says whether all was saved: the last board and, for a script, whatever it asked to save.
pub fn play(
    session: Session,
    console: Console,
    saver: Saver,
    warn: impl Fn(String),
) -> Result<bool> {
    let palette = Palette::for_stdout();
    let mut prompt = Prompt { session, console, palette, saver, has_failed_save: false };
    let talked = prompt.run(warn);
    prompt.console.stop_listening();
    // The game is kept even if the terminal has gone.
    let is_kept = prompt.saver.leave();
    talked?;
    let has_failed_script = prompt.has_failed_save && !prompt.console.is_terminal();
    Ok(is_kept && !prompt.saver.is_behind && !has_failed_script)
}

struct Prompt<'a> {
    session: Session,
    console: Console,
    palette: Palette,
    saver: Saver<'a>,
    has_failed_save: bool,
}

impl Prompt<'_> {
    fn run(&mut self, warn: impl Fn(String)) -> Result<()> {
        self.show()?;
        loop {
            let reply = match self.session.advance() {
                Ok(true) => AfterLine::Show,
                Ok(false) if self.session.has_people() => self.ask()?,
                Ok(false) => AfterLine::Quit,
                Err(error) => return Err(self.saver.rescue(self.session.record(), error)),
            };
            match reply {
                AfterLine::Show => {
                    if let Err(error) = self.saver.update(self.session.record()) {
                        warn(explanation(&error) + "; play goes on, so save the game elsewhere");
                    }
                    self.show()?;
                }
                AfterLine::Say(text) => writeln!(self.console.out, "{text}")?,
                AfterLine::Nothing => {}
                AfterLine::Quit => return Ok(()),
            }
        }
    }

    fn ask(&mut self) -> Result<AfterLine> {
        let Some(line) = self.console.ask(&self.question())? else { return Ok(AfterLine::Quit) };
        let request = Request::parse(&line, self.session.record().game().shape());
        let reply = request.and_then(|request| self.handle(request));
        Ok(reply.unwrap_or_else(|error| AfterLine::Say(explanation(&error))))
    }

    fn question(&self) -> String {
        let game = self.session.record().game();
        match (self.session.phase(), self.session.count()) {
            (Phase::Playing, _) => {
                let colour = game.state.to_move;
                let symbol = match self.palette {
                    Palette::Plain => format!(" ({})", colour.symbol()),
                    Palette::Coloured => String::new(),
                };
                format!("{colour}{symbol} plays? (a point, pass, undo, help) ")
            }
            (Phase::Counting, None) => {
                "Dead stones? (one of each chain, Enter for none, help) ".into()
            }
            (Phase::Counting, Some(count)) => {
                let dead = game.shape().point_names(&count.dead, " ");
                let dead = if dead.is_empty() { "none" } else { &dead };
                format!("Proposed as dead: {dead}. Agreed? (Enter for yes, points to correct) ")
            }
            (Phase::Over, Some(_)) => {
                "Game over. (points to correct the count, save FILE, resume, quit) ".into()
            }
            (Phase::Over, None) => "Game over. (save FILE, resume, quit) ".into(),
        }
    }

    fn handle(&mut self, request: Request) -> Result<AfterLine> {
        match request {
            Request::Points(points) => match (self.session.phase(), &points[..]) {
                (Phase::Playing | Phase::Over, []) => return Ok(AfterLine::Nothing),
                (Phase::Playing, &[point]) => self.session.play(Move::Play(point))?,
                (Phase::Playing, _) => bail!("found several points; type one move a line"),
                (Phase::Counting | Phase::Over, dead) => self.session.mark(dead, &[])?,
            },
            Request::Seki(stones) => self.session.mark(&[], &stones)?,
            Request::Pass => self.session.play(Move::Pass)?,
            Request::Undo => self.session.undo()?,
            Request::Resign => self.session.resign()?,
            Request::Resume => self.session.resume()?,
            Request::Save(path) => {
                let saved = self.saver.save(&path, self.session.record());
                saved.inspect_err(|_| self.has_failed_save = true)?;
                return Ok(AfterLine::saved(&path));
            }
            Request::Hint => return self.hint().map(AfterLine::Say),
            Request::Help => return Ok(AfterLine::Say(HELP.into())),
            Request::Quit => return Ok(AfterLine::Quit),
        }
        Ok(AfterLine::Show)
    }

    fn hint(&mut self) -> Result<String> {
        let (engine, choice) = self.session.hint()?;
        let advice = match choice {
            EngineMove::Move(Move::Pass) => "pass".into(),
            EngineMove::Move(play) => {
                format!("play {}", self.session.record().game().shape().name(play))
            }
            EngineMove::Resign => "resign".into(),
        };
        Ok(format!("{} would {advice}", printable(&engine)))
    }

    fn show(&mut self) -> Result<()> {
        let text = draw_game(self.session.record(), self.session.count().as_ref(), self.palette);
        write!(self.console.out, "\n{text}")?;
        Ok(self.console.out.flush()?)
    }
}
