//! Decides how far the viewer should have run, as it plays, pauses, steps and goes back.
//!
//! Every request only moves a goal. The work of reaching it is done a slice at a time, so a key is
//! never kept waiting.

use std::fmt::{self, Display};
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::interactive::timeline::Timeline;
use crate::pattern::{Generation, Pattern};
use crate::view::FrameRate;

/// These are the frames a second that the keys go through.
/// Beyond the last, each speed doubles the generations a frame.
const RATES: [f64; 6] = [1.0, 2.0, 5.0, 10.0, 20.0, 30.0];
const LONGEST_STRIDE: u64 = 1 << 40;

/// How the run is to start, and where it stops by itself.
#[derive(Clone, Copy)]
pub struct Playback {
    pub rate: FrameRate,
    /// It pauses after so many generations.
    pub generations: Option<u64>,
}

#[derive(Clone, Copy)]
pub struct Speed {
    frames_a_second: f64,
    /// Each frame moves on by so many generations.
    pub stride: u64,
}

impl Speed {
    fn period(self) -> Duration {
        Duration::from_secs_f64(1.0 / self.frames_a_second)
    }

    pub fn faster(self) -> Self {
        match RATES.into_iter().find(|&rate| rate > self.frames_a_second) {
            Some(frames_a_second) => Self { frames_a_second, ..self },
            None => Self { stride: LONGEST_STRIDE.min(2 * self.stride), ..self },
        }
    }

    pub fn slower(self) -> Self {
        match RATES.into_iter().rfind(|&rate| rate < self.frames_a_second) {
            Some(frames_a_second) if self.stride == 1 => Self { frames_a_second, ..self },
            _ => Self { stride: self.stride.div_ceil(2), ..self },
        }
    }
}

impl Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.stride {
            1 => write!(f, "{}/s", self.frames_a_second),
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
    /// Running pauses here, and goes past only when it is asked to go on.
    end: Option<Generation>,
    last_frame: Instant,
}

impl Player {
    pub fn new(timeline: Timeline, playback: Playback, now: Instant) -> Self {
        let goal = timeline.generation();
        let speed = Speed { frames_a_second: playback.rate.per_second(), stride: 1 };
        let end = playback.generations.map(|count| goal + Generation::from(count));
        let motion = if end == Some(goal) { Motion::Paused } else { Motion::Running };
        Self { timeline, speed, motion, goal, end, last_frame: now }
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
            let end = self.end.filter(|&end| end > self.goal).unwrap_or(Generation::MAX);
            self.goal = end.min(self.goal + Generation::from(self.speed.stride));
            self.last_frame = now;
        }
        self.timeline.advance_a_while(self.goal)?;
        let goes_on = self.motion == Motion::Running && self.end != Some(self.goal);
        if !goes_on && self.timeline.generation() == self.goal {
            self.pause();
        }
        Ok(())
    }

    pub fn change_speed(&mut self, change: fn(Speed) -> Speed) {
        self.speed = change(self.speed);
        if self.motion == Motion::Running {
            // What is left of a long stride would hold up a slower speed.
            self.goal = self.timeline.generation();
        }
    }
}
