//! The prompt of `life play`: show the grid, ask, do what was asked.

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::display::{terminal_charset, terminal_size};
use super::request::{HELP, Request};
use super::timeline::{Edit, Timeline};
use super::{Console, Host};
use crate::engine::Settings;
use crate::format::{Credits, Style, write_text};
use crate::view::{draw_to_fit, explanation, printable};
use crate::world::{Generation, Pattern, Point, Rect, Rule, Size, Space, Topology};

const QUESTION: &str = "How many generations? (Enter for 1, help, quit) ";

/// The columns and rows that a grid may take in a dialogue that is not on a terminal.
const ROOM_IN_A_LOG: (usize, usize) = (200, 100);

/// A blank line above the grid, and the status and the question below it.
const OTHER_LINES: usize = 3;

/// Of a random grid, where there is no grid to go by.
pub const FIRST_SIZE: Size = Size::new(20, 20);

/// What follows a request.
enum Reply {
    Grid,
    GridAnd(String),
    Words(String),
    Farewell,
}

pub struct Prompt<'a> {
    timeline: Timeline,
    style: Style,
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
        style: Style,
        settings: Settings,
        console: Console,
        host: &'a dyn Host,
    ) -> Self {
        let timeline = Timeline::new(pattern, settings);
        let (has_failed, engine, stepping) = Default::default();
        Self { timeline, style, settings, console, host, has_failed, engine, stepping }
    }

    /// Talks until the person quits. A slip is explained and costs nothing.
    pub fn run(&mut self) -> Result<()> {
        self.converse().context("the prompt")
    }

    pub fn board(&mut self) -> Result<(&Pattern, &Style)> {
        Ok((self.timeline.present()?, &self.style))
    }

    /// Whether something was understood but could not be done, such as a save.
    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// The engine that last ran, and the time spent advancing.
    pub fn work_done(&self) -> Option<(&str, Duration)> {
        Some((self.engine.as_deref()?, self.stepping))
    }

    fn converse(&mut self) -> Result<()> {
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
        let Pattern { space, rule, .. } = *self.timeline.present()?;
        match request {
            Request::Advance(generations) => {
                let start = Instant::now();
                let goal = self.timeline.generation() + Generation::from(generations);
                self.timeline.advance(generations, &mut self.host.follower(goal))?;
                self.stepping += start.elapsed();
                self.engine = self.timeline.engine().or(self.engine.take());
            }
            Request::Back(generations) => {
                if self.timeline.rewind(generations)? < generations {
                    return Ok(Reply::GridAnd("this is where the grid began".into()));
                }
            }
            Request::Toggle(cell) => {
                if let Space::Finite(size, _) = space {
                    let grid = Rect::new(Point::ORIGIN, size);
                    let last = grid.last();
                    ensure!(
                        grid.contains(cell),
                        "{cell} is off the grid; its cells run from 0,0 to {last}"
                    );
                }
                self.timeline.edit(Edit::Toggle(cell))?;
            }
            Request::Wrap => self.timeline.edit(Edit::Space(match space {
                Space::Finite(size, Topology::Bounded) => Space::Finite(size, Topology::Torus),
                Space::Finite(size, _) => Space::Finite(size, Topology::Bounded),
                Space::Plane => {
                    bail!("the plane has no edges to join; start again with --size WxH")
                }
            }))?,
            Request::Random => {
                let (size, topology) = match space {
                    Space::Finite(size, topology) => (size, topology),
                    Space::Plane => (FIRST_SIZE, Topology::Bounded),
                };
                let (grid, seed) = self.host.random(size)?;
                self.timeline = Timeline::new(Pattern::finite(grid, topology, rule), self.settings);
                self.style.credits = Credits::default();
                return Ok(Reply::GridAnd(format!("seed {seed}")));
            }
            Request::Load(path) => {
                let (pattern, style) = self.host.load(&path, space)?;
                (self.timeline, self.style) = (Timeline::new(pattern, self.settings), style);
            }
            Request::Save(path) => {
                self.host.save(&path, self.timeline.present()?, &self.style)?;
                return Ok(Reply::Words(format!("saved {}", printable(&path.to_string_lossy()))));
            }
            Request::Help => return Ok(Reply::Words(HELP.into())),
            Request::Quit => return Ok(Reply::Farewell),
        }
        Ok(Reply::Grid)
    }

    fn show(&mut self) -> Result<()> {
        let (columns, rows) = match self.console.is_terminal().then(terminal_size) {
            Some((columns, rows)) => (columns, rows.saturating_sub(OTHER_LINES).max(1)),
            None => ROOM_IN_A_LOG,
        };
        let pattern @ Pattern { cells, space, rule, generation } = self.timeline.present()?;
        let (out, Rect { corner, size }) = (&mut self.console.dialogue, pattern.frame());
        let view = cells.view(Rect::new(corner, size));
        writeln!(out)?;
        let mut side = 1;
        if size.width <= columns as u64 / self.style.notation.columns_per_cell()
            && size.height <= rows as u64
        {
            write_text(out, view, &self.style.notation)?;
        } else {
            let lines;
            (lines, side) = draw_to_fit(view, columns, rows, terminal_charset())?;
            lines.iter().try_for_each(|line| writeln!(out, "{}", line.trim_end()))?;
        }
        write!(out, "generation {generation}, population {}, {size} ", cells.summary().population)?;
        match space {
            Space::Finite(_, topology) => write!(out, "{}", topology.name())?,
            Space::Plane => write!(out, "at {corner} on the plane")?,
        }
        if *rule != Rule::LIFE {
            write!(out, ", rule {rule}")?;
        }
        if side > 1 {
            write!(out, " (a dot is {side}x{side} cells)")?;
        }
        Ok(writeln!(out)?)
    }
}
