//! A terminal sends the signal for Ctrl-C to a whole pipeline, which would kill whatever is to read
//! our result. So when standard output is a pipe, the terminal is told to pass it on as a key.

use std::ffi::c_int;
use std::fs::File;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread;
use std::time::Duration;

use rustix::termios::{
    LocalModes, OptionalActions, SpecialCodeIndex, Termios, tcgetattr, tcsetattr,
};
use signal_hook::consts::{SIGCONT, SIGTSTP};
use signal_hook::iterator::Signals;

use super::keyboard::{NO_KEY, is_output_piped, set_modes};
use super::open_keyboard;
use crate::system::shutdown;
use crate::system::signals::os::{is_ignored, suspend};

/// A pager later in the pipeline saves the terminal's modes as it starts, and puts them back after
/// we have gone. It is given this long, so that it does not save ours.
const PAGER_START: Duration = Duration::from_millis(100);

/// The terminal, and its modes before Ctrl-C was made a key.
static BORROWED: OnceLock<(File, Termios)> = OnceLock::new();
static IS_RESTORED: AtomicBool = AtomicBool::new(false);

/// Has Ctrl-C end a line, as Enter does, and gives its byte. A terminal that some other program
/// has taken is left alone.
pub fn borrow_for_a_pipe() -> Option<u8> {
    if !is_output_piped() {
        return None;
    }
    thread::sleep(PAGER_START);
    let terminal = open_keyboard().ok()?;
    let mut modes = tcgetattr(&terminal).ok()?;
    let key = modes.special_codes[SpecialCodeIndex::VINTR];
    if key == NO_KEY || !modes.local_modes.contains(LocalModes::ICANON | LocalModes::ISIG) {
        return None;
    }
    let (terminal, _) = BORROWED.get_or_init(|| (terminal, modes.clone()));
    shutdown::on_exit(restore_terminal);
    modes.special_codes[SpecialCodeIndex::VINTR] = NO_KEY;
    modes.special_codes[SpecialCodeIndex::VEOL] = key;
    tcsetattr(terminal, OptionalActions::Now, &modes).ok()?;
    let wanted = [SIGTSTP, SIGCONT].into_iter().filter(|&signal| !is_ignored(signal));
    if let Ok(mut signals) = Signals::new(wanted) {
        let follow = move || signals.forever().for_each(|signal| follow_job(signal, &modes));
        let _ = thread::Builder::new().spawn(follow);
    }
    Some(key)
}

/// The shell gets its own modes while the job is suspended, and does not put ours back after that.
fn follow_job(signal: c_int, ours: &Termios) {
    let Some((terminal, found)) = BORROWED.get() else { return };
    let set_unless_restored = |modes| {
        if !IS_RESTORED.load(SeqCst) {
            set_modes(terminal, modes);
        }
    };
    if signal == SIGTSTP {
        set_unless_restored(found);
        suspend();
    }
    set_unless_restored(ours);
}

/// Sends SIGINT, as Ctrl-C would have done, but only to this process.
pub fn press() {
    let _ = signal_hook::low_level::raise(signal_hook::consts::SIGINT);
}

pub fn restore_terminal() {
    if let Some((terminal, modes)) = BORROWED.get() {
        IS_RESTORED.store(true, SeqCst);
        set_modes(terminal, modes);
    }
}
