//! The modes of the terminal while the line editor has it, on Unix.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{FileType, fstat};
use rustix::process::{Signal, getpgrp, kill_current_process_group};
use rustix::termios::{
    LocalModes, OptionalActions, SpecialCodeIndex, Termios, tcgetattr, tcgetpgrp, tcsetattr,
};
use rustyline::{
    Cmd, ConditionalEventHandler, DefaultEditor, Event, EventContext, EventHandler, KeyEvent,
    Modifiers, RepeatCount,
};
use signal_hook::consts::SIGCONT;

/// This value of a special key switches it off.
pub(super) const NO_KEY: u8 = libc::_POSIX_VDISABLE;

/// A terminal holds no longer line than this.
const LONGEST_LINE: usize = 4096;

/// The terminal, and its modes as we found them.
static BORROWED: OnceLock<(File, Termios)> = OnceLock::new();
static IS_GIVEN_BACK: AtomicBool = AtomicBool::new(false);

/// Whether the editor's thread may change the modes.
static IS_LENT: AtomicBool = AtomicBool::new(false);

pub(super) fn is_output_piped() -> bool {
    fstat(io::stdout()).is_ok_and(|it| FileType::from_raw_mode(it.st_mode) == FileType::Fifo)
}

/// Notes the terminal's modes. Gives `None` if another program may be using it, as a shell or a
/// pager down the pipeline does, or if standard input is some other terminal.
pub(super) fn borrow(terminal: File) -> Option<()> {
    let is_elsewhere = io::stdin().is_terminal() && tcgetpgrp(io::stdin()).is_err();
    if is_elsewhere || is_output_piped() || !is_in_foreground(&terminal) {
        return None;
    }
    let modes = tcgetattr(&terminal).ok()?;
    BORROWED.set((terminal, modes)).ok()
}

/// The editor's own Ctrl-Z goes back to raw mode at once, before a process with threads has stopped.
pub(super) fn bind_suspend_key(lines: &mut DefaultEditor) {
    let key = BORROWED.get().map(|(_, modes)| modes.special_codes[SpecialCodeIndex::VSUSP]);
    let has_gone_on = Arc::default();
    if let Some(key) = key.filter(|&key| key != NO_KEY)
        && signal_hook::flag::register(SIGCONT, Arc::clone(&has_gone_on)).is_ok()
    {
        let handler = EventHandler::Conditional(Box::new(Suspend { has_gone_on }));
        lines.bind_sequence(KeyEvent::new(key.into(), Modifiers::NONE), handler);
    }
}

struct Suspend {
    has_gone_on: Arc<AtomicBool>,
}

impl ConditionalEventHandler for Suspend {
    fn handle(&self, _: &Event, _: RepeatCount, _: bool, _: &EventContext) -> Option<Cmd> {
        let (terminal, modes) = BORROWED.get()?;
        let raw = tcgetattr(terminal).ok()?;
        set_modes(terminal, modes);
        self.has_gone_on.store(false, SeqCst);
        let _ = kill_current_process_group(Signal::TSTP);
        // A job that no shell could resume is never stopped, so it never receives SIGCONT.
        wait_while(|| !self.has_gone_on.load(SeqCst));
        // In the background this stops us again, until the job is in the foreground.
        let _ = tcsetattr(terminal, OptionalActions::Now, &raw);
        Some(Cmd::Repaint)
    }
}

/// Whether a whole line, or the end of input, is waiting.
pub(super) fn has_line() -> bool {
    BORROWED.get().is_some_and(|(terminal, _)| {
        let mut waiting = [PollFd::new(terminal, PollFlags::IN)];
        poll(&mut waiting, Some(&Timespec::default())).is_ok()
            && waiting[0].revents().contains(PollFlags::IN)
    })
}

pub(super) fn read_line() -> io::Result<Option<String>> {
    let Some(mut terminal) = BORROWED.get().map(|(terminal, _)| terminal) else { return Ok(None) };
    let mut line = [0; LONGEST_LINE];
    let length = terminal.read(&mut line)?;
    let line = String::from_utf8_lossy(&line[..length]);
    Ok((length > 0).then(|| line.trim_end_matches(['\r', '\n']).into()))
}

/// Runs the editor. Until its next turn Ctrl-D is an ordinary key, because an end of input that is
/// typed ahead would not survive the change to raw mode.
pub(super) fn lend<T>(edit: impl FnOnce() -> T) -> T {
    let Some((terminal, modes)) = BORROWED.get() else { return edit() };
    IS_LENT.store(true, SeqCst);
    while IS_GIVEN_BACK.load(SeqCst) {
        // The prompt is over, and nobody waits for this answer.
        IS_LENT.store(false, SeqCst);
        thread::park();
    }
    set_modes(terminal, modes);
    let typed = edit();
    if !IS_GIVEN_BACK.load(SeqCst) {
        let mut modes = modes.clone();
        modes.special_codes[SpecialCodeIndex::VEOF] = NO_KEY;
        set_modes(terminal, &modes);
    }
    IS_LENT.store(false, SeqCst);
    typed
}

/// Sends the signal that Ctrl-C does outside raw mode, and says whether that worked.
pub(super) fn interrupt_job() -> bool {
    kill_current_process_group(Signal::INT).is_ok()
}

/// Restores the modes for good, and ends the cursor's line if asked to.
pub(super) fn give_back(ends_line: bool) {
    if let Some((terminal, modes)) = BORROWED.get()
        && !IS_GIVEN_BACK.swap(true, SeqCst)
    {
        // An editor that is just starting would set raw mode after we had left it.
        let is_cooked = |modes: Termios| modes.local_modes.contains(LocalModes::ICANON);
        wait_while(|| {
            IS_LENT.load(SeqCst)
                && is_in_foreground(terminal)
                && tcgetattr(terminal).is_ok_and(is_cooked)
        });
        set_modes(terminal, modes);
        if ends_line && is_in_foreground(terminal) {
            let _ = (&*terminal).write_all(b"\n");
        }
    }
}

/// Gives up after half a second.
fn wait_while(holds: impl Fn() -> bool) {
    for _ in (0..100).take_while(|_| holds()) {
        thread::sleep(Duration::from_millis(5));
    }
}

/// In the background the shell owns the terminal's modes, and setting them would stop this process.
pub(super) fn set_modes(terminal: &File, modes: &Termios) {
    if is_in_foreground(terminal) {
        let _ = tcsetattr(terminal, OptionalActions::Now, modes);
    }
}

fn is_in_foreground(terminal: &File) -> bool {
    tcgetpgrp(terminal).is_ok_and(|group| group == getpgrp())
}
