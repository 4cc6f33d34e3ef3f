//! Signals on Linux, macOS and the BSDs.
#![allow(unsafe_code, reason = "no crate can read a signal's action, or put it back as it was")]

use std::ffi::c_int;
use std::fs::File;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::time::Duration;
use std::{io, iter, mem, process, ptr, thread};

use rustix::process::getpgrp;
use rustix::termios::tcgetpgrp;
pub use signal_hook::consts::SIGINT;
use signal_hook::consts::signal::{
    SIGABRT, SIGALRM, SIGHUP, SIGPROF, SIGQUIT, SIGSYS, SIGTERM, SIGTRAP, SIGTSTP, SIGTTIN,
    SIGTTOU, SIGUSR1, SIGUSR2, SIGVTALRM, SIGXCPU, SIGXFSZ,
};
use signal_hook::iterator::Signals;
use signal_hook::{flag, low_level};

/// The signals that would end the process, but for SIGKILL and those that a crash raises.
fn ending_signals() -> impl Iterator<Item = c_int> {
    let requests = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGABRT, SIGUSR1, SIGUSR2];
    let others = [SIGALRM, SIGVTALRM, SIGPROF, SIGXCPU, SIGSYS, SIGTRAP];
    let all = requests.into_iter().chain(others);
    #[cfg(target_os = "linux")]
    let all = all.chain([libc::SIGIO, libc::SIGPWR]).chain(libc::SIGRTMIN()..=libc::SIGRTMAX());
    all
}

/// Starts a thread that calls `answer` for each termination signal. The returned value is set to
/// the latest signal as soon as it arrives.
pub fn watch(answer: fn(c_int)) -> io::Result<Arc<AtomicUsize>> {
    let mut signals = Signals::new(iter::empty::<c_int>())?;
    let handle = signals.handle();
    let caught = Arc::default();
    thread::Builder::new().spawn(move || signals.forever().for_each(answer))?;
    for signal in ending_signals().filter(|&signal| !is_ignored(signal)) {
        flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
        handle.add_signal(signal)?;
    }
    // Catching SIGXFSZ makes a write past `ulimit -f` fail as on a full disk, instead of ending the
    // process.
    flag::register(SIGXFSZ, Arc::default())?;
    Ok(caught)
}

/// Delays the stop that comes from using the terminal in the background.
///
/// `kill %1` wakes a suspended job, whose read of the terminal would stop it again before it could
/// answer. So that stop waits a moment for such a signal, and is left to `unless_ending`.
pub fn watch_job(unless_ending: fn(fn())) -> io::Result<()> {
    const GRACE: Duration = Duration::from_millis(20);
    let wanted = [SIGTTIN, SIGTTOU].into_iter().filter(|&signal| !is_ignored(signal));
    let mut signals = Signals::new(wanted)?;
    let answer = move |_| {
        thread::sleep(GRACE);
        unless_ending(stop_in_background);
    };
    thread::Builder::new().spawn(move || signals.forever().for_each(answer)).map(drop)
}

fn stop_in_background() {
    let foreground = File::open("/dev/tty").ok().and_then(|terminal| tcgetpgrp(terminal).ok());
    if foreground.is_some_and(|group| group != getpgrp()) {
        let _ = low_level::emulate_default_handler(SIGTTIN);
    }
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

/// Takes the default action of SIGTSTP, which stops the process unless no shell could resume it.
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
