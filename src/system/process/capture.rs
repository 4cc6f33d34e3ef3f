//! Runs a program to its end and keeps what it prints, within limits of time and size.

use std::io::{self, Read};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::{Process, guard};

/// A running program is looked at this often, and sooner once it has closed its output.
const LONGEST_WAIT: Duration = Duration::from_millis(20);
const SHORTEST_WAIT: Duration = Duration::from_micros(50);
/// A child that has left the process group may keep a pipe open, so the end is awaited only so long.
const DRAIN_TIME: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    /// This holds for each of the two streams.
    pub bytes: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
    /// The caller asked for it to be stopped.
    Stopped,
}

pub struct Captured {
    pub ending: Ending,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

/// A stream that a thread is reading. The thread is never joined, as the stream may never end.
struct Reading(Arc<Mutex<Vec<u8>>>);

/// The program and all its children are ended when it exits, passes a limit, or `must_stop`.
pub fn capture(
    mut command: Command,
    limits: Limits,
    must_stop: impl Fn() -> bool,
) -> io::Result<Captured> {
    let guard = guard(&mut command)?;
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let mut process = Process { child, guard };
    // Nothing is sent. The channel closes when both streams have ended.
    let (is_open, streams) = mpsc::channel();
    let stdout = Reading::start(process.child.stdout.take(), limits.bytes, is_open.clone())?;
    let stderr = Reading::start(process.child.stderr.take(), limits.bytes, is_open)?;
    let is_flooded = || stdout.length().max(stderr.length()) > limits.bytes;
    let start = Instant::now();
    let mut wait = SHORTEST_WAIT;
    let ending = loop {
        let has_closed = streams.recv_timeout(LONGEST_WAIT) == Err(RecvTimeoutError::Disconnected);
        if is_flooded() {
            break Ending::Flooded;
        } else if let Some(status) = process.child.try_wait()? {
            break Ending::Exited(status);
        } else if start.elapsed() > limits.time {
            break Ending::TimedOut;
        } else if must_stop() {
            break Ending::Stopped;
        } else if has_closed {
            thread::sleep(wait);
            wait = LONGEST_WAIT.min(2 * wait);
        }
    };
    drop(process);
    let _ = streams.recv_timeout(DRAIN_TIME);
    let ending = if is_flooded() { Ending::Flooded } else { ending };
    Ok(Captured { ending, stdout: stdout.take(), stderr: stderr.take() })
}

impl Reading {
    /// Reads until the stream ends or has passed `most` bytes.
    fn start(
        stream: Option<impl Read + Send + 'static>,
        most: usize,
        is_open: Sender<()>,
    ) -> io::Result<Self> {
        let mut stream = stream.expect("the stream is piped");
        let bytes = Arc::<Mutex<Vec<u8>>>::default();
        let shared = Arc::clone(&bytes);
        let read = move || {
            let _is_open = is_open;
            let mut room = [0; 16 << 10];
            let mut total = 0;
            while total <= most {
                match stream.read(&mut room) {
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                    Ok(0) | Err(_) => break,
                    Ok(count) => {
                        shared
                            .lock()
                            .unwrap_or_else(PoisonError::into_inner)
                            .extend(&room[..count]);
                        total += count;
                    }
                }
            }
        };
        thread::Builder::new().stack_size(128 << 10).spawn(read)?;
        Ok(Self(bytes))
    }

    fn length(&self) -> usize {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).len()
    }

    fn take(self) -> Vec<u8> {
        std::mem::take(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
