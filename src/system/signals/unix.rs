//! Signals on Linux, macOS and the BSDs.
#![allow(unsafe_code, reason = "no crate can read a signal's action, or put it back as it was")]

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::{io, iter, mem, process, ptr, thread};

pub use signal_hook::consts::SIGINT;
use signal_hook::consts::{SIGHUP, SIGTERM, SIGTSTP, SIGXFSZ};
use signal_hook::iterator::Signals;
use signal_hook::{flag, low_level};

/// Has a thread `answer` each signal that asks us to end. The result holds the latest at once.
pub fn watch(answer: fn(c_int)) -> io::Result<Arc<AtomicUsize>> {
    let mut signals = Signals::new(iter::empty::<c_int>())?;
    let (handle, caught) = (signals.handle(), Arc::default());
    thread::Builder::new().spawn(move || signals.forever().for_each(answer))?;
    for signal in [SIGHUP, SIGINT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal)) {
        flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
        handle.add_signal(signal)?;
    }
    // Caught, it makes a write past `ulimit -f` fail as on a full disk, and not end the process.
    flag::register(SIGXFSZ, Arc::default())?;
    Ok(caught)
}

/// Whether the parent has us ignore this signal, as `nohup` does. It must then stay ignored.
pub fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

/// Does what SIGTSTP would have done uncaught: it stops us, unless no shell could have us go on.
pub fn suspend() {
    // SAFETY: all zeros are the default action, and the handler that is put back is the one that
    // was there. Neither call keeps a pointer.
    unsafe {
        let (default, mut ours): (libc::sigaction, libc::sigaction) =
            (mem::zeroed(), mem::zeroed());
        libc::sigaction(SIGTSTP, &default, &mut ours);
        libc::raise(SIGTSTP);
        libc::sigaction(SIGTSTP, &ours, ptr::null_mut());
    }
}

pub fn die_of(signal: c_int) -> ! {
    let _ = low_level::emulate_default_handler(signal);
    process::exit(128 + signal)
}
