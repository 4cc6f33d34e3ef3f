//! Removing unfinished files when the run is interrupted.
//!
//! From the first draft on, a thread waits for the signals that ask a process to end. It removes
//! the drafts and lets the signal take its course, so the parent sees what ended the run.
//! A prompt may ask to be spared one SIGINT.

use std::ffi::c_int;
use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::{io, iter, process, thread};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::Signals;
use signal_hook::{flag, low_level};

use super::shutdown::{tidy_up, with_drafts};

/// The signal that has come, or 0. Where none can be caught, a draft may be left, and no worse.
static CAUGHT: LazyLock<Option<Arc<AtomicUsize>>> = LazyLock::new(|| watch().ok());

/// Whether a SIGINT in `CAUGHT` is a request to quit, which lets the work in hand be finished.
static IS_SPARED: AtomicBool = AtomicBool::new(false);

/// What the next SIGINT does, in place of ending the process.
static ON_INTERRUPT: Mutex<Option<Box<dyn FnOnce() + Send>>> = Mutex::new(None);

fn caught() -> c_int {
    CAUGHT.as_ref().map_or(0, |signal| signal.load(Ordering::SeqCst) as c_int)
}

/// Has the next SIGINT call `action`, and not end the process. Says whether one can be caught.
pub(super) fn on_next_interrupt(action: impl FnOnce() + Send + 'static) -> bool {
    *ON_INTERRUPT.lock().unwrap_or_else(PoisonError::into_inner) = Some(Box::new(action));
    IS_SPARED.store(true, Ordering::SeqCst);
    CAUGHT.is_some() && ignored_signals().is_some_and(|ignored| ignored >> (SIGINT - 1) & 1 == 0)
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

/// Does `work` on the list of files to remove, either whole or, after a signal, not at all.
pub(super) fn uninterrupted<T>(work: impl FnOnce(&mut Vec<PathBuf>) -> T) -> T {
    // Ctrl-C also ends whatever feeds us, and that must not pass for the end of the input.
    with_drafts(|drafts| match caught() {
        signal if signal == 0 || is_interrupted() => work(drafts),
        signal => end(drafts, signal),
    })
}

/// Tidies up and lets the signal take its course.
pub fn end_by(signal: c_int) -> ! {
    with_drafts(|drafts| end(drafts, signal))
}

fn watch() -> io::Result<Arc<AtomicUsize>> {
    let ignored = ignored_signals().ok_or(io::ErrorKind::Unsupported)?;
    let mut signals = Signals::new(iter::empty::<c_int>())?;
    let (handle, caught) = (signals.handle(), Arc::default());
    thread::Builder::new().spawn(move || signals.forever().for_each(answer))?;
    for signal in [SIGHUP, SIGINT, SIGTERM] {
        if ignored >> (signal - 1) & 1 == 0 {
            flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
            handle.add_signal(signal)?;
        }
    }
    // Caught, it makes a write past `ulimit -f` fail as on a full disk, and not end the process.
    flag::register(SIGXFSZ, Arc::default())?;
    Ok(caught)
}

fn answer(signal: c_int) {
    let action = ON_INTERRUPT.lock().unwrap_or_else(PoisonError::into_inner).take();
    match action {
        Some(action) if signal == SIGINT && IS_SPARED.load(Ordering::SeqCst) => action(),
        _ => end_by(signal),
    }
}

/// A bit for each signal that the parent has us ignore, as `nohup` does. Those must stay ignored.
fn ignored_signals() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u64::from_str_radix(mask.trim(), 16).ok()
}

fn end(drafts: &[PathBuf], signal: c_int) -> ! {
    tidy_up(drafts);
    let _ = low_level::emulate_default_handler(signal);
    process::exit(128 + signal)
}
