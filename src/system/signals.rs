//! Removing unfinished files when the run is interrupted.
//!
//! From the first draft on, a thread waits for the signals that ask a process to end. It removes
//! the drafts and lets the signal take its course, so the parent sees what ended the run.

use std::ffi::c_int;
use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};
use std::{io, iter, process, thread};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::Signals;
use signal_hook::{flag, low_level};

use super::shutdown::{tidy_up, with_drafts};

/// The signal that has come, or 0. Where none can be caught, a draft may be left, and no worse.
static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(|| watch().unwrap_or_default());

/// Does `work` on the list of files to remove, either whole or, after a signal, not at all.
pub(super) fn uninterrupted<T>(work: impl FnOnce(&mut Vec<PathBuf>) -> T) -> T {
    // Ctrl-C also ends whatever feeds us, and that must not pass for the end of the input.
    with_drafts(|drafts| match CAUGHT.load(Ordering::SeqCst) {
        0 => work(drafts),
        signal => end(drafts, signal as c_int),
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
    thread::Builder::new().spawn(move || signals.forever().next().map(end_by))?;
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
