//! The full-screen viewer of `life watch`.
//!
//! One loop draws, waits for a key until the `Player` has work to do, and does a slice of that work.
//! While paused it waits for ever, and so uses no CPU. The screen with its keys, and the clock, are
//! arguments, so that tests can script them.

mod action;
mod camera;
mod canvas;
mod changes;
mod controls;
mod ink;
mod player;
mod scene;
mod stamp;
mod status;
#[cfg(test)]
mod tests;
mod tracker;

use std::time::{Duration, Instant};

use anyhow::Result;

use self::camera::Camera;
use self::canvas::Canvas;
use self::controls::{Drag, HELP};
use self::ink::Ink;
pub use self::player::Playback;
use self::player::{Motion, Player};
use self::scene::Scene;
use self::stamp::{Menu, Stamp};
use self::status::{Trend, grouped};
use self::tracker::Tracker;
use super::timeline::Timeline;
use super::{Host, terminal_charset};
use crate::engine::{EngineChoice, Monitor, Settings};
use crate::format::Style;
use crate::pattern::{Generation, Pattern};
use crate::rule::Rule;
use crate::system::terminal::full_screen::Screen;
use crate::system::terminal::{self, Colours};
use crate::view::{Repertoire, Theme, Zoom, cut, printable, wrapped};
use crate::world::{Point, Rect, Space, Summary};

/// The least time between frames that no key has asked for.
const SHORTEST_FRAME_GAP: Duration = Duration::from_millis(15);

const NOTICE_TIME: Duration = Duration::from_secs(3);

/// What is shown besides the pattern, until the next key.
enum Overlay {
    Help,
    Notice(String),
    /// The file's name so far.
    Saving(String),
    Choosing(Menu),
}

/// How the viewer starts.
pub struct Presentation {
    pub theme: &'static Theme,
    pub playback: Playback,
}

pub struct Viewer<'a> {
    screen: &'a mut dyn Screen,
    clock: &'a dyn Fn() -> Instant,
    host: &'a dyn Host,
    style: Style,
    rule: Rule,
    space: Space,
    player: Player,
    camera: Camera,
    /// This is `None` while the person steers the camera.
    tracker: Option<Tracker>,
    /// The frame of the first generation.
    start: Rect,
    /// The tracker's trial runs use these, so that they stay out of the report of `--verbose`.
    trial_settings: Settings,
    scene: Option<Scene>,
    overlay: Option<Overlay>,
    last_event: Instant,
    drag: Option<Drag>,
    stamp: Option<Stamp>,
    /// The cells as they were last drawn.
    picture: Canvas,
    /// The lines that are on the screen now. Clearing this has the next frame drawn in full.
    shown: Vec<String>,
    cached_summary: Option<(Generation, Summary)>,
    /// The cells that counted as alive when the picture was last painted.
    population: u128,
    trend: Trend,
    charset: Repertoire,
    colours: Colours,
    theme: &'static Theme,
}

impl<'a> Viewer<'a> {
    pub fn new(
        pattern: Pattern,
        style: Style,
        Presentation { theme, playback }: Presentation,
        settings: Settings,
        screen: &'a mut dyn Screen,
        clock: &'a dyn Fn() -> Instant,
        host: &'a dyn Host,
    ) -> Self {
        let (columns, rows) = screen.size();
        let charset = terminal_charset();
        let mut camera =
            Camera { zoom: Zoom::CLOSEST, centre: Point::ORIGIN, columns, rows: rows - 1 };
        let start = pattern.frame();
        let trial_settings =
            Settings { choice: EngineChoice::Auto, monitor: Monitor::new(false), ..settings };
        let tracker = Some(Tracker::new(start, &mut camera, trial_settings));
        Self {
            screen,
            clock,
            host,
            style,
            rule: pattern.rule,
            space: pattern.space,
            player: Player::new(Timeline::new(pattern, settings), playback, clock()),
            camera,
            tracker,
            start,
            trial_settings,
            scene: None,
            overlay: None,
            last_event: clock(),
            drag: None,
            stamp: None,
            picture: Canvas::new(columns, rows, charset, None),
            shown: Vec::new(),
            cached_summary: None,
            population: 0,
            trend: Trend::default(),
            charset,
            colours: terminal::colours(),
            theme,
        }
    }

    /// Runs until the person quits. Whatever cannot be done is explained, and pauses the run.
    pub fn run(mut self) -> Result<()> {
        let now = self.clock;
        let mut next_frame = now();
        loop {
            let start = now();
            if start >= next_frame || self.player.motion() == Motion::Paused {
                self.show()?;
                // However slow it is to draw, most of the time goes to the generations.
                next_frame = now() + SHORTEST_FRAME_GAP.max(2 * (now() - start));
            }
            let mut timeout = self.player.idle_time(now());
            while let Some(event) = self.screen.next_event(timeout)? {
                self.last_event = now();
                match self.handle(event) {
                    Ok(flow) if flow.is_break() => return Ok(()),
                    Ok(_) => {}
                    Err(error) => self.explain(&error),
                }
                timeout = Duration::ZERO;
                next_frame = start;
            }
            if let Err(error) = self.player.work(now()) {
                self.explain(&error);
            }
        }
    }

    fn explain(&mut self, error: &anyhow::Error) {
        self.player.pause();
        self.overlay = Some(Overlay::Notice(self.host.explain(error)));
    }

    fn resize(&mut self) {
        let (columns, rows) = self.screen.size();
        (self.camera.columns, self.camera.rows) = (columns, rows - 1);
        self.picture = self.blank_canvas();
        self.shown.clear();
        if self.tracker.is_some() {
            self.follow();
        }
    }

    fn blank_canvas(&self) -> Canvas {
        let theme = (self.colours != Colours::None).then_some(self.theme);
        Canvas::new(self.camera.columns, self.camera.rows + 1, self.charset, theme)
    }

    /// Starts to follow the action, from as close as it allows.
    fn follow(&mut self) {
        self.tracker = Some(Tracker::new(self.start, &mut self.camera, self.trial_settings));
    }

    /// Returns the camera for the person to move, and stops it following the pattern.
    fn manual_camera(&mut self) -> &mut Camera {
        self.tracker = None;
        &mut self.camera
    }

    fn fit(&mut self) {
        if let Some(frame) = self.frame() {
            self.camera.fit(frame, Zoom::CLOSEST);
            self.tracker.iter_mut().for_each(Tracker::halt);
        }
    }

    /// The whole of a finite grid, or on the plane the box of the live cells, if there are any.
    fn frame(&mut self) -> Option<Rect> {
        match self.space {
            Space::Finite(..) => Some(self.space.extent()),
            Space::Plane | Space::Tube(_) => self.summary().live_box,
        }
    }

    fn summary(&mut self) -> Summary {
        let now = self.player.timeline.generation();
        let known = self.cached_summary.filter(|&(generation, _)| generation == now);
        let summary = known.map_or_else(|| self.player.timeline.summary(), |(_, summary)| summary);
        self.cached_summary = Some((now, summary));
        summary
    }

    fn show(&mut self) -> Result<()> {
        if self.player.motion() != Motion::Rewinding
            && let Err(error) = self.paint()
        {
            self.explain(&error);
        }
        let mut canvas = self.picture.clone();
        // A notice gives way to the status line while the pattern runs on.
        let now = (self.clock)();
        if matches!(self.overlay, Some(Overlay::Notice(_)))
            && self.player.motion() == Motion::Running
            && now - self.last_event > NOTICE_TIME
        {
            self.overlay = None;
        }
        let Camera { columns, rows, .. } = self.camera;
        let bar = match &self.overlay {
            Some(Overlay::Notice(text)) if text.chars().count() >= columns => {
                let room = columns.saturating_sub(4).max(2) as i32;
                canvas.panel(&wrapped(text, room, 8).join("\n"), self.camera.middle());
                self.status()
            }
            Some(Overlay::Notice(text)) => format!(" {}", printable(text)),
            Some(Overlay::Saving(name)) => {
                let line = format!(" Save as (Esc cancels): {}_", printable(name));
                line.chars().skip(line.chars().count().saturating_sub(columns)).collect()
            }
            Some(Overlay::Help) => {
                canvas.panel(HELP, self.camera.middle());
                self.status()
            }
            Some(Overlay::Choosing(menu)) => {
                canvas.panel(&menu.list(), self.camera.middle());
                menu.question()
            }
            None if self.stamp.is_some() => stamp::KEYS.into(),
            None => self.status(),
        };
        canvas.write((0, rows as i128), &format!("{bar:columns$}"), Ink::Bar);
        // Only the lines that have changed are drawn. Nothing is cleared, so nothing flickers.
        let old = std::mem::replace(&mut self.shown, canvas.lines(self.colours));
        let changed =
            self.shown.iter().enumerate().filter(|&(row, line)| old.get(row) != Some(line));
        match &changed.collect::<Vec<_>>()[..] {
            [] => Ok(()),
            lines => Ok(self.screen.draw(lines)?),
        }
    }

    fn paint(&mut self) -> Result<()> {
        let summary = self.summary();
        self.population = self.player.timeline.population(summary)?;
        self.trend.record(self.player.timeline.generation(), self.population);
        let is_running = self.player.motion() == Motion::Running;
        self.picture = self.blank_canvas();
        let pattern = self.player.timeline.present()?;
        // A rewind may have undone a change of rule or space.
        self.rule = pattern.rule;
        self.space = pattern.space;
        if let (Some(tracker), Space::Plane | Space::Tube(_)) = (&mut self.tracker, self.space) {
            tracker.track(&mut self.camera, pattern, summary, is_running)?;
        }
        self.picture.paint(pattern, self.space.extent(), &self.camera, &mut self.scene)?;
        if !is_running && self.camera.zoom == Zoom::CLOSEST {
            self.picture.dot_dead_cells(self.space.extent(), &self.camera);
        }
        if let Some(stamp) = &self.stamp {
            self.picture.preview(&stamp.pattern()?, &self.camera)?;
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
            Space::Finite(..) => self.space.name(),
            _ if self.tracker.is_some() => "following".into(),
            _ => format!("at {}", self.camera.centre),
        };
        let scale = match self.camera.zoom.shrink(self.charset) {
            0 => String::new(),
            shrink @ ..17 => format!("1:{}", 1 << shrink),
            shrink => format!("1:2^{shrink}"),
        };
        let left = [
            (0, format!("gen {}", grouped(self.player.timeline.generation()))),
            (0, format!("pop {}", grouped(self.population))),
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
