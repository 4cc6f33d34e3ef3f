//! Reads typed lines with editing and a history, which lasts only as long as the process.
//!
//! A signal does not end a read that is waiting, so a thread runs the editor, and the prompt waits
//! for that thread or for Ctrl-C. The terminal is in raw mode only while a question is open.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, Sender};
use std::{env, thread};

use rustyline::error::ReadlineError;
use rustyline::{Behavior, Config, DefaultEditor};

use super::{is_screen, keyboard, open_display, open_keyboard};
use crate::system::{shutdown, signals};

/// On these terminals `rustyline` would use the standard streams, which may hold a grid.
const UNSUPPORTED_TERMINALS: [&str; 2] = ["cons25", "emacs"];

const HISTORY_LINES: usize = 1000;

/// Whether the cursor is still on the line of a question.
static IS_ASKING: AtomicBool = AtomicBool::new(false);

/// A line, or `None` at the end of input.
type Answer = io::Result<Option<String>>;

pub struct Editor {
    questions: Sender<String>,
    answers: Receiver<Answer>,
    waker: Sender<Answer>,
}

impl Editor {
    /// Returns `None` if the terminal cannot move its cursor, or another program may be using it.
    pub fn open() -> Option<Self> {
        let name = env::var("TERM").unwrap_or_default().to_ascii_lowercase();
        let terminal = open_keyboard().ok()?;
        if !is_screen(terminal.try_clone().ok()?) || UNSUPPORTED_TERMINALS.contains(&name.as_str())
        {
            return None;
        }
        // Without bracketed paste, each pasted line is a command, as it is without an editor.
        let config = Config::builder()
            .behavior(Behavior::PreferTerm)
            .bracketed_paste(false)
            .max_history_size(HISTORY_LINES);
        let mut lines = DefaultEditor::with_config(config.ok()?.build()).ok()?;
        keyboard::borrow(terminal)?;
        keyboard::bind_suspend_key(&mut lines);
        shutdown::on_exit(close);
        signals::watch_interactively();
        let (questions, asked) = mpsc::channel();
        let (sender, answers) = mpsc::channel();
        let waker = sender.clone();
        thread::Builder::new().spawn(move || answer(lines, asked, sender)).ok()?;
        Some(Self { questions, answers, waker })
    }

    /// Makes the first Ctrl-C end the input instead of the process.
    pub fn end_at_ctrl_c(&self) {
        let waker = self.waker.clone();
        signals::on_next_interrupt(signals::Claim::CtrlC, move || drop(waker.send(Ok(None))));
    }

    pub fn ask(&mut self, question: &str) -> Answer {
        let _ = self.questions.send(question.into());
        self.answers.recv().unwrap_or(Ok(None))
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        close();
        signals::release_interrupt();
    }
}

fn answer(mut lines: DefaultEditor, questions: Receiver<String>, answers: Sender<Answer>) {
    // What was typed before the first question is taken as it is, since raw mode would drop a
    // Ctrl-D in it. Later the editor may hold earlier keys, so everything has to go through it.
    let mut has_edited = false;
    for question in questions {
        let answer = if !has_edited && keyboard::has_line() {
            echo(&question, keyboard::read_line())
        } else {
            has_edited = true;
            let Some(answer) = edit(&mut lines, &question) else { return };
            answer
        };
        if let Ok(Some(line)) = &answer {
            let _ = lines.add_history_entry(line);
        }
        let _ = answers.send(answer);
    }
}

/// The terminal has shown the line already, so only the question is written.
fn echo(question: &str, answer: Answer) -> Answer {
    writeln!(open_display(), "{question}")?;
    answer
}

/// Gives `None` if Ctrl-C was pressed and its signal is on the way.
fn edit(lines: &mut DefaultEditor, question: &str) -> Option<Answer> {
    loop {
        IS_ASKING.store(true, SeqCst);
        let typed = keyboard::lend(|| lines.readline(question));
        IS_ASKING.store(false, SeqCst);
        return match typed {
            Ok(line) => Some(Ok(Some(line))),
            Err(ReadlineError::Eof) => Some(Ok(None)),
            Err(ReadlineError::Interrupted) if signals::os::is_ignored(signals::os::SIGINT) => {
                continue;
            }
            Err(ReadlineError::Interrupted) if keyboard::interrupt_job() => None,
            Err(ReadlineError::Interrupted) => Some(Ok(None)),
            // A key that is not UTF-8 discards the current line, but does not end the input.
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => continue,
            Err(error) => Some(Err(io::Error::other(error))),
        };
    }
}

fn close() {
    keyboard::give_back(IS_ASKING.swap(false, SeqCst));
}
