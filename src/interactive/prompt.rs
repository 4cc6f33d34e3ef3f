//! The prompt of `life play`: it shows the grid, asks, and does what was asked.

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::console::{AfterLine, Console};
use super::request::{HELP, Request};
use super::timeline::{Edit, Timeline};
use super::{Host, terminal_charset};
use crate::engine::Settings;
use crate::format::{Credits, Style};
use crate::pattern::{Generation, Pattern};
use crate::rule::{MarkRole, Rule};
use crate::system::interrupt::is_interrupted;
use crate::system::terminal;
use crate::view::draw_with_rulers;
use crate::world::{Rect, Size, Space, Stop, Topology};

const QUESTION: &str = "How many generations? (Enter for 1, help, quit) ";

/// The columns and rows that a grid may take when the output is not a terminal.
const ROOM_IN_A_LOG: (usize, usize) = (200, 100);

/// The status and the question are below the grid. The blank line above it may scroll away.
const OTHER_LINES: usize = 2;

/// The size of a random grid, when there is no other grid to take a size from.
pub const FIRST_SIZE: Size = Size::new(20, 20);

pub struct Prompt<'a> {
    timeline: Timeline,
    style: Style,
    console: Console,
    host: &'a dyn Host,
    has_failed: bool,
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
        Self { timeline, style, console, host, has_failed: false, stepping: Duration::ZERO }
    }

    /// Talks until the person quits or presses Ctrl-C. A mistake is explained, and the grid stays as it was.
    pub fn run(&mut self) -> Result<()> {
        self.ask_until_quit().context("the prompt")?;
        self.console.stop_listening();
        Ok(self.console.out.flush()?)
    }

    pub fn board(&mut self) -> Result<(&Pattern, &Style)> {
        Ok((self.timeline.present()?, &self.style))
    }

    /// Whether something was understood but could not be done, such as a save.
    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    pub fn stepping_time(&self) -> Duration {
        self.stepping
    }

    fn ask_until_quit(&mut self) -> Result<()> {
        self.show()?;
        // Ctrl-C ends the input, perhaps in the middle of a line.
        while !is_interrupted()
            && let Some(line) = self.console.ask(QUESTION)?
            && !is_interrupted()
        {
            let mut remark = None;
            let reply = Request::parse(&line).and_then(|request| {
                self.handle(request, &mut remark).inspect_err(|_| self.has_failed = true)
            });
            match reply.unwrap_or_else(|error| AfterLine::Say(self.host.explain(&error))) {
                AfterLine::Show => self.show()?,
                AfterLine::Say(text) => remark = Some(text),
                AfterLine::Nothing => {}
                AfterLine::Quit => break,
            }
            remark.map_or(Ok(()), |text| writeln!(self.console.out, "{text}"))?;
        }
        Ok(())
    }

    /// A `remark` is written under the grid.
    fn handle(&mut self, request: Request, remark: &mut Option<String>) -> Result<AfterLine> {
        let Pattern { space, rule, .. } = *self.timeline.present()?;
        match request {
            Request::Advance(generations) => {
                let start = Instant::now();
                let goal = self.timeline.generation() + Generation::from(generations);
                self.advance_to(goal)?;
                self.stepping += start.elapsed();
            }
            Request::Back(generations) => {
                if self.timeline.rewind(generations)? < generations {
                    *remark = Some("this is where the grid began".into());
                }
            }
            Request::Toggle(cell) => {
                if space != Space::Plane {
                    let grid = space.extent();
                    let (first, last) = (grid.corner, grid.last());
                    ensure!(
                        grid.contains(cell),
                        "{cell} is off the grid; its cells run from {first} to {last}"
                    );
                }
                self.timeline.edit(Edit::Toggle(cell))?;
            }
            Request::Paste(at, source) => self.timeline.paste(self.host.stamp(&source)?, at)?,
            Request::Clear => self.timeline.edit(Edit::Clear)?,
            Request::ShowRule => return Ok(AfterLine::Say(format!("rule {rule}"))),
            Request::Rule(choice) => {
                let rule =
                    choice.rule.counting_marks_if(rule.mark_role() == Some(MarkRole::Counted));
                self.timeline.edit(Edit::Rule(rule, choice.space.unwrap_or(space)))?
            }
            Request::Wrap => self.timeline.edit(Edit::Space(space.rewrapped()?))?,
            Request::Random => {
                let (size, topology) = match space {
                    Space::Finite(size, topology) => (size, topology),
                    Space::Plane | Space::Tube(_) => (FIRST_SIZE, Topology::Bounded),
                };
                let (grid, seed) = self.host.random(size)?;
                self.timeline.restart(Pattern::finite(grid, topology, rule));
                self.style.credits = Credits::default();
                *remark = Some(format!("seed {seed}"));
            }
            Request::Load(path) => {
                let (pattern, style) = self.host.load(&path, space)?;
                self.timeline.restart(pattern);
                self.style = style;
            }
            Request::Save(path) => {
                self.host.save(&path, self.timeline.present()?, &self.style)?;
                return Ok(AfterLine::saved(&path));
            }
            Request::Help => return Ok(AfterLine::Say(HELP.into())),
            Request::Quit => return Ok(AfterLine::Quit),
        }
        Ok(AfterLine::Show)
    }

    /// Ctrl-C ends the run at the generation that it has reached.
    fn advance_to(&mut self, goal: Generation) -> Result<(), Stop> {
        let mut follow = self.host.follower(goal);
        let outcome = self.timeline.advance_to(goal, &mut |simulation| {
            follow(simulation);
            if is_interrupted() { Err(Stop::Cancelled) } else { Ok(()) }
        });
        if matches!(outcome, Err(Stop::Cancelled)) { Ok(()) } else { outcome }
    }

    fn show(&mut self) -> Result<()> {
        let room = match self.console.is_terminal().then(terminal::size) {
            Some((columns, rows)) => (columns, rows.saturating_sub(OTHER_LINES)),
            None => ROOM_IN_A_LOG,
        };
        let pattern @ Pattern { cells, space, rule, generation } = self.timeline.present()?;
        let out = &mut self.console.out;
        let Rect { corner, size } = pattern.frame();
        let (symbols, gap) = self.style.notation.on_screen(rule.states());
        let (lines, side) =
            draw_with_rulers((cells, pattern.frame()), (&symbols, gap), room, terminal_charset())?;
        writeln!(out, "\n{}", lines.join("\n"))?;
        let population = pattern.counted()?.cells.summary().population;
        write!(out, "generation {generation}, population {population}, {size} ")?;
        match space {
            Space::Finite(_, topology) => write!(out, "{}", topology.name())?,
            endless => write!(out, "at {corner} on the {}", endless.name())?,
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
