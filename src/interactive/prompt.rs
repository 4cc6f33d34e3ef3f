//! The prompt of `life play`: show the grid, ask, do what was asked.

use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::Console;
use super::request::{HELP, Request};
use super::timeline::{Edit, Timeline};
use crate::engine::Settings;
use crate::format::{Notation, write_text};
use crate::view::{explanation, printable};
use crate::world::{Grid, Pattern, Point, Rect, Size, Space, Topology};

const QUESTION: &str = "How many generations? (Enter for 1, help, quit) ";

/// More than this would only scroll past.
const LARGEST_SHOWN: Size = Size::new(200, 100);

/// The world outside the prompt.
pub trait Host {
    fn load(&self, path: &Path) -> Result<(Pattern, Notation)>;
    fn save(&self, path: &Path, pattern: &Pattern, notation: &Notation) -> Result<()>;
    /// A fresh random grid, and its seed.
    fn random(&self, size: Size) -> Result<(Grid, u64)>;
}

/// What follows a request.
enum Reply {
    Grid,
    GridAnd(String),
    Words(String),
    Farewell,
}

pub struct Prompt<'a> {
    timeline: Timeline,
    notation: Notation,
    settings: Settings,
    console: Console,
    host: &'a dyn Host,
    has_failed: bool,
    engine: Option<String>,
    stepping: Duration,
}

impl<'a> Prompt<'a> {
    pub fn new(
        pattern: Pattern,
        notation: Notation,
        settings: Settings,
        console: Console,
        host: &'a dyn Host,
    ) -> Self {
        let timeline = Timeline::new(pattern, settings);
        let (has_failed, engine, stepping) = Default::default();
        Self { timeline, notation, settings, console, host, has_failed, engine, stepping }
    }

    /// Talks until the person quits. A slip is explained and costs nothing.
    pub fn run(&mut self) -> Result<()> {
        self.converse().context("the prompt")
    }

    pub fn board(&mut self) -> (&Pattern, &Notation) {
        (self.timeline.present(), &self.notation)
    }

    /// Whether something was understood but could not be done, such as a save.
    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// The engine that last ran, and the time spent advancing.
    pub fn work_done(&self) -> Option<(&str, Duration)> {
        Some((self.engine.as_deref()?, self.stepping))
    }

    fn converse(&mut self) -> io::Result<()> {
        self.show()?;
        while let Some(line) = self.console.ask(QUESTION)? {
            let reply = Request::parse(&line)
                .and_then(|request| self.obey(request).inspect_err(|_| self.has_failed = true));
            match reply.unwrap_or_else(|error| Reply::Words(explanation(&error))) {
                Reply::Grid => self.show()?,
                Reply::GridAnd(words) => {
                    self.show()?;
                    writeln!(self.console.dialogue, "{words}")?;
                }
                Reply::Words(words) => writeln!(self.console.dialogue, "{words}")?,
                Reply::Farewell => break,
            }
        }
        Ok(())
    }

    fn obey(&mut self, request: Request) -> Result<Reply> {
        let present = self.timeline.present();
        let (size, rule) = (present.frame().size, present.rule);
        let topology = topology(present);
        match request {
            Request::Advance(generations) => {
                let start = Instant::now();
                self.timeline.advance(generations)?;
                self.stepping += start.elapsed();
                self.engine = self.timeline.engine().or(self.engine.take());
            }
            Request::Back(generations) => {
                if self.timeline.rewind(generations)? < generations {
                    return Ok(Reply::GridAnd("this is where the grid began".into()));
                }
            }
            Request::Toggle(cell) => {
                let last = Rect::new(Point::ORIGIN, size).last();
                ensure!(
                    (0..=last.x).contains(&cell.x) && (0..=last.y).contains(&cell.y),
                    "{cell} is off the grid; its cells run from 0,0 to {last}",
                );
                self.timeline.edit(Edit::Toggle(cell))?;
            }
            Request::Wrap => self.timeline.edit(Edit::Space(Space::Finite(
                size,
                match topology {
                    Topology::Bounded => Topology::Torus,
                    _ => Topology::Bounded,
                },
            )))?,
            Request::Random => {
                let (grid, seed) = self.host.random(size)?;
                let pattern = Pattern::finite(grid, topology, rule);
                self.timeline = Timeline::new(pattern, self.settings);
                return Ok(Reply::GridAnd(format!("seed {seed}")));
            }
            Request::Load(path) => {
                let (pattern, notation) = self.host.load(&path)?;
                let space = Space::Finite(pattern.frame().size, topology);
                self.timeline = Timeline::new(Pattern { space, ..pattern }, self.settings);
                self.notation = notation;
            }
            Request::Save(path) => {
                self.host.save(&path, self.timeline.present(), &self.notation)?;
                return Ok(Reply::Words(format!("saved {}", printable(&path.to_string_lossy()))));
            }
            Request::Help => return Ok(Reply::Words(HELP.into())),
            Request::Quit => return Ok(Reply::Farewell),
        }
        Ok(Reply::Grid)
    }

    fn show(&mut self) -> io::Result<()> {
        let pattern @ Pattern { cells, generation, .. } = self.timeline.present();
        let topology = topology(pattern);
        let (out, size) = (&mut self.console.dialogue, pattern.frame().size);
        let shown =
            Size::new(size.width.min(LARGEST_SHOWN.width), size.height.min(LARGEST_SHOWN.height));
        writeln!(out)?;
        write_text(out, cells.view(Rect::new(Point::ORIGIN, shown)), &self.notation)?;
        let population = cells.summary().population;
        let edges = topology.name();
        write!(out, "generation {generation}, population {population}, {size} {edges}")?;
        if shown != size {
            write!(out, " (the top-left {shown} is shown)")?;
        }
        writeln!(out)
    }
}

fn topology(pattern: &Pattern) -> Topology {
    match pattern.space {
        Space::Finite(_, topology) => topology,
        Space::Plane => Topology::Bounded,
    }
}
