//! The pipes to an engine's process. Threads read and write them, so every wait can time out.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};

use super::reply::{Heard, Reply, read_reply};
use crate::system::process::{Pipes, Process};
use crate::world::excerpt;

/// How long an engine may take to exit.
const TIME_TO_EXIT: Duration = Duration::from_secs(1);

/// A wait is counted in parts this long, so that the time for which we were suspended is left out.
const TICK: Duration = Duration::from_millis(100);

/// An engine that is silent for so long at its start is probably not in its GTP mode.
pub const USUAL_START: Duration = Duration::from_secs(5);

/// The threads need little, and the default stacks would take much of a small `ulimit -v`.
const STACK_BYTES: usize = 128 << 10;

pub struct Connection {
    commands: Sender<String>,
    replies: Receiver<Result<Heard>>,
    /// The last line of the engine's standard error, which is sent when that closes.
    last_error_line: Receiver<String>,
    timeout: Duration,
    _process: Process,
}

impl Connection {
    pub fn start(command: Command, timeout: Duration) -> Result<Self> {
        let (_process, Pipes { mut stdin, stdout, stderr }) = Process::start(command)?;
        let (commands, to_send) = mpsc::channel::<String>();
        let (reply_sender, replies) = mpsc::channel();
        let (line_sender, last_error_line) = mpsc::channel();
        let exchange = move || {
            let mut stdout = BufReader::new(stdout);
            to_send.iter().try_for_each(|command| {
                // If the engine has exited, what it wrote last explains more than this error.
                let _ = stdin.write_all(command.as_bytes());
                reply_sender.send(read_reply(&mut stdout))
            })
        };
        let read_errors = move || line_sender.send(last_line(BufReader::new(stderr)));
        let new_thread = || thread::Builder::new().stack_size(STACK_BYTES);
        new_thread().spawn(exchange).context("cannot start a thread")?;
        new_thread().spawn(read_errors).context("cannot start a thread")?;
        Ok(Self { commands, replies, last_error_line, timeout, _process })
    }

    pub fn ask(&mut self, command: &str) -> Result<Reply> {
        self.ask_first(command, || {})
    }

    /// Calls `is_late` if the answer takes longer than a start usually does, and goes on waiting.
    pub fn ask_first(&mut self, command: &str, is_late: impl FnOnce()) -> Result<Reply> {
        let _ = self.commands.send(format!("{command}\n"));
        let mut waited = Duration::ZERO;
        let mut is_late = Some(is_late);
        while waited < self.timeout {
            let start = Instant::now();
            match self.replies.recv_timeout(TICK.min(self.timeout - waited)) {
                Ok(heard) => {
                    return match heard? {
                        Heard::Reply(reply) => Ok(reply),
                        Heard::End(None) => Err(self.stopped_error(command)),
                        Heard::End(Some(chatter)) => bail!(
                            "{}; it last printed '{chatter}', which is not GTP, so it may need an option such as --mode gtp",
                            self.stopped_error(command),
                        ),
                    };
                }
                Err(RecvTimeoutError::Disconnected) => return Err(self.stopped_error(command)),
                Err(RecvTimeoutError::Timeout) => waited += start.elapsed().min(2 * TICK),
            }
            is_late.take_if(|_| waited >= USUAL_START).into_iter().for_each(|tell| tell());
        }
        let seconds = self.timeout.as_secs_f64();
        bail!("it gave no answer to '{command}' within the timeout of {seconds} s")
    }

    fn stopped_error(&self, command: &str) -> anyhow::Error {
        match self.last_error_line.recv_timeout(TIME_TO_EXIT).unwrap_or_default().as_str() {
            "" => anyhow!("it stopped without answering '{command}'"),
            line => anyhow!("it stopped without answering '{command}', saying '{line}'"),
        }
    }
}

/// Gives the engine a chance to exit by itself, before its process is dropped and so killed.
impl Drop for Connection {
    fn drop(&mut self) {
        let _ = self.commands.send("quit\n".into());
        // Dropping the sender closes its input, and its standard error closes when it has exited.
        self.commands = mpsc::channel().0;
        let _ = self.last_error_line.recv_timeout(TIME_TO_EXIT);
    }
}

/// Engines may log without end, so only the latest line is kept.
fn last_line(mut input: impl BufRead) -> String {
    let mut last = String::new();
    let mut line = Vec::new();
    while let Ok(1..) = input.by_ref().take(4096).read_until(b'\n', &mut line) {
        if !line.trim_ascii().is_empty() {
            last = excerpt(String::from_utf8_lossy(&line).trim()).into();
        }
        line.clear();
    }
    last
}
