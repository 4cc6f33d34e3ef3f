//! Ends the process tidily when a signal asks it to end.
//!
//! From the first draft file on, a thread waits for any such signal. It removes the
//! drafts, restores the terminal, and then dies of that signal, so the parent sees what ended the
//! run. On Windows, Ctrl-C and a closing window count as SIGINT.
//!
//! There are two exceptions. A prompt or a census may claim the next signal, so that it stops and
//! its result is still written. And `uninterrupted` holds signals back while files are swapped.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
pub(super) mod os;

use std::ffi::c_int;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, Once, OnceLock, PoisonError};

use self::os::SIGINT;
use super::shutdown::{Drafts, tidy_up, with_drafts};

/// Holds the signal that has arrived, or 0. Its first use starts the thread. It is `None` if
/// signals cannot be caught, and the only harm then is a leftover draft.
static CAUGHT: LazyLock<Option<Arc<AtomicUsize>>> = LazyLock::new(|| os::watch(on_signal).ok());

/// The signals that do not end the process, with a bit for each from signal 1 on.
static CLAIMED: AtomicU64 = AtomicU64::new(0);

/// What the next claimed signal does, in place of ending the process.
static ON_INTERRUPT: Mutex<Option<Box<dyn FnOnce() + Send>>> = Mutex::new(None);

/// This saves what would otherwise be lost, such as a game of Go.
static BEFORE_ENDING: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// Registers `act` to run before a signal ends the process. It must not create a draft, because the
/// list of drafts is locked then.
pub fn before_ending(act: impl Fn() + Send + Sync + 'static) {
    BEFORE_ENDING.get_or_init(|| Box::new(act));
    watch_interactively();
}

/// Starts the thread, and also catches the signals for using the terminal in the background.
pub(super) fn watch_interactively() {
    static STARTED: Once = Once::new();
    LazyLock::force(&CAUGHT);
    STARTED.call_once(|| _ = os::watch_job(|stop| uninterrupted(|_| stop())));
}

pub(super) fn caught() -> c_int {
    CAUGHT.as_ref().map_or(0, |signal| signal.load(Ordering::SeqCst) as c_int)
}

pub(super) enum Claim {
    CtrlC,
    AnySignal,
}

fn is_claimed(signal: c_int) -> bool {
    signal != 0 && CLAIMED.load(Ordering::SeqCst) >> (signal - 1) & 1 == 1
}

/// Makes the next signal of this kind call `action` instead of ending the process. Returns whether
/// SIGINT can be caught.
pub(super) fn on_next_interrupt(claim: Claim, action: impl FnOnce() + Send + 'static) -> bool {
    *ON_INTERRUPT.lock().unwrap_or_else(PoisonError::into_inner) = Some(Box::new(action));
    let signals = match claim {
        Claim::CtrlC => 1 << (SIGINT - 1),
        Claim::AnySignal => u64::MAX,
    };
    CLAIMED.store(signals, Ordering::SeqCst);
    CAUGHT.is_some() && !os::is_ignored(SIGINT)
}

/// Undoes `on_next_interrupt`. If the signal has come, the claim stays, because the thread may not
/// have handled it yet.
pub(super) fn release_interrupt() {
    if !is_interrupted() {
        CLAIMED.store(0, Ordering::SeqCst);
    }
}

/// Whether a signal has come that was claimed.
pub fn is_interrupted() -> bool {
    is_claimed(caught())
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

/// Runs on the thread, for each signal that arrives.
fn on_signal(signal: c_int) {
    let action = ON_INTERRUPT.lock().unwrap_or_else(PoisonError::into_inner).take();
    match action {
        Some(action) if is_claimed(signal) => action(),
        _ => end_by(signal),
    }
}

fn end(drafts: &Drafts, signal: c_int) -> ! {
    tidy_up(drafts);
    BEFORE_ENDING.get().inspect(|act| act());
    os::die_of(signal)
}
