//! Decides how far the viewer should have run, as it plays, pauses, steps and goes back.
//!
//! Every request only moves a goal. The work of reaching it is done a slice at a time, so a key is
//! never kept waiting.

use std::fmt::{self, Display};
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::interactive::timeline::Timeline;
use crate::pattern::{Generation, Pattern};

/// These are the frames a second at the slow speeds.
/// Beyond the last, each speed doubles the generations a frame.
const RATES: [u32; 6] = [1, 2, 5, 10, 20, 30];
const FASTEST: usize = RATES.len() + 39;

#[derive(Clone, Copy)]
pub struct Speed(usize);

impl Speed {
    /// How many generations each frame moves on.
    pub fn stride(self) -> u64 {
        1 << self.0.saturating_sub(RATES.len() - 1)
    }

    fn period(self) -> Duration {
        Duration::from_secs(1) / RATES[self.0.min(RATES.len() - 1)]
    }
}

impl Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.stride() {
            1 => write!(f, "{}/s", RATES[self.0]),
            stride @ ..100_000 => write!(f, "{stride}/frame"),
            stride => write!(f, "2^{}/frame", stride.ilog2()),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Motion {
    Running,
    Paused,
    Stepping,
    /// It is replaying from a checkpoint, through generations that are not shown.
    Rewinding,
}

pub struct Player {
    pub timeline: Timeline,
    pub speed: Speed,
    motion: Motion,
    goal: Generation,
    last_frame: Instant,
}

impl Player {
    pub fn new(timeline: Timeline, now: Instant) -> Self {
        let goal = timeline.generation();
        Self { timeline, speed: Speed(3), motion: Motion::Running, goal, last_frame: now }
    }

    pub fn motion(&self) -> Motion {
        self.motion
    }

    pub fn pause(&mut self) {
        self.motion = Motion::Paused;
        self.goal = self.timeline.generation();
    }

    /// Runs another pattern, unless it is paused.
    pub fn restart(&mut self, pattern: Pattern) {
        self.goal = pattern.generation;
        self.timeline.restart(pattern);
    }

    pub fn pause_or_run(&mut self) {
        match self.motion {
            Motion::Paused => self.motion = Motion::Running,
            _ => self.pause(),
        }
    }

    pub fn step(&mut self, generations: u64) {
        if self.motion == Motion::Running {
            self.pause();
        }
        self.goal += Generation::from(generations);
        self.motion = Motion::Stepping;
    }

    pub fn rewind(&mut self, generations: Generation) -> Result<()> {
        if self.motion == Motion::Running {
            self.pause();
        }
        self.goal = self.timeline.restore_checkpoint(self.goal.saturating_sub(generations))?;
        self.motion = Motion::Rewinding;
        Ok(())
    }

    /// How long until there is work to do.
    pub fn idle_time(&self, now: Instant) -> Duration {
        match self.motion {
            Motion::Paused => Duration::MAX,
            Motion::Running if self.timeline.generation() == self.goal => {
                self.speed.period().saturating_sub(now - self.last_frame)
            }
            _ => Duration::ZERO,
        }
    }

    /// Does a slice of the work that is due.
    pub fn work(&mut self, now: Instant) -> Result<()> {
        if !self.idle_time(now).is_zero() {
            return Ok(());
        }
        if self.motion == Motion::Running && self.timeline.generation() == self.goal {
            self.goal += Generation::from(self.speed.stride());
            self.last_frame = now;
        }
        self.timeline.advance_a_while(self.goal)?;
        if self.motion != Motion::Running && self.timeline.generation() == self.goal {
            self.pause();
        }
        Ok(())
    }

    pub fn change_speed(&mut self, steps: isize) {
        self.speed = Speed(self.speed.0.saturating_add_signed(steps).min(FASTEST));
        if self.motion == Motion::Running {
            // What is left of a long stride would hold up a slower speed.
            self.goal = self.timeline.generation();
        }
    }
}
