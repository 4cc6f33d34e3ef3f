//! Drives the viewer with scripted keys, and a clock that moves only while the viewer waits.

use std::cell::Cell;
use std::io;
use std::path::Path;

use anyhow::Error;

use super::*;
use crate::engine::Simulation;
use crate::format::{Format, library};
use crate::interactive::Follower;
use crate::system::terminal::full_screen::{Event, KeyCode};
use crate::view::FrameRate;
use crate::world::{Density, Grid, Size, Topology, soup};

struct Script<'a> {
    elapsed: &'a Cell<Duration>,
    /// The keys to come, each with the millisecond at which it is pressed.
    keys: &'a [(u64, char)],
    status: String,
}

impl Screen for Script<'_> {
    fn size(&self) -> (usize, usize) {
        (100, 10)
    }

    fn next_event(&mut self, timeout: Duration) -> io::Result<Option<Event>> {
        let (&(time, key), later) = self.keys.split_first().expect("the viewer has quit by now");
        let time = Duration::from_millis(time);
        self.elapsed.set(time.min(self.elapsed.get().saturating_add(timeout)));
        let is_due = self.elapsed.get() == time;
        self.keys = if is_due { later } else { self.keys };
        Ok(is_due.then(|| Event::Key(KeyCode::Char(key).into())))
    }

    fn draw(&mut self, lines: &[(usize, &String)]) -> io::Result<()> {
        if let Some(&(9, status)) = lines.last() {
            self.status = status.clone();
        }
        Ok(())
    }

    fn suspend(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct NoHost;

impl Host for NoHost {
    fn load(&self, _: &Path, _: Space) -> Result<(Pattern, Style)> {
        unreachable!()
    }
    fn stamp(&self, source: &str) -> Result<crate::world::Cells> {
        anyhow::bail!("{source}: no such pattern")
    }

    fn save(&self, _: &Path, _: &Pattern, _: &Style) -> Result<()> {
        unreachable!()
    }
    fn random(&self, _: Size) -> Result<(Grid, u64)> {
        unreachable!()
    }
    fn follower(&self, _: Generation) -> Follower {
        unreachable!()
    }
    fn explain(&self, error: &Error) -> String {
        panic!("{error:#}")
    }
}

/// The last key must make the viewer quit, with these fields on its status line.
#[track_caller]
fn check(keys: &[(u64, char)], fields: &[&str]) {
    check_playback(Playback { rate: FrameRate::DEFAULT, generations: None }, keys, fields);
}

#[track_caller]
fn check_playback(playback: Playback, keys: &[(u64, char)], fields: &[&str]) {
    let grid = soup(Size::new(8, 8), 1, Density::HALF).unwrap();
    let pattern = Pattern::finite(grid, Topology::Torus, Rule::LIFE);
    let start = Instant::now();
    let elapsed = Cell::new(Duration::ZERO);
    let mut script = Script { elapsed: &elapsed, keys, status: String::new() };
    let settings = Settings::of(EngineChoice::Reference);
    let clock = || start + elapsed.get();
    let style = Style {
        format: Format::Text,
        notation: Default::default(),
        credits: Default::default(),
        annotations: Default::default(),
    };
    Viewer::new(
        pattern,
        style,
        Presentation { theme: Theme::DEFAULT, playback },
        settings,
        &mut script,
        &clock,
        &NoHost,
    )
    .run()
    .unwrap();
    assert_eq!(script.keys, [], "it quit too soon");
    for field in fields {
        assert!(script.status.contains(&format!(" {field} ")), "{field} in {}", script.status);
    }
}

#[test]
fn no_generation_passes_while_it_is_paused() {
    check(&[(350, ' '), (9000, 'q')], &["gen 3", "paused"]);
    check(&[(350, ' '), (9000, ' '), (9150, 'q')], &["gen 5"]);
}

#[test]
fn a_step_either_way_pauses_it() {
    check(&[(250, 'n'), (260, 'N'), (9000, 'q')], &["gen 103", "paused"]);
    check(&[(550, 'b'), (560, 'b'), (9000, 'q')], &["gen 3", "paused"]);
    check(&[(550, 'r'), (9000, 'q')], &["gen 0", "paused"]);
}

#[test]
fn the_speed_sets_the_frames_a_second_and_then_the_generations_a_frame() {
    check(&[(1050, 'q')], &["gen 10", "10/s"]);
    check(&[(0, '-'), (1050, 'q')], &["gen 5", "5/s"]);
    check(&[(0, '+'), (0, '+'), (0, '+'), (1010, 'q')], &["gen 60", "2/frame"]);
}

#[test]
fn it_starts_at_the_rate_that_is_given_and_pauses_once_after_the_generations() {
    let playback = Playback { rate: FrameRate::new(2.5).unwrap(), generations: Some(7) };
    check_playback(playback, &[(1300, 'q')], &["gen 3", "2.5/s"]);
    check_playback(playback, &[(9000, 'q')], &["gen 7", "paused"]);
    check_playback(playback, &[(9000, ' '), (9900, 'q')], &["gen 10"]);
    let faster = [[(0, '+'); 7].as_slice(), &[(999, 'q')]].concat();
    check_playback(playback, &faster, &["gen 7", "8/frame"]);
}

#[test]
fn q_closes_the_help_before_it_quits() {
    check(&[(0, '?'), (50, 'q'), (250, 'q')], &["gen 2"]);
}

fn from_library(name: &str) -> Simulation {
    let cells = library::find(name).unwrap().document().unwrap().cells;
    let pattern = Pattern { cells, space: Space::Plane, rule: Rule::LIFE, generation: 0 };
    Simulation::new(pattern, Settings::of(EngineChoice::Auto))
}

const CAMERA: Camera = Camera { zoom: Zoom(0), centre: Point::ORIGIN, columns: 80, rows: 23 };

/// The camera and the live cells' box in each frame.
fn tracked(name: &str, frames: usize, stride: u64) -> Vec<(Camera, Rect)> {
    let mut run = from_library(name);
    let mut camera = CAMERA;
    let start = run.pattern().unwrap().frame();
    let mut tracker = Tracker::new(start, &mut camera, Settings::of(EngineChoice::Auto));
    let frame = |_| {
        run.advance(stride).unwrap();
        let summary = run.summary();
        tracker.track(&mut camera, run.pattern().unwrap(), summary, true).unwrap();
        (camera, summary.live_box.unwrap())
    };
    (0..frames).map(frame).collect()
}

#[test]
fn the_camera_keeps_still_on_a_gun_however_long_the_steps() {
    for (frames, stride) in [(100, 7), (4, 1 << 40)] {
        let shots = tracked("Gosper glider gun", frames, stride);
        let (last, _) = shots[frames - 1];
        assert!(last.zoom <= Zoom(0) && last.shows("0,0,36x9".parse().unwrap()));
        assert!(shots[frames / 2..].iter().all(|(camera, _)| camera.centre == last.centre));
    }
}

#[test]
fn the_camera_stays_with_a_methuselah_and_lets_its_gliders_go() {
    for (name, stride) in [("R-pentomino", 50), ("acorn", 150)] {
        let (camera, whole) = tracked(name, 40, stride)[39];
        assert!(camera.zoom <= Zoom(2) && !camera.shows(whole), "{name}");
        assert!(camera.window().contains(Point::ORIGIN), "{name}");
    }
}

#[test]
fn the_camera_goes_with_a_ship_and_with_the_head_of_a_puffer() {
    for stride in [3, 1 << 40] {
        let shots = tracked("glider", 40, stride);
        assert!(shots.iter().all(|(camera, ship)| camera.shows(*ship) && camera.zoom.0 == -1));
    }
    let puffer = "puffer 1";
    for stride in [100, 1 << 20] {
        let (camera, whole) = tracked(puffer, 20, stride)[19];
        let window = camera.window();
        assert!(camera.zoom <= Zoom(2) && !window.contains(Point::ORIGIN), "{puffer}");
        assert!(window.hull(whole) != whole && window.overlap(whole).is_some(), "{puffer}");
    }
}

#[test]
fn ages_stay_with_their_cells_in_a_pan_and_leave_no_ghost_after_a_long_step() {
    let theme = Theme::DEFAULT;
    let mut run = from_library("blinker");
    let mut scene = None;
    let mut inks_after = |generations, centre| {
        run.advance(generations).unwrap();
        let camera = Camera { zoom: Zoom::CLOSEST, centre, ..CAMERA };
        let mut canvas = Canvas::new(80, 24, Repertoire::Unicode, Some(theme));
        canvas.paint(run.pattern().unwrap(), Rect::PLANE, &camera, &mut scene).unwrap();
        let text = canvas.lines(Colours::True).concat();
        let count =
            |layer, [r, g, b]: [u8; 3]| text.matches(&format!("{layer};2;{r};{g};{b}")).count();
        (count(38, theme.newborn), count(48, theme.trail))
    };
    assert_eq!(inks_after(0, Point::ORIGIN), (0, 0));
    assert_eq!(inks_after(1, Point::ORIGIN), (2, 2));
    assert_eq!(inks_after(0, Point::new(5, -3)), (2, 2));
    assert_eq!(inks_after(101, Point::ORIGIN), (2, 0));
}
