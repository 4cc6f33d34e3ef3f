//! Saves a person's unsaved game, whether they quit or a signal ends the program.
//!
//! A signal may come while the prompt waits for an engine or a key, and is answered on another
//! thread. So the game is written out as SGF after each change, and waits in memory.

use std::fs::File;
use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, anyhow};

use super::copies::{keep_unfinished, whereabouts};
use crate::go::{Format, Record};
use crate::system::{interrupt, memory};

#[derive(Clone)]
pub struct Unsaved {
    texts: Arc<Mutex<Texts>>,
    tell: fn(String),
}

struct Texts {
    /// The game as it began, or as it was last saved.
    saved: Vec<u8>,
    /// The game as it stands, if that is different.
    changed: Option<Vec<u8>>,
}

impl Unsaved {
    /// `tell` names the file that the game is kept in, and may be called on any thread.
    pub fn new(start: &Record, tell: fn(String)) -> Result<Self> {
        let texts = Texts { saved: sgf(start)?, changed: None };
        let unsaved = Self { texts: Arc::new(Mutex::new(texts)), tell };
        let shared = unsaved.clone();
        interrupt::before_ending(move || _ = shared.keep());
        Ok(unsaved)
    }

    pub(super) fn update(&self, record: &Record) -> Result<()> {
        let text = sgf(record)?;
        let mut texts = self.texts();
        texts.changed = (text != texts.saved).then_some(text);
        Ok(())
    }

    pub(super) fn mark_saved(&self) {
        let mut texts = self.texts();
        if let Some(text) = texts.changed.take() {
            texts.saved = text;
        }
    }

    /// Writes the game to a new file if it is unsaved. Says whether it is now safe.
    pub(super) fn keep(&self) -> bool {
        // The lock is held to the end, so that a signal waits for a write that has begun.
        let mut texts = self.texts();
        let Some(text) = texts.changed.take() else { return true };
        // An `Output` cannot be used, as none is opened once a signal has come.
        let kept = keep_unfinished(|path| {
            let mut file = File::create(path)?;
            file.write_all(&text)?;
            Ok(file.sync_all()?)
        });
        (self.tell)(whereabouts(&kept));
        kept.is_ok()
    }

    fn texts(&self) -> MutexGuard<'_, Texts> {
        self.texts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn sgf(record: &Record) -> Result<Vec<u8>> {
    let mut text = Budgeted(Vec::new());
    let written = Format::Sgf.write(&mut text, record);
    written.map_err(|_| anyhow!("there is no memory for a spare copy of the game"))?;
    Ok(text.0)
}

/// A buffer that fails when memory runs out, where a `Vec` would end the process.
struct Budgeted(Vec<u8>);

impl Write for Budgeted {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let grown = memory::grow(&mut self.0, bytes.len(), "the game");
        grown.map_err(|_| io::ErrorKind::OutOfMemory)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
