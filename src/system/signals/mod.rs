//! Removing unfinished files when the run is interrupted.
//!
//! From the first draft on, a thread waits for the signals that ask a process to end. It removes
//! the drafts and lets the signal take its course, so the parent sees what ended the run.
//! A prompt may handle one SIGINT itself. On Windows, Ctrl-C and a closing window count as SIGINT.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
pub(super) mod os;

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, Once, OnceLock, PoisonError};

use self::os::SIGINT;
use super::shutdown::{Drafts, tidy_up, with_drafts};

/// The signal that has arrived, or 0. If signals cannot be caught, the only harm is a leftover
/// draft.
static CAUGHT: LazyLock<Option<Arc<AtomicUsize>>> = LazyLock::new(|| os::watch(answer).ok());

/// Whether a SIGINT in `CAUGHT` is a request to quit, which lets the work in hand be finished.
static IS_SPARED: AtomicBool = AtomicBool::new(false);

/// What the next SIGINT does, in place of ending the process.
static ON_INTERRUPT: Mutex<Option<Box<dyn FnOnce() + Send>>> = Mutex::new(None);

/// What is done before a signal ends the process.
static LAST_ACT: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// Registers `act` to run before a signal ends the process. It must not create a draft, because the
/// list of drafts is locked then.
pub fn before_ending(act: impl Fn() + Send + Sync + 'static) {
    LAST_ACT.get_or_init(|| Box::new(act));
    watch_as_a_job();
}

/// Starts to catch the signals that ask us to end, and those that only a terminal's job gets.
pub(super) fn watch_as_a_job() {
    static STARTED: Once = Once::new();
    LazyLock::force(&CAUGHT);
    STARTED.call_once(|| _ = os::watch_job(end_by, |stop| uninterrupted(|_| stop())));
}

fn caught() -> c_int {
    CAUGHT.as_ref().map_or(0, |signal| signal.load(Ordering::SeqCst) as c_int)
}

/// Makes the next SIGINT call `action` instead of ending the process. Returns whether SIGINT can be
/// caught.
pub(super) fn on_next_interrupt(action: impl FnOnce() + Send + 'static) -> bool {
    *ON_INTERRUPT.lock().unwrap_or_else(PoisonError::into_inner) = Some(Box::new(action));
    IS_SPARED.store(true, Ordering::SeqCst);
    CAUGHT.is_some() && !os::is_ignored(SIGINT)
}

/// Undoes `on_next_interrupt`, unless the signal has come. The thread may not have seen it yet.
pub(super) fn stop_sparing() {
    if !is_interrupted() {
        IS_SPARED.store(false, Ordering::SeqCst);
    }
}

/// Whether Ctrl-C has asked the prompt to quit.
pub fn is_interrupted() -> bool {
    IS_SPARED.load(Ordering::SeqCst) && caught() == SIGINT
}

/// Runs `work` on the list of drafts, and no signal can cut it short. If a signal has already
/// arrived to end the process, the process ends instead.
pub(super) fn uninterrupted<T>(work: impl FnOnce(&mut Drafts) -> T) -> T {
    // Ctrl-C also kills the program that writes our input, which must not be mistaken for a
    // complete input.
    with_drafts(|drafts| match caught() {
        signal if signal == 0 || is_interrupted() => work(drafts),
        signal => end(drafts, signal),
    })
}

/// Tidies up and lets the signal take its course.
pub(super) fn end_by(signal: c_int) -> ! {
    with_drafts(|drafts| end(drafts, signal))
}

pub fn end_as_by_ctrl_c() -> ! {
    end_by(SIGINT)
}

fn answer(signal: c_int) {
    let action = ON_INTERRUPT.lock().unwrap_or_else(PoisonError::into_inner).take();
    match action {
        Some(action) if signal == SIGINT && IS_SPARED.load(Ordering::SeqCst) => action(),
        _ => end_by(signal),
    }
}

fn end(drafts: &Drafts, signal: c_int) -> ! {
    tidy_up(drafts);
    LAST_ACT.get().inspect(|act| act());
    os::die_of(signal)
}
