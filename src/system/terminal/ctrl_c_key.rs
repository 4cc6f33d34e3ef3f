//! A terminal sends the signal for Ctrl-C to a whole pipeline, which would kill whatever is to read
//! our result. So when standard output is a pipe, the terminal is told to pass it on as a key.

use std::fs::File;
use std::sync::OnceLock;
use std::thread;
use std::time::Duration;

use rustix::termios::{
    LocalModes, OptionalActions, SpecialCodeIndex, Termios, tcgetattr, tcsetattr,
};

use super::keyboard::{NO_KEY, is_output_piped};
use super::open_keyboard;
use crate::system::shutdown;

/// A pager later in the pipeline saves the terminal's modes as it starts, and puts them back after
/// we have gone. It is given this long, so that it does not save ours.
const PAGER_START: Duration = Duration::from_millis(100);

/// The terminal, and its modes before Ctrl-C was made a key.
static BORROWED: OnceLock<(File, Termios)> = OnceLock::new();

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
    tcsetattr(terminal, OptionalActions::Now, &modes).ok().map(|()| key)
}

/// Sends SIGINT, as Ctrl-C would have done, but only to this process.
pub fn press() {
    let _ = signal_hook::low_level::raise(signal_hook::consts::SIGINT);
}

pub fn restore_terminal() {
    if let Some((terminal, modes)) = BORROWED.get() {
        let _ = tcsetattr(terminal, OptionalActions::Now, modes);
    }
}
