//! Drives the viewer with scripted keys, and a clock that moves only while the viewer waits.

use std::cell::Cell;
use std::io;
use std::path::Path;

use anyhow::Error;

use super::*;
use crate::engine::Choice;
use crate::format::Format;
use crate::interactive::Follower;
use crate::system::terminal::full_screen::{Event, KeyCode};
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
    let grid = soup(Size::new(8, 8), 1, Density::HALF).unwrap();
    let pattern = Pattern::finite(grid, Topology::Torus, Rule::LIFE);
    let (start, elapsed) = (Instant::now(), Cell::new(Duration::ZERO));
    let mut script = Script { elapsed: &elapsed, keys, status: String::new() };
    let (settings, clock) = (Settings::of(Choice::Reference), || start + elapsed.get());
    let style =
        Style { format: Format::Text, notation: Default::default(), credits: Default::default() };
    Viewer::new(pattern, style, settings, &mut script, &clock, &NoHost).run().unwrap();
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
fn q_closes_the_help_before_it_quits() {
    check(&[(0, '?'), (50, 'q'), (250, 'q')], &["gen 2"]);
}
