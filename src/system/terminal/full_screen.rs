//! Takes over the whole terminal in raw mode, and restores it however the process ends or stops.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

pub use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use crossterm::{event, terminal};

use crate::system::shutdown;

/// These switch on the alternate screen and mouse reports, and switch off the cursor and wrapping.
const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1002h\x1b[?1006h";
const LEAVE: &str = "\x1b[0m\x1b[?1006l\x1b[?1002l\x1b[?7h\x1b[?25h\x1b[?1049l";

/// A terminal that supports synchronised output draws everything between these codes at once.
const BEGIN_FRAME: &str = "\x1b[?2026h";
const END_FRAME: &str = "\x1b[?2026l";

/// This is used only under the lock on standard output, so that no frame can follow `restore`.
/// That lock is reentrant, so `restore` cannot deadlock if it is called from a failed allocation.
static IS_ENTERED: AtomicBool = AtomicBool::new(false);

/// Whether the screen is to be taken again as soon as we are in the foreground.
static IS_WAITING: AtomicBool = AtomicBool::new(false);

/// This is held while the keyboard is read, and while we are suspended. A read that went on in the
/// background would stop the process again, before it could answer `kill %1`.
static KEYBOARD: Mutex<()> = Mutex::new(());
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// What a full-screen program needs of a terminal. Tests supply their own.
pub trait Screen {
    /// The columns and rows.
    fn size(&self) -> (usize, usize);
    /// The next key, click or change of size, if one comes in time.
    fn next_event(&mut self, timeout: Duration) -> io::Result<Option<Event>>;
    /// Writes each line over the row with that number, counted from 0.
    fn draw(&mut self, lines: &[(usize, &String)]) -> io::Result<()>;
    /// Stops the job, as Ctrl-Z does outside raw mode. A resize event is sent when the job resumes.
    fn suspend(&mut self) -> io::Result<()>;
}

pub struct FullScreen(Receiver<io::Result<Event>>);

impl FullScreen {
    pub fn open() -> io::Result<Self> {
        shutdown::on_exit(close);
        job::watch_signals()?;
        let (sender, events) = mpsc::sync_channel(1024);
        let screen = Self(events);
        enter()?;
        // The first poll starts to listen for changes of size, before the size is first asked.
        event::poll(Duration::ZERO)?;
        thread::Builder::new().spawn(move || {
            while listen().transpose().is_none_or(|event| sender.send(event).is_ok()) {
                // This lets a signal's thread have its turn at the lock.
                thread::sleep(Duration::from_micros(100));
            }
        })?;
        Ok(screen)
    }
}

impl Screen for FullScreen {
    fn size(&self) -> (usize, usize) {
        super::size()
    }

    fn next_event(&mut self, timeout: Duration) -> io::Result<Option<Event>> {
        self.0.recv_timeout(timeout).ok().transpose()
    }

    fn draw(&mut self, lines: &[(usize, &String)]) -> io::Result<()> {
        let lines = lines.iter().map(|(row, line)| format!("\x1b[{};1H{line}", row + 1));
        let frame = format!("{BEGIN_FRAME}{}{END_FRAME}", lines.collect::<String>());
        let mut out = io::stdout().lock();
        if IS_ENTERED.load(SeqCst) { send(&mut out, &frame) } else { Ok(()) }
    }

    fn suspend(&mut self) -> io::Result<()> {
        job::suspend()
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        close();
    }
}

/// Waits a moment for an event, or for the job to be in the foreground again.
fn listen() -> io::Result<Option<Event>> {
    let keyboard = KEYBOARD.lock().unwrap_or_else(PoisonError::into_inner);
    if IS_ENTERED.load(SeqCst) {
        let event = event::poll(POLL_INTERVAL)?.then(event::read).transpose()?;
        // Only Windows reports the release of a key.
        return Ok(event.filter(|event| !event.is_key_release()));
    }
    let out = io::stdout().lock();
    if job::is_in_foreground() && IS_WAITING.swap(false, SeqCst) {
        return enter().map(|()| Some(Event::Resize(0, 0)));
    }
    drop((out, keyboard));
    thread::sleep(POLL_INTERVAL);
    Ok(None)
}

fn send(out: &mut impl Write, text: &str) -> io::Result<()> {
    out.write_all(text.as_bytes()).and_then(|()| out.flush())
}

fn enter() -> io::Result<()> {
    let mut out = io::stdout().lock();
    // If we were suspended from outside, raw mode may never have been left.
    terminal::disable_raw_mode()?;
    terminal::enable_raw_mode()?;
    IS_ENTERED.store(true, SeqCst);
    #[cfg(windows)]
    crossterm::execute!(out, event::EnableMouseCapture)?;
    send(&mut out, ENTER)
}

/// Nothing here fails unless the terminal has gone.
fn restore() {
    let mut out = io::stdout().lock();
    if IS_ENTERED.swap(false, SeqCst) {
        let _ = send(&mut out, LEAVE);
        #[cfg(windows)]
        let _ = crossterm::execute!(out, event::DisableMouseCapture);
        // In the background the shell owns the terminal's modes, and setting them would stop this
        // process.
        if job::is_in_foreground() {
            let _ = terminal::disable_raw_mode();
        }
    }
}

/// Restores the terminal for good.
fn close() {
    let _out = io::stdout().lock();
    IS_WAITING.store(false, SeqCst);
    restore();
}

#[cfg(unix)]
mod job {
    use rustix::process::{Signal, getpgrp, kill_current_process_group};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    use signal_hook::iterator::Signals;

    use super::*;
    use crate::system::signals;

    pub fn watch_signals() -> io::Result<()> {
        let mut caught = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
        let answer = |signal| {
            if signal != SIGTSTP {
                signals::end_by(signal);
            }
            restore();
            let _keyboard = KEYBOARD.lock().unwrap_or_else(PoisonError::into_inner);
            signals::os::suspend();
            IS_WAITING.store(true, SeqCst);
        };
        thread::Builder::new().spawn(move || caught.forever().for_each(answer)).map(drop)
    }

    /// The terminal is restored first, as the shell takes it back once the rest of the job stops.
    pub fn suspend() -> io::Result<()> {
        restore();
        Ok(kill_current_process_group(Signal::TSTP)?)
    }

    pub fn is_in_foreground() -> bool {
        rustix::termios::tcgetpgrp(io::stdout()).ok().is_none_or(|group| group == getpgrp())
    }
}

/// Windows has no jobs to suspend.
#[cfg(windows)]
mod job {
    use std::io;

    /// The first use of the list of draft files starts the signal handler, which also restores the
    /// terminal.
    pub fn watch_signals() -> io::Result<()> {
        crate::system::signals::uninterrupted(|_| Ok(()))
    }

    pub fn suspend() -> io::Result<()> {
        Ok(())
    }

    pub fn is_in_foreground() -> bool {
        true
    }
}
