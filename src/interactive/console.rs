//! Asks questions and reads the answers, a line at a time, from a person or a script.

use std::io::{self, BufRead, BufWriter, Read, Write};
use std::path::Path;

use crate::system::terminal::editor::Editor;
use crate::view::printable;

/// This is room for a command and the longest of paths.
const LONGEST_LINE: usize = 8192;

/// What a prompt does once it has handled a line.
pub enum AfterLine {
    /// It shows the grid or board again.
    Show,
    Say(String),
    Nothing,
    Quit,
}

impl AfterLine {
    pub fn saved(path: &Path) -> Self {
        Self::Say(format!("saved {}", printable(&path.to_string_lossy())))
    }
}

/// The output of a prompt. Its errors name it, so that they are not mistaken for a failed save.
pub(super) struct Dialogue(Box<dyn Write>);

fn unwritten(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write the dialogue: {error}"))
}

impl Write for Dialogue {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).map_err(unwritten)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().map_err(unwritten)
    }
}

pub struct Console {
    commands: Box<dyn BufRead>,
    /// If there is an editor, it asks the questions and `commands` is empty.
    editor: Option<Editor>,
    pub(super) out: BufWriter<Dialogue>,
    /// A terminal shows what is typed. Piped commands are echoed, so that a log reads the same.
    is_terminal: bool,
    last_byte: u8,
}

impl Console {
    pub fn new(commands: Box<dyn BufRead>, out: Box<dyn Write>, is_terminal: bool) -> Self {
        Self {
            commands,
            editor: None,
            out: BufWriter::new(Dialogue(out)),
            is_terminal,
            last_byte: 0,
        }
    }

    pub fn with_editor(editor: Editor, out: Box<dyn Write>) -> Self {
        Self { editor: Some(editor), ..Self::new(Box::new(io::empty()), out, true) }
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// Closes the input, and restores any terminal settings that it changed.
    pub(super) fn stop_listening(&mut self) {
        self.commands = Box::new(io::empty());
        self.editor = None;
    }

    /// Gives the answer, or `None` at the end of input.
    pub(super) fn ask(&mut self, question: &str) -> io::Result<Option<String>> {
        if let Some(editor) = &mut self.editor {
            self.out.flush()?;
            return editor.ask(question);
        }
        write!(self.out, "{question}")?;
        self.out.flush()?;
        let line = self.read_line()?.map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        if !self.is_terminal || line.is_none() {
            writeln!(self.out, "{}", printable(line.as_deref().unwrap_or_default()))?;
        }
        self.out.flush()?;
        Ok(line)
    }

    /// A line ends at LF, CRLF or CR.
    fn read_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        for byte in self.commands.by_ref().bytes() {
            let byte = byte?;
            match (std::mem::replace(&mut self.last_byte, byte), byte) {
                (b'\r', b'\n') => {}
                (_, b'\r' | b'\n') => return Ok(Some(line)),
                _ if line.len() < LONGEST_LINE => line.push(byte),
                _ => return Err(io::Error::other("a line is too long; give one command a line")),
            }
        }
        Ok((!line.is_empty()).then_some(line))
    }
}
