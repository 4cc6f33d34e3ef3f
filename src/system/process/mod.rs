//! Runs another program, and makes sure that it does not outlive us.

mod capture;

use std::path::PathBuf;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::{env, io};

use anyhow::{Context, Result};

pub use self::capture::{Captured, Ending, Limits, capture};

/// A running program, which is killed when this is dropped.
pub struct Process {
    child: Child,
    guard: Option<Child>,
}

pub struct Pipes {
    pub stdin: ChildStdin,
    pub stdout: ChildStdout,
    pub stderr: ChildStderr,
}

impl Process {
    pub fn start(mut command: Command) -> Result<(Self, Pipes)> {
        let guard = guard(&mut command).context("cannot start a shell")?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().context("cannot start it")?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((stdin, stdout), stderr) = pipes.expect("all three streams are piped");
        Ok((Self { child, guard }, Pipes { stdin, stdout, stderr }))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
        // Waiting first closes the guard's input, which tells it to kill the rest of the group.
        let _ = self.guard.as_mut().map(Child::wait);
    }
}

/// Finds a program on the PATH, or where Debian keeps games.
pub fn find_game(name: &str) -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let folders =
        env::split_paths(&path).chain(["/usr/games", "/usr/local/games"].map(PathBuf::from));
    let name = format!("{name}{}", env::consts::EXE_SUFFIX);
    folders.map(|folder| folder.join(&name)).find(|file| file.is_file())
}

#[cfg(unix)]
pub fn shell(line: &str) -> Command {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", line]);
    command
}

/// `cmd` does not read quotes as other programs do. With `/S` it drops the outer pair, and takes
/// the rest as if it were typed.
#[cfg(windows)]
pub fn shell(line: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut command = Command::new("cmd");
    command.raw_arg(format!(r#"/D /S /C "{line}""#));
    command
}

/// Puts the command in a process group that it shares only with a guard. The guard kills the group
/// when its input closes, so the command and its children end with us, however we end.
#[cfg(unix)]
fn guard(command: &mut Command) -> io::Result<Option<Child>> {
    use std::io::Read;
    use std::os::unix::process::CommandExt;
    // A command that touches the terminal stops its whole group, and the guard must stay awake.
    let mut guard = shell("trap '' TTIN TTOU TSTP HUP; echo; read -r line; kill -s KILL 0")
        .process_group(0)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    guard.stdout.take().map_or(Ok(()), |mut is_ready| is_ready.read_exact(&mut [0]))?;
    command.process_group(guard.id() as i32);
    Ok(Some(guard))
}

#[cfg(windows)]
fn guard(_: &mut Command) -> io::Result<Option<Child>> {
    Ok(None)
}
