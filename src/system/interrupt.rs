//! Turns a signal into a request to stop, so that a prompt or a census can still write its result.
//!
//! A signal does not end a read that is waiting, so a thread reads the commands, and the prompt
//! waits for that thread or for Ctrl-C.

use std::io::{self, Cursor, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use self::ctrl_c_key::restore_terminal;
use super::signals::{self, Claim};
pub use super::signals::{before_ending, end_as_by_ctrl_c, is_interrupted};
#[cfg(unix)]
use super::terminal::ctrl_c_key;

/// Ends the process by the signal that asked it to stop, if one did.
pub fn pass_on() {
    if is_interrupted() {
        signals::end_by(signals::caught());
    }
}

/// Makes the next signal call `stop`. The process still ends by it soon after, unless the returned
/// flag is set by then to say that the result is being written.
pub fn stop_at_signal(stop: impl FnOnce() + Send + 'static) -> Arc<AtomicBool> {
    /// `timeout` sends its signal twice, and this wait holds the second one back too.
    const GRACE: Duration = Duration::from_secs(2);
    let is_writing = Arc::<AtomicBool>::default();
    let flag = Arc::clone(&is_writing);
    signals::on_next_interrupt(Claim::AnySignal, move || {
        stop();
        thread::sleep(GRACE);
        if !flag.load(Ordering::SeqCst) {
            pass_on();
        }
    });
    is_writing
}

/// Gives `commands` back as input that ends at the first Ctrl-C. After that, or once the input is
/// dropped, Ctrl-C ends the process again. `are_typed` says that they come from the terminal.
pub fn ending_at_ctrl_c(
    mut commands: Box<dyn Read + Send>,
    are_typed: bool,
) -> io::Result<Box<dyn Read + Send>> {
    let (sender, chunks) = mpsc::channel();
    let (asker, asked) = mpsc::channel();
    let waker = sender.clone();
    let is_caught = signals::on_next_interrupt(Claim::CtrlC, move || {
        restore_terminal();
        let _ = waker.send(Ok(Vec::new()));
    });
    if !is_caught {
        return Ok(commands);
    }
    let input = InputThread { asker, chunks, chunk: Cursor::default() };
    let key = are_typed.then(ctrl_c_key::borrow_for_a_pipe).flatten();
    thread::Builder::new().spawn(move || {
        let mut buffer = [0; 8192];
        // The key must be seen during a run too. Otherwise nothing is read before it is wanted.
        while key.is_some() || asked.recv().is_ok() {
            let chunk = commands.read(&mut buffer).map(|length| buffer[..length].to_vec());
            if key.is_some_and(|key| chunk.as_ref().is_ok_and(|bytes| bytes.contains(&key))) {
                ctrl_c_key::press();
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

struct InputThread {
    asker: Sender<()>,
    /// An empty chunk is the end of the input.
    chunks: Receiver<io::Result<Vec<u8>>>,
    chunk: Cursor<Vec<u8>>,
}

impl Read for InputThread {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.position() == self.chunk.get_ref().len() as u64 {
            let _ = self.asker.send(());
            self.chunk = Cursor::new(self.chunks.recv().unwrap_or(Ok(Vec::new()))?);
        }
        self.chunk.read(buffer)
    }
}

impl Drop for InputThread {
    fn drop(&mut self) {
        restore_terminal();
        signals::release_interrupt();
    }
}

/// Windows tells every program on the console of Ctrl-C, and cannot be asked not to.
#[cfg(windows)]
mod ctrl_c_key {
    pub fn borrow_for_a_pipe() -> Option<u8> {
        None
    }

    pub fn press() {}

    pub fn restore_terminal() {}
}
