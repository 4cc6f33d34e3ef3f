//! The full-screen viewer of `life watch`.
//!
//! One loop draws, waits for a key no longer than the `Player` can spare, and does a slice of work.
//! While paused it waits for ever, and so uses no CPU.

mod camera;
mod canvas;
mod controls;
mod player;
mod status;
mod terminal;

use std::time::{Duration, Instant};

use anyhow::Result;

use self::camera::Camera;
use self::canvas::{Canvas, Ink};
use self::controls::{Drag, HELP};
use self::player::{Motion, Player};
use self::status::{Trend, grouped};
pub use self::terminal::Terminal;
use super::timeline::Timeline;
use super::{Host, terminal_charset, terminal_size, wants_colour};
use crate::engine::Settings;
use crate::format::Style;
use crate::view::{Charset, Zoom, cut, explanation, printable, wrapped};
use crate::world::{Generation, Pattern, Point, Rect, Rule, Space, Summary};

/// The least time between frames that no key has asked for.
const SHORTEST_REST: Duration = Duration::from_millis(15);

/// What is shown besides the pattern, until the next key.
enum Overlay {
    Help,
    Notice(String),
    /// The file's name so far.
    Saving(String),
}

pub struct Viewer<'a> {
    terminal: Terminal,
    host: &'a dyn Host,
    style: Style,
    rule: Rule,
    space: Space,
    player: Player,
    camera: Camera,
    is_following: bool,
    overlay: Option<Overlay>,
    drag: Option<Drag>,
    /// The cells as they were last drawn.
    picture: Canvas,
    counted: Option<(Generation, Summary)>,
    trend: Trend,
    charset: Charset,
    in_colour: bool,
}

impl<'a> Viewer<'a> {
    pub fn new(
        pattern: Pattern,
        style: Style,
        settings: Settings,
        terminal: Terminal,
        host: &'a dyn Host,
    ) -> Self {
        let (Pattern { rule, space, .. }, charset) = (&pattern, terminal_charset());
        let (rule, space, (columns, rows)) = (*rule, *space, terminal_size());
        let mut camera =
            Camera { zoom: Zoom::CLOSEST, centre: Point::ORIGIN, columns, rows: rows - 1 };
        camera.fit(pattern.frame(), Zoom::CLOSEST);
        Self {
            terminal,
            host,
            style,
            rule,
            space,
            player: Player::new(Timeline::new(pattern, settings)),
            camera,
            is_following: true,
            overlay: None,
            drag: None,
            picture: Canvas::new(columns, rows, charset),
            counted: None,
            trend: Trend::default(),
            charset,
            in_colour: wants_colour(),
        }
    }

    /// Runs until the person quits, and names the engines that last ran.
    /// Whatever cannot be done is explained on the status line and costs nothing.
    pub fn run(mut self) -> Result<Option<String>> {
        let mut next_frame = Instant::now();
        loop {
            let start = Instant::now();
            if start >= next_frame || self.player.motion() == Motion::Paused {
                self.show()?;
                // However slow it is to draw, most of the time goes to the generations.
                next_frame = Instant::now() + SHORTEST_REST.max(2 * start.elapsed());
            }
            let mut patience = self.player.leisure();
            while let Some(event) = self.terminal.event(patience)? {
                match self.obey(event) {
                    Ok(flow) if flow.is_break() => return Ok(self.player.timeline.engine()),
                    Ok(_) => {}
                    Err(error) => self.explain(&error),
                }
                (patience, next_frame) = (Duration::ZERO, start);
            }
            if let Err(error) = self.player.work() {
                self.explain(&error);
            }
        }
    }

    fn explain(&mut self, error: &anyhow::Error) {
        self.player.pause();
        self.overlay = Some(Overlay::Notice(explanation(error)));
    }

    fn resize(&mut self) {
        let (columns, rows) = terminal_size();
        (self.camera.columns, self.camera.rows) = (columns, rows - 1);
        self.picture = Canvas::new(columns, rows, self.charset);
        self.terminal.forget();
        if self.is_following {
            self.fit();
        }
    }

    /// The camera, which from now on goes only where it is told.
    fn steer(&mut self) -> &mut Camera {
        self.is_following = false;
        &mut self.camera
    }

    fn fit(&mut self) {
        if let Some(frame) = self.frame() {
            self.camera.fit(frame, Zoom::CLOSEST);
        }
    }

    /// The whole of a finite grid, or on the plane the box of the live cells, if there are any.
    fn frame(&mut self) -> Option<Rect> {
        match self.space {
            Space::Finite(..) => Some(extent(self.space)),
            Space::Plane => self.summary().live_box,
        }
    }

    fn summary(&mut self) -> Summary {
        let now = self.player.timeline.generation();
        let known = self.counted.filter(|&(generation, _)| generation == now);
        let summary = known.map_or_else(|| self.player.timeline.summary(), |(_, summary)| summary);
        self.counted = Some((now, summary));
        summary
    }

    fn show(&mut self) -> Result<()> {
        if self.player.motion() != Motion::Rewinding
            && let Err(error) = self.paint()
        {
            self.explain(&error);
        }
        let mut screen = self.picture.clone();
        let Camera { columns, rows, .. } = self.camera;
        let bar = match &self.overlay {
            Some(Overlay::Notice(text)) if text.chars().count() >= columns => {
                let room = columns.saturating_sub(4).max(2) as i32;
                screen.panel(&wrapped(text, room, 8).join("\n"), self.camera.middle());
                self.status()
            }
            Some(Overlay::Notice(text)) => format!(" {}", printable(text)),
            Some(Overlay::Saving(name)) => {
                let line = format!(" Save as (Esc cancels): {}_", printable(name));
                line.chars().skip(line.chars().count().saturating_sub(columns)).collect()
            }
            Some(Overlay::Help) => {
                screen.panel(HELP, self.camera.middle());
                self.status()
            }
            None => self.status(),
        };
        screen.write((0, rows as i128), &format!("{bar:columns$}"), Ink::Bar);
        Ok(self.terminal.show(screen.lines(self.in_colour))?)
    }

    fn paint(&mut self) -> Result<()> {
        let population = self.summary().population;
        self.trend.record(self.player.timeline.generation(), population);
        let frame = self.frame();
        if let Some(frame) = frame.filter(|_| self.is_following) {
            self.camera.follow(frame);
        }
        let is_running = self.player.motion() == Motion::Running;
        let pattern = self.player.timeline.present()?;
        self.picture = Canvas::new(self.camera.columns, self.camera.rows + 1, self.charset);
        self.picture.paint(pattern, frame.unwrap_or_else(|| pattern.frame()), &self.camera)?;
        if !is_running && self.camera.zoom == Zoom::CLOSEST {
            self.picture.dot_dead_cells(extent(self.space), &self.camera);
        }
        Ok(())
    }

    fn status(&mut self) -> String {
        let motion = match self.player.motion() {
            Motion::Running => "",
            Motion::Paused => "paused",
            Motion::Stepping => "stepping",
            Motion::Rewinding => "rewinding",
        };
        let space = match self.space {
            Space::Finite(size, topology) => format!("{size} {}", topology.name()),
            Space::Plane if self.is_following => "following".into(),
            Space::Plane => format!("at {}", self.camera.centre),
        };
        let scale = match self.camera.zoom.shrink(self.charset) {
            0 => String::new(),
            shrink @ ..17 => format!("1:{}", 1 << shrink),
            shrink => format!("1:2^{shrink}"),
        };
        let left = [
            (0, format!("gen {}", grouped(self.player.timeline.generation()))),
            (0, format!("pop {}", grouped(self.summary().population))),
            (5, self.trend.sparkline(self.charset)),
        ];
        let right = [
            (1, motion.into()),
            (2, self.player.speed.to_string()),
            (4, scale),
            (7, space),
            (3, cut(&self.rule.to_string(), 24).replace('…', "~")),
            (6, "? help".into()),
        ];
        status::line(&left, &right, self.camera.columns)
    }
}

/// Every cell of the space.
fn extent(space: Space) -> Rect {
    match space {
        Space::Finite(size, _) => Rect::new(Point::ORIGIN, size),
        Space::Plane => Rect::PLANE,
    }
}
