//! Runs a shell line in a pseudo-terminal: keys go in, and an emulator keeps the screen.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::path::PathBuf;
use std::process::Child;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use pty_process::Size;
use pty_process::blocking::{Command, Pty, open};
use rustix::process::{Pid, Signal, kill_process_group};
use rustix::termios::{SpecialCodeIndex, tcgetattr};
use tempfile::TempDir;
use vt100::{Parser, Screen};

use crate::harness::SHELL;

/// The longest wait for the screen to change. Only a failing test reaches it.
const PATIENCE: Duration = Duration::from_secs(20);

pub struct Session {
    pty: Arc<Pty>,
    shell: Child,
    output: Receiver<Vec<u8>>,
    emulator: Parser,
    folder: TempDir,
}

impl Session {
    /// An 80 by 24 terminal in a UTF-8 locale, where `life` is the binary under test.
    pub fn start(line: &str, files: &[(&str, &str)]) -> Self {
        println!("$ {line}");
        let folder = TempDir::new().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        let (pty, far_end) = open().unwrap();
        pty.resize(Size::new(24, 80)).unwrap();
        let ours = PathBuf::from(env!("CARGO_BIN_EXE_life")).with_file_name("");
        let shell = Command::new(SHELL[0])
            .args(&SHELL[1..])
            .arg(line)
            .env_clear()
            .env("PATH", format!("{}:{}", ours.display(), env::var("PATH").unwrap()))
            .envs([("LANG", "C.UTF-8"), ("TERM", "xterm")])
            .current_dir(&folder)
            .spawn(far_end)
            .unwrap();
        let pty = Arc::new(pty);
        let (sender, output) = mpsc::channel();
        let reader = Arc::clone(&pty);
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = (&*reader).read(&mut bytes)
                && sender.send(bytes[..length].to_vec()).is_ok()
            {}
        });
        Self { pty, shell, output, emulator: Parser::new(side(24), side(80), 0), folder }
    }

    /// Like `start`, but the shell outlives Ctrl-C, to tell the status and whether the terminal is `tidy`.
    pub fn start_checked(line: &str, files: &[(&str, &str)]) -> Self {
        let line = format!(
            "trap : INT; was=$(stty -g); {line}; echo status $?; [ $was = $(stty -g) ] && echo tidy"
        );
        Self::start(&line, files)
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        (&*self.pty).write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.emulator.screen_mut().set_size(side(rows), side(columns));
        self.pty.resize(Size::new(rows, columns)).unwrap();
        self
    }

    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&Screen) -> bool) -> &mut Self {
        let start = Instant::now();
        while !holds(self.screen()) {
            match self.output.recv_timeout(PATIENCE) {
                Ok(bytes) if start.elapsed() < PATIENCE => self.emulator.process(&bytes),
                _ => panic!("the screen stayed at:\n{}", self.screen().contents()),
            }
        }
        self
    }

    /// Waits for all of these to be on the screen at once.
    #[track_caller]
    pub fn shows(&mut self, texts: &[&str]) -> &mut Self {
        self.until(|screen| texts.iter().all(|text| screen.contents().contains(text)))
    }

    /// Waits until the terminal passes Ctrl-C on as a key, and sends no signal for it.
    #[track_caller]
    pub fn until_ctrl_c_is_a_key(&mut self) -> &mut Self {
        let interrupt = || tcgetattr(&*self.pty).unwrap().special_codes[SpecialCodeIndex::VINTR];
        let deadline = Instant::now() + PATIENCE;
        while interrupt() == b'\x03' {
            assert!(Instant::now() < deadline, "Ctrl-C still sends a signal");
            thread::sleep(Duration::from_millis(5));
        }
        self
    }

    pub fn screen(&self) -> &Screen {
        self.emulator.screen()
    }

    pub fn file_names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.folder).unwrap();
        let mut names =
            Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
        names.sort();
        names
    }

    pub fn file(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // The shell leads a group of its own, and has not been reaped, so the number is still its.
        let _ = kill_process_group(Pid::from_child(&self.shell), Signal::KILL);
        let _ = self.shell.wait();
    }
}

fn side(length: u16) -> NonZeroU16 {
    length.try_into().unwrap()
}
