//! Ctrl-C as a request to quit, for a prompt that has a grid to hand on.
//!
//! A signal does not end a read that is waiting, so a thread reads the commands, and the prompt
//! waits for that thread or for Ctrl-C.
//!
//! The terminal sends its signal to a whole pipeline, which would kill whatever is to read the
//! grid. So when standard output is a pipe, the terminal is told to pass Ctrl-C on as a key.

use std::fs::{self, File};
use std::io::{self, Cursor, Read};
use std::os::unix::fs::FileTypeExt;
use std::sync::OnceLock;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use rustix::termios::{
    LocalModes, OptionalActions, SpecialCodeIndex, Termios, tcgetattr, tcsetattr,
};
use signal_hook::consts::SIGINT;

use super::terminal::open_controlling;
use super::{shutdown, signals};

/// A pager later in the pipeline saves the terminal's modes as it starts, and puts them back after
/// we have gone. It is given this long, so that it does not save ours.
const PAGER_START: Duration = Duration::from_millis(100);

/// The terminal, and its modes before Ctrl-C was made a key.
static BORROWED: OnceLock<(File, Termios)> = OnceLock::new();

pub use signals::is_interrupted;

/// Ends the process as Ctrl-C would have, if it was pressed.
pub fn pass_on() {
    if is_interrupted() {
        end_as_by_ctrl_c();
    }
}

pub fn end_as_by_ctrl_c() -> ! {
    signals::end_by(SIGINT)
}

/// Gives `commands` back as input that ends at the first Ctrl-C. After that, or once the input is
/// dropped, Ctrl-C ends the process again. `are_typed` says that they come from the terminal.
pub fn ending_at_ctrl_c(
    mut commands: Box<dyn Read + Send>,
    are_typed: bool,
) -> io::Result<Box<dyn Read + Send>> {
    let ((sender, chunks), (asker, asked)) = (mpsc::channel(), mpsc::channel());
    let waker = sender.clone();
    let is_caught = signals::on_next_interrupt(move || {
        restore_terminal();
        let _ = waker.send(Ok(Vec::new()));
    });
    if !is_caught {
        return Ok(commands);
    }
    let input = Input { asker, chunks, chunk: Cursor::default() };
    let key = (are_typed && feeds_a_pipe()).then(make_ctrl_c_a_key).flatten();
    thread::Builder::new().spawn(move || {
        let mut buffer = [0; 8192];
        // The key must be seen during a run too. Otherwise nothing is read before it is wanted.
        while key.is_some() || asked.recv().is_ok() {
            let chunk = commands.read(&mut buffer).map(|length| buffer[..length].to_vec());
            if key.is_some_and(|key| chunk.as_ref().is_ok_and(|bytes| bytes.contains(&key))) {
                let _ = signal_hook::low_level::raise(SIGINT);
                break;
            }
            let has_more = chunk.as_ref().is_ok_and(|bytes| !bytes.is_empty());
            if sender.send(chunk).is_err() || !has_more {
                break;
            }
        }
        // Nobody looks for the key now, but commands that were typed ahead may still be running.
        restore_terminal();
        asked.iter().for_each(|()| drop(sender.send(Ok(Vec::new()))));
    })?;
    Ok(Box::new(input))
}

struct Input {
    asker: Sender<()>,
    /// An empty chunk is the end of the input.
    chunks: Receiver<io::Result<Vec<u8>>>,
    chunk: Cursor<Vec<u8>>,
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.position() == self.chunk.get_ref().len() as u64 {
            let _ = self.asker.send(());
            self.chunk = Cursor::new(self.chunks.recv().unwrap_or(Ok(Vec::new()))?);
        }
        self.chunk.read(buffer)
    }
}

impl Drop for Input {
    fn drop(&mut self) {
        restore_terminal();
        signals::stop_sparing();
    }
}

fn feeds_a_pipe() -> bool {
    fs::metadata("/dev/stdout").is_ok_and(|stdout| stdout.file_type().is_fifo())
}

/// Has Ctrl-C end a line, as Enter does, and gives its byte. A terminal that some other program
/// has taken is left alone.
fn make_ctrl_c_a_key() -> Option<u8> {
    thread::sleep(PAGER_START);
    let terminal = open_controlling().ok()?;
    let mut modes = tcgetattr(&terminal).ok()?;
    let key = modes.special_codes[SpecialCodeIndex::VINTR];
    if key == 0 || !modes.local_modes.contains(LocalModes::ICANON | LocalModes::ISIG) {
        return None;
    }
    let (terminal, _) = BORROWED.get_or_init(|| (terminal, modes.clone()));
    shutdown::on_exit(restore_terminal);
    modes.special_codes[SpecialCodeIndex::VINTR] = 0;
    modes.special_codes[SpecialCodeIndex::VEOL] = key;
    tcsetattr(terminal, OptionalActions::Now, &modes).ok().map(|()| key)
}

fn restore_terminal() {
    if let Some((terminal, modes)) = BORROWED.get() {
        let _ = tcsetattr(terminal, OptionalActions::Now, modes);
    }
}
