//! Questions out and answers in, a line at a time, from a person or a script.

use std::io::{self, BufRead, BufWriter, Read, Write};

use crate::view::printable;

/// Room for a command and the longest of paths.
const LONGEST_LINE: usize = 8192;

pub struct Console {
    commands: Box<dyn BufRead>,
    pub(super) dialogue: BufWriter<Box<dyn Write>>,
    /// A terminal shows what is typed; piped commands are echoed, so the dialogue reads the same.
    is_terminal: bool,
    last_byte: u8,
}

impl Console {
    pub fn new(commands: Box<dyn BufRead>, dialogue: Box<dyn Write>, is_terminal: bool) -> Self {
        Self { commands, dialogue: BufWriter::new(dialogue), is_terminal, last_byte: 0 }
    }

    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    /// The answer, or `None` at the end of input.
    pub(super) fn ask(&mut self, question: &str) -> io::Result<Option<String>> {
        write!(self.dialogue, "{question}")?;
        self.dialogue.flush()?;
        let line = self.read_line()?.map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        if !self.is_terminal || line.is_none() {
            writeln!(self.dialogue, "{}", printable(line.as_deref().unwrap_or_default()))?;
        }
        self.dialogue.flush()?;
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
