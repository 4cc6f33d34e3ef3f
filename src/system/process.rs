//! Runs a shell command, and makes sure that it does not outlive us.

use std::io;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result};

/// A running command, which is killed when this is dropped.
pub struct ShellCommand {
    child: Child,
    guard: Option<Child>,
}

pub struct Pipes {
    pub stdin: ChildStdin,
    pub stdout: ChildStdout,
    pub stderr: ChildStderr,
}

impl ShellCommand {
    pub fn start(line: &str) -> Result<(Self, Pipes)> {
        let (mut command, guard) = guarded(line).context("cannot start a shell")?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().context("cannot start it")?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((stdin, stdout), stderr) = pipes.expect("all three streams are piped");
        Ok((Self { child, guard }, Pipes { stdin, stdout, stderr }))
    }
}

impl Drop for ShellCommand {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
        // Waiting first closes the guard's input, which tells it to kill the rest of the group.
        let _ = self.guard.as_mut().map(Child::wait);
    }
}

/// The command for `line`, in a process group that it shares only with a guard. The guard kills
/// the group when its input closes, so the command and its children end with us, however we end.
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
