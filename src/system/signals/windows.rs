//! Ctrl-C, Ctrl-Break and a closing console on Windows, which all count as SIGINT.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{io, process};

pub const SIGINT: c_int = 2;

/// The status of a program that Ctrl-C has ended.
const STATUS_CONTROL_C_EXIT: u32 = 0xc000_013a;

pub fn watch(answer: fn(c_int)) -> io::Result<Arc<AtomicUsize>> {
    let caught = Arc::<AtomicUsize>::default();
    let latest = Arc::clone(&caught);
    let handler = move || {
        latest.store(SIGINT as usize, Ordering::SeqCst);
        answer(SIGINT);
    };
    ctrlc::set_handler(handler).map(|()| caught).map_err(io::Error::other)
}

/// Windows has no jobs.
pub fn watch_job(_: fn(fn())) -> io::Result<()> {
    Ok(())
}

/// A process that is to ignore Ctrl-C is never told of it.
pub fn is_ignored(_: c_int) -> bool {
    false
}

pub fn die_of(_: c_int) -> ! {
    process::exit(STATUS_CONTROL_C_EXIT.cast_signed())
}
