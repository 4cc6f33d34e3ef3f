//! Takes over the whole terminal in raw mode, and restores it however the process ends.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{panic, thread};

pub use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use crossterm::{event, terminal};

use crate::system::shutdown;

/// These switch on the alternate screen and mouse reports, and switch off the cursor and wrapping.
const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1002h\x1b[?1006h";
const LEAVE: &str = "\x1b[0m\x1b[?1006l\x1b[?1002l\x1b[?7h\x1b[?25h\x1b[?1049l";

/// A terminal that knows these shows what lies between them all at once.
const BEGIN_FRAME: &str = "\x1b[?2026h";
const END_FRAME: &str = "\x1b[?2026l";

/// This is used only under the lock on standard output, so that no frame can follow `restore`.
/// That lock is reentrant, so `restore` cannot deadlock if it is called from a failed allocation.
static IS_ENTERED: AtomicBool = AtomicBool::new(false);

/// What a full-screen program needs of a terminal. Tests supply their own.
pub trait Screen {
    /// The columns and rows.
    fn size(&self) -> (usize, usize);
    /// The next key, click or change of size, if one comes in time.
    fn next_event(&mut self, timeout: Duration) -> io::Result<Option<Event>>;
    /// Writes each line over the row with that number, counted from 0.
    fn draw(&mut self, lines: &[(usize, &String)]) -> io::Result<()>;
    /// Stops the job, as Ctrl-Z does outside raw mode, and returns when the job goes on.
    fn suspend(&mut self) -> io::Result<()>;
}

pub struct FullScreen(Receiver<io::Result<Event>>);

impl FullScreen {
    pub fn open() -> io::Result<Self> {
        shutdown::on_exit(restore);
        shut_down_on_signals()?;
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        let (sender, events) = mpsc::sync_channel(1024);
        let screen = Self(events);
        enter()?;
        // The first poll starts to listen for changes of size, before the size is first asked.
        event::poll(Duration::ZERO)?;
        thread::Builder::new().spawn(move || while sender.send(event::read()).is_ok() {})?;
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
        if IS_ENTERED.load(Relaxed) { send(&mut out, &frame) } else { Ok(()) }
    }

    fn suspend(&mut self) -> io::Result<()> {
        restore();
        #[cfg(unix)]
        rustix::process::kill_current_process_group(rustix::process::Signal::TSTP)?;
        enter()
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        restore();
    }
}

fn send(out: &mut impl Write, text: &str) -> io::Result<()> {
    out.write_all(text.as_bytes()).and_then(|()| out.flush())
}

fn enter() -> io::Result<()> {
    let mut out = io::stdout().lock();
    terminal::enable_raw_mode()?;
    IS_ENTERED.store(true, Relaxed);
    send(&mut out, ENTER)
}

fn restore() {
    let mut out = io::stdout().lock();
    if IS_ENTERED.swap(false, Relaxed) {
        // These fail only when the terminal has gone.
        let _ = send(&mut out, LEAVE);
        let _ = terminal::disable_raw_mode();
    }
}

#[cfg(unix)]
fn shut_down_on_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    let wait = move || signals.forever().next().map(crate::system::signals::end_by);
    thread::Builder::new().spawn(wait).map(drop)
}

/// Without signals the terminal could be left in raw mode, so it is never put in it.
#[cfg(not(unix))]
fn shut_down_on_signals() -> io::Result<()> {
    Err(io::Error::new(io::ErrorKind::Unsupported, "watch needs a Unix terminal; try 'life play'"))
}
