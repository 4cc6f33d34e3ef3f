//! An iterator that can be asked for its next item without waiting for it.
//!
//! Items that may have to wait for a pipe are read ahead by a thread. That thread is never
//! joined, since the pipe may stay open for ever.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::task::Poll;
use std::{io, mem, thread};

/// Reading pauses while this much is waiting to be asked for.
const AHEAD_BYTES: u64 = 512 << 10;

pub enum Feed<T> {
    /// The items are computed, so they never keep the caller waiting.
    Direct(Box<dyn Iterator<Item = T> + Send>),
    ReadAhead {
        /// Each item comes with its size in bytes.
        items: Receiver<(T, u64)>,
        /// The size of the last item goes back here when the next is asked for.
        receipts: Sender<u64>,
        last_bytes: u64,
    },
}

impl<T: Send + 'static> Feed<T> {
    /// Starts the reading thread, which unparks the calling one whenever it has something new.
    pub fn read_ahead(
        source: impl Iterator<Item = T> + Send + 'static,
        bytes_of: fn(&T) -> u64,
    ) -> io::Result<Self> {
        let (sender, items) = mpsc::channel();
        let (receipts, received) = mpsc::channel();
        let caller = thread::current();
        let read = move || {
            let mut ahead = 0;
            'reading: for item in source {
                let bytes = bytes_of(&item);
                let Ok(()) = sender.send((item, bytes)) else { break };
                caller.unpark();
                ahead += bytes;
                while ahead > AHEAD_BYTES {
                    let Ok(bytes): Result<u64, _> = received.recv() else { break 'reading };
                    ahead -= bytes;
                }
            }
            drop(sender);
            caller.unpark();
        };
        thread::Builder::new().spawn(read)?;
        Ok(Self::ReadAhead { items, receipts, last_bytes: 0 })
    }
}

impl<T> Feed<T> {
    pub fn poll(&mut self) -> Poll<Option<T>> {
        let (items, receipts, last_bytes) = match self {
            Self::Direct(items) => return Poll::Ready(items.next()),
            Self::ReadAhead { items, receipts, last_bytes } => (items, receipts, last_bytes),
        };
        if *last_bytes > 0 {
            // A reader that has finished needs no receipt.
            let _ = receipts.send(mem::take(last_bytes));
        }
        match items.try_recv() {
            Ok((item, bytes)) => {
                *last_bytes = bytes;
                Poll::Ready(Some(item))
            }
            Err(TryRecvError::Empty) => Poll::Pending,
            Err(TryRecvError::Disconnected) => Poll::Ready(None),
        }
    }
}
