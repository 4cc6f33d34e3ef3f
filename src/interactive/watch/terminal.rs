//! The terminal, borrowed whole and given back as it was however the program ends.

use std::ffi::c_int;
use std::fmt::Write as _;
use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{panic, thread};

use crossterm::event::{self, Event};
use crossterm::terminal::{disable_raw_mode, enable_raw_mode};
use rustix::process::{Signal, kill_current_process_group};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;

/// The alternate screen, no cursor, no wrapping, and reports of the mouse's clicks and drags.
const TAKE: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1002h\x1b[?1006h";
const GIVE_BACK: &str = "\x1b[0m\x1b[?1006l\x1b[?1002l\x1b[?7h\x1b[?25h\x1b[?1049l";

/// A terminal that knows these shows what lies between them all at once.
const BEGIN_FRAME: &str = "\x1b[?2026h";
const END_FRAME: &str = "\x1b[?2026l";

/// Held while writing, so that no frame follows the giving back.
static IS_TAKEN: Mutex<bool> = Mutex::new(false);

fn is_taken() -> MutexGuard<'static, bool> {
    IS_TAKEN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn send(text: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes())?;
    out.flush()
}

fn take() -> io::Result<()> {
    let mut is_taken = is_taken();
    enable_raw_mode()?;
    *is_taken = true;
    send(TAKE)
}

/// Gives the terminal back, if it was taken. Any thread may call this.
fn restore_terminal() {
    let mut is_taken = is_taken();
    if std::mem::take(&mut *is_taken) {
        // These fail only when the terminal has gone.
        let _ = send(GIVE_BACK);
        let _ = disable_raw_mode();
    }
}

pub struct Terminal {
    events: Receiver<io::Result<Event>>,
    shown: Vec<String>,
}

impl Terminal {
    /// A signal that asks the process to end goes to `end`.
    pub fn open(end: fn(c_int) -> !) -> io::Result<Self> {
        crate::system::shutdown::on_exit(restore_terminal);
        let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
        thread::Builder::new().spawn(move || signals.forever().next().map(end))?;
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore_terminal();
            report(panic);
        }));
        let (sender, events) = mpsc::sync_channel(1024);
        let terminal = Self { events, shown: Vec::new() };
        take()?;
        // The first poll starts to listen for changes of size, before the size is first asked.
        event::poll(Duration::ZERO)?;
        thread::Builder::new().spawn(move || while sender.send(event::read()).is_ok() {})?;
        Ok(terminal)
    }

    /// The next key, click or change of size, if one comes in time.
    pub fn event(&self, patience: Duration) -> io::Result<Option<Event>> {
        self.events.recv_timeout(patience).ok().transpose()
    }

    /// Writes over the lines that have changed. Nothing is cleared, so nothing flickers.
    pub fn show(&mut self, lines: Vec<String>) -> io::Result<()> {
        let mut changes = String::new();
        for (row, line) in lines.iter().enumerate() {
            if self.shown.get(row) != Some(line) {
                let _ = write!(changes, "\x1b[{};1H{line}", row + 1);
            }
        }
        self.shown = lines;
        let is_taken = is_taken();
        if *is_taken && !changes.is_empty() {
            send(&format!("{BEGIN_FRAME}{changes}{END_FRAME}"))?;
        }
        Ok(())
    }

    /// Has the next frame drawn in full.
    pub fn forget(&mut self) {
        self.shown.clear();
    }

    /// Stops the whole job, as Ctrl-Z does on an ordinary terminal, and returns when it goes on.
    pub fn suspend(&mut self) -> io::Result<()> {
        restore_terminal();
        kill_current_process_group(Signal::TSTP)?;
        self.forget();
        take()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore_terminal();
    }
}
