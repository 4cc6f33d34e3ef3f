//! The items of an input, asked for without waiting once a thread reads ahead.
//!
//! That thread is joined only once it has ended: until then it may be waiting on a pipe that
//! stays open for ever.

use std::iter::Peekable;
use std::ops::RangeInclusive;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::task::Poll;
use std::thread::{self, JoinHandle};
use std::{mem, panic};

use anyhow::{Context, Result};

use super::input::{Documents, Input, Item, Remarks, Supply};
use crate::format::Document;
use crate::world::Size;

/// Reading pauses while so much waits to be asked for.
const AHEAD_BYTES: u128 = 512 << 10;

/// What a document is taken to hold besides its cells.
const OVERHEAD_BYTES: u128 = 1 << 10;

pub struct Feed<'a> {
    input: &'a Input<'a>,
    state: State,
}

enum State {
    Soups(Size, RangeInclusive<u64>),
    Files(Box<Peekable<Documents>>),
    Ahead {
        documents: Receiver<(usize, Result<Document>)>,
        /// Tells the reader, at the next request, that the last document is out of its hands.
        receipts: Sender<u128>,
        last_bytes: u128,
        reader: Option<JoinHandle<()>>,
    },
    Spent,
}

impl<'a> Feed<'a> {
    pub fn new(input: &'a Input<'a>) -> Self {
        let state = match input.supply() {
            Supply::Soups(size, seeds) => State::Soups(size, seeds),
            Supply::Documents(documents) => State::Files(documents.peekable().into()),
        };
        Self { input, state }
    }

    /// Says whether there are several items. If so, `poll` waits no more, and the calling thread is
    /// unparked when it has something new.
    pub fn read_ahead(&mut self) -> Result<bool> {
        let has_several = match &mut self.state {
            State::Soups(_, seeds) => return Ok(seeds.start() < seeds.end()),
            State::Files(documents) => {
                self.input.has_several_origins()
                    || matches!(documents.peek(), Some((_, Ok(first))) if first.in_stream)
            }
            State::Ahead { .. } | State::Spent => true,
        };
        if has_several && let State::Files(unread) = mem::replace(&mut self.state, State::Spent) {
            let ((sender, documents), (receipts, received)) = (mpsc::channel(), mpsc::channel());
            let caller = thread::current();
            let read = move || {
                read_all(*unread, &received, |document| {
                    sender.send(document).inspect(|()| caller.unpark()).is_ok()
                });
                drop(sender);
                caller.unpark();
            };
            let reader = (thread::Builder::new().spawn(read))
                .context("cannot start a thread; try again with --threads 1")?;
            self.state = State::Ahead { documents, receipts, last_bytes: 0, reader: Some(reader) };
        }
        Ok(has_several)
    }

    pub fn poll(&mut self) -> Poll<Option<(Remarks, Result<Item<'a>>)>> {
        let input = self.input;
        let document = match &mut self.state {
            State::Soups(size, seeds) => {
                let item = seeds.next().map(|seed| input.soup_item(*size, seed));
                return Poll::Ready(item.map(|item| (Remarks::default(), item)));
            }
            State::Files(documents) => documents.next(),
            State::Ahead { documents, receipts, last_bytes, reader } => {
                if *last_bytes > 0 {
                    // A reader that has finished needs no receipt.
                    let _ = receipts.send(mem::take(last_bytes));
                }
                match documents.try_recv() {
                    Ok((file, document)) => {
                        *last_bytes = bytes_of(&document);
                        Some((file, document))
                    }
                    Err(TryRecvError::Empty) => return Poll::Pending,
                    // A crash must not pass for the end of the input.
                    Err(TryRecvError::Disconnected) => match reader.take().map(JoinHandle::join) {
                        Some(Err(crash)) => panic::resume_unwind(crash),
                        _ => None,
                    },
                }
            }
            State::Spent => None,
        };
        Poll::Ready(document.map(|(file, document)| input.item_of_file(file, document)))
    }
}

fn read_all(
    documents: Peekable<Documents>,
    receipts: &Receiver<u128>,
    send: impl Fn((usize, Result<Document>)) -> bool,
) {
    let mut ahead = 0;
    for (file, document) in documents {
        ahead += bytes_of(&document);
        if !send((file, document)) {
            return;
        }
        while ahead > AHEAD_BYTES {
            let Ok(bytes) = receipts.recv() else { return };
            ahead -= bytes;
        }
    }
}

fn bytes_of(document: &Result<Document>) -> u128 {
    OVERHEAD_BYTES
        + document
            .as_ref()
            .map_or(0, |document| document.cells.bytes() + document.credits.bytes() as u128)
}
