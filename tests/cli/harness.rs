//! Runs the real binary as a user would: a shell line, in a folder of its own.
//!
//! ```ignore
//! sh("life -g 1 g.txt").file("g.txt", rows("OO/O.")).prints(rows("OO/OO"));
//! ```

use std::fs::{self, File};
use std::io::{Seek, Write};
use std::path::Path;
use std::process::Command;
use std::{env, iter};

use tempfile::TempDir;

pub const GLIDER: &str = ".O...\n..O..\nOOO..\n.....\n.....\n";

/// The command that runs a shell line. A child inherits the signals that its parent ignores, as under
/// `nohup`, and a shell cannot restore them. GNU's `env` can, so on Linux the shell is started by it.
pub const SHELL: &[&str] = match cfg!(target_os = "linux") {
    true => &["env", "--default-signal", "sh", "-c"],
    false => &["sh", "-c"],
};

/// `"ab/cd"` as two lines.
pub fn rows(text: &str) -> String {
    text.replace('/', "\n") + "\n"
}

/// A line for `sh`, in which `life` is the binary under test.
pub fn sh(line: impl Into<String>) -> Shell {
    Shell {
        line: line.into(),
        stdin: tempfile::tempfile().unwrap(),
        folder: TempDir::new().unwrap(),
    }
}

#[must_use = "nothing runs until the outcome is asked for"]
pub struct Shell {
    line: String,
    stdin: File,
    folder: TempDir,
}

#[derive(Debug)]
pub struct Outcome {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Shell {
    pub fn stdin(mut self, content: impl AsRef<[u8]>) -> Self {
        self.stdin.write_all(content.as_ref()).unwrap();
        self.stdin.rewind().unwrap();
        self
    }

    pub fn file(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        fs::write(self.folder.path().join(name), content).unwrap();
        self
    }

    pub fn run(self) -> Outcome {
        // Shown if the test fails.
        println!("$ {}", self.line);
        let ours = Path::new(env!("CARGO_BIN_EXE_life")).parent().unwrap().to_path_buf();
        let path = env::var_os("PATH").unwrap_or_default();
        let output = Command::new(SHELL[0])
            .args(&SHELL[1..])
            .arg(&self.line)
            .env("PATH", env::join_paths(iter::once(ours).chain(env::split_paths(&path))).unwrap())
            .current_dir(&self.folder)
            .stdin(self.stdin)
            .output()
            .unwrap();
        Outcome {
            status: output.status.code().expect("an exit, not a signal"),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }

    /// What a run prints that succeeds and has nothing to say on standard error.
    #[track_caller]
    pub fn output(self) -> String {
        let outcome = self.run();
        assert_eq!((outcome.status, outcome.stderr.as_str()), (0, ""));
        outcome.stdout
    }

    #[track_caller]
    pub fn prints(self, expected: impl AsRef<str>) {
        assert_eq!(self.output(), expected.as_ref());
    }

    /// Succeeds, with one message that holds each of `words`.
    #[track_caller]
    pub fn prints_and_says(self, expected: impl AsRef<str>, words: &[&str]) {
        self.run().is(0, expected.as_ref(), words);
    }

    /// Status 2, no output, and one message that holds each of `words`.
    #[track_caller]
    #[expect(clippy::wrong_self_convention, reason = "it ends a sentence about the command")]
    pub fn is_refused(self, words: &[&str]) {
        self.run().is(2, "", words);
    }
}

impl Outcome {
    /// Has this status and output, and one message that holds each of `words`.
    #[track_caller]
    pub fn is(&self, status: i32, stdout: &str, words: &[&str]) {
        assert_eq!((self.status, self.stdout.as_str()), (status, stdout), "{}", self.stderr);
        assert!(self.stderr.starts_with("life: ") && self.stderr.lines().count() == 1, "{self:?}");
        for word in words {
            assert!(self.stderr.contains(word), "{word:?} is not in {:?}", self.stderr);
        }
    }
}
