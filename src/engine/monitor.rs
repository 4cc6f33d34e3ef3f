//! Lets a command cancel all its simulations, and hear which engines they ran on.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use crate::world::Stop;

/// In a sweep each grid may have a history of its own, so only this many are kept.
const MOST_HISTORIES: usize = 20;

pub struct Monitor {
    is_cancelled: AtomicBool,
    /// The engines that each simulation ran on. Describing them takes time, so this is `None`
    /// unless the user asked for them.
    histories: Option<Mutex<Vec<String>>>,
}

impl Monitor {
    /// The monitor lives as long as the process, so that `Settings` can be copied freely.
    pub fn new(keeps_histories: bool) -> &'static Self {
        let histories = keeps_histories.then(Mutex::default);
        Box::leak(Box::new(Self { is_cancelled: AtomicBool::new(false), histories }))
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// Any loop that may run for long calls this now and then.
    #[inline]
    pub fn check(&self) -> Result<(), Stop> {
        if self.is_cancelled.load(Relaxed) { Err(Stop::Cancelled) } else { Ok(()) }
    }

    /// Takes note of the engines that one simulation ran on, unless they are known already.
    pub(super) fn record(&self, history: impl FnOnce() -> Option<String>) {
        let Some(histories) = &self.histories else { return };
        let mut histories = histories.lock().unwrap_or_else(PoisonError::into_inner);
        if histories.len() < MOST_HISTORIES {
            let new = history().filter(|history| !histories.contains(history));
            histories.extend(new);
        }
    }

    /// The different histories of the simulations that have been dropped so far.
    pub fn histories(&self) -> Vec<String> {
        let Some(histories) = &self.histories else { return Vec::new() };
        histories.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
