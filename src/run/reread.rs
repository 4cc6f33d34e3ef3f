//! Opens an input again and again, as a sweep of rules must. A pipe can be read only once, so its
//! bytes are kept.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result, anyhow, ensure};

use super::guard::file_read_as;
use super::origin::{STANDARD_STREAM, open};
use crate::system::memory;

/// All the bytes of a pipe, or why they could not be kept. A failure must be remembered too, since
/// another try would take the rest of the pipe for the whole.
type Kept = Result<Arc<[u8]>, String>;

#[derive(Default)]
pub struct Rereader {
    pipes: Mutex<BTreeMap<Arc<Path>, Kept>>,
}

impl Rereader {
    /// Opens an input at its start, however often that has been done before.
    pub fn open(&self, path: &Path) -> Result<Box<dyn Read + Send>> {
        if path != STANDARD_STREAM && file_read_as(path).is_some() {
            return open(path);
        }
        let mut pipes = self.pipes.lock().unwrap_or_else(PoisonError::into_inner);
        let read = || read_whole(path).map_err(|error| format!("{error:#}"));
        match pipes.entry(path.into()).or_insert_with(read) {
            Ok(bytes) => Ok(Box::new(Cursor::new(Arc::clone(bytes)))),
            Err(message) => Err(anyhow!("{message}")),
        }
    }
}

fn read_whole(path: &Path) -> Result<Arc<[u8]>> {
    let mut bytes = Vec::new();
    let most = memory::room() / 4;
    open(path)?.take(most).read_to_end(&mut bytes).context("cannot read")?;
    ensure!(
        (bytes.len() as u64) < most,
        "this is too long to keep in memory for each rule; save it, and name the file"
    );
    Ok(bytes.into())
}
