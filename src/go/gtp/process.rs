//! An engine's process. Its pipes are worked by threads, so that no wait for it is endless.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};

use super::reply::{Reply, read_reply};
use crate::world::excerpt;

/// How long an engine that is leaving has to finish.
const GRACE: Duration = Duration::from_secs(1);

pub struct Process {
    /// The engine, and then any guard. Each is waited for.
    children: Vec<Child>,
    commands: Sender<String>,
    replies: Receiver<Result<Option<Reply>>>,
    /// The last line on its standard error, sent when that closes.
    last_words: Receiver<String>,
    patience: Duration,
}

impl Process {
    /// `line` is for the shell.
    pub fn start(line: &str, patience: Duration) -> Result<Self> {
        let (mut command, guard) = guarded(line).context("cannot start a shell")?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().context("cannot start it")?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((mut stdin, stdout), stderr) = pipes.context("cannot talk to it")?;

        let (commands, to_send) = mpsc::channel::<String>();
        let (received, replies) = mpsc::channel();
        let (spoken, last_words) = mpsc::channel();
        let children = [child].into_iter().chain(guard).collect();
        // Made first, so that dropping it ends the children if a thread is refused.
        let process = Self { children, commands, replies, last_words, patience };
        let converse = move || {
            let mut stdout = BufReader::new(stdout);
            to_send.iter().try_for_each(|command| {
                // What an engine that has gone wrote before going says more than this error.
                let _ = stdin.write_all(command.as_bytes());
                received.send(read_reply(&mut stdout))
            })
        };
        let listen = move || spoken.send(last_line(BufReader::new(stderr)));
        thread::Builder::new().spawn(converse).context("cannot start a thread")?;
        thread::Builder::new().spawn(listen).context("cannot start a thread")?;
        Ok(process)
    }

    pub fn ask(&mut self, command: &str) -> Result<Reply> {
        let _ = self.commands.send(format!("{command}\n"));
        match self.replies.recv_timeout(self.patience) {
            Ok(reply) => reply?.ok_or_else(|| self.obituary(command)),
            Err(RecvTimeoutError::Disconnected) => Err(self.obituary(command)),
            Err(RecvTimeoutError::Timeout) => bail!(
                "it gave no answer to '{command}' within the timeout of {} s",
                self.patience.as_secs_f64(),
            ),
        }
    }

    fn obituary(&self, command: &str) -> anyhow::Error {
        match self.last_words.recv_timeout(GRACE).unwrap_or_default().as_str() {
            "" => anyhow!("it stopped without answering '{command}'"),
            words => anyhow!("it stopped without answering '{command}', saying '{words}'"),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.commands.send("quit\n".into());
        // Hanging up closes its input, and its standard error closes when it has gone.
        self.commands = mpsc::channel().0;
        let _ = self.last_words.recv_timeout(GRACE);
        let _ = self.children[0].kill();
        for child in &mut self.children {
            // This closes the child's input first, which is a guard's signal.
            let _ = child.wait();
        }
    }
}

/// The command for `line`, in a process group that it shares only with a guard. The guard kills
/// the group when its input closes, so the engine and its children end with us, however we end.
#[cfg(unix)]
fn guarded(line: &str) -> io::Result<(Command, Option<Child>)> {
    use std::os::unix::process::CommandExt;
    let in_group = |line: &str, group| {
        let mut command = Command::new("/bin/sh");
        command.args(["-c", line]).process_group(group);
        command
    };
    let guard = in_group("read -r line; kill -s KILL 0", 0)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    Ok((in_group(line, guard.id() as i32), Some(guard)))
}

#[cfg(not(unix))]
fn guarded(line: &str) -> io::Result<(Command, Option<Child>)> {
    let mut command = Command::new("cmd");
    command.args(["/C", line]);
    Ok((command, None))
}

/// Engines think aloud without end, so only the latest line is kept.
fn last_line(mut input: impl BufRead) -> String {
    let (mut last, mut line) = (String::new(), Vec::new());
    while let Ok(1..) = input.by_ref().take(4096).read_until(b'\n', &mut line) {
        if !line.trim_ascii().is_empty() {
            last = excerpt(String::from_utf8_lossy(&line).trim()).into();
        }
        line.clear();
    }
    last
}
