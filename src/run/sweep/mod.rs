//! The ordered parallel map: every core works on the items, and they come out in input order.
//!
//! The calling thread sends the items out in batches and takes the results back. A worker may
//! decline an item, as it does when it fails or finds half the memory in use. The caller then does
//! that item by itself while the workers rest, so no result depends on the number of threads.

mod feed;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender};
use std::task::Poll;
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use anyhow::Result;

pub use self::feed::Feed;
use crate::engine::Monitor;
use crate::system::memory;

/// A batch is sized to take this long, which makes the cost of handing it over small.
const BATCH_TIME: Duration = Duration::from_millis(2);
const MOST_IN_BATCH: usize = 128;

/// This bounds how far the other workers may run ahead of a slow item.
const BATCHES_PER_WORKER: usize = 16;

/// A larger item is left to the caller, because such a grid can use all the cores by itself.
const LARGE_BYTES: u64 = 2 << 20;

/// A caller that is kept waiting hears from the sweep this often.
const TICK: Duration = Duration::from_millis(100);

/// What the caller of a sweep is handed.
pub enum Event<T, R> {
    /// The next item, with its result. If that is `None`, the caller must work it out, and the
    /// workers rest meanwhile.
    Item(T, Option<R>),
    /// The next result is still being worked on.
    Working,
    /// The next item has yet to arrive.
    Reading,
}

pub struct Sweep<'a, T> {
    pub feed: Feed<T>,
    pub bytes_of: fn(&T) -> u64,
    /// A batch that starts with this item should have at least so many, if they have arrived.
    pub least_batch: &'a dyn Fn(&T) -> usize,
    pub threads: usize,
    /// This is cancelled if the caller fails, so that the workers give up their items.
    pub monitor: &'static Monitor,
}

impl<T: Send> Sweep<'_, T> {
    /// Makes a worker for each thread, offers them batches of items, and gives every item to `take`.
    /// A worker gives a result or `None` for each item of its batch.
    pub fn run<R: Send, W: FnMut(&[T]) -> Vec<Option<R>>>(
        self,
        worker: impl Fn() -> W + Sync,
        mut take: impl FnMut(Event<T, R>) -> Result<()>,
    ) -> Result<()> {
        let Self { feed, bytes_of, least_batch, threads, monitor } = self;
        let (to_workers, queue) = mpsc::channel();
        let (done, from_workers) = mpsc::channel();
        let queue = Mutex::new(queue);
        let caller = thread::current();
        let half = memory::budget() / 2;
        thread::scope(|scope| {
            let start = |_| {
                let done = done.clone();
                let queue = &queue;
                let caller = &caller;
                let worker = &worker;
                let work = move || work(worker(), queue, &done, caller, monitor);
                thread::Builder::new()
                    .spawn_scoped(scope, move || memory::with_budget(half, work))
                    .ok()
            };
            let workers = (0..threads).map_while(start).count();
            let mut window = InFlight {
                feed: Some(feed),
                bytes_of,
                least_batch,
                to_workers,
                from_workers,
                batches: VecDeque::new(),
                delivered: 0,
                at_work: 0,
                bytes: 0,
                batch_size: 1,
                large: LARGE_BYTES.min(half / 16 / threads.max(1) as u64),
                workers,
            };
            window.run(&mut take).inspect_err(|_| monitor.cancel())
        })
    }
}

struct WorkBatch<T, R> {
    /// Its place in the order of all batches.
    number: usize,
    items: Vec<T>,
    results: Vec<Option<R>>,
    item_bytes: u64,
    time: Duration,
}

fn work<T, R>(
    mut worker: impl FnMut(&[T]) -> Vec<Option<R>>,
    queue: &Mutex<Receiver<WorkBatch<T, R>>>,
    done: &Sender<WorkBatch<T, R>>,
    caller: &Thread,
    monitor: &Monitor,
) {
    let next = || queue.lock().ok()?.recv().ok();
    while let Some(mut batch) = next() {
        let start = Instant::now();
        if monitor.check().is_ok() {
            batch.results = worker(&batch.items);
        }
        batch.time = start.elapsed();
        let Ok(()) = done.send(batch) else { return };
        caller.unpark();
    }
}

/// The stretch of the input that has been read and not yet delivered.
struct InFlight<'a, T, R> {
    /// This is `None` once it has run out.
    feed: Option<Feed<T>>,
    bytes_of: fn(&T) -> u64,
    least_batch: &'a dyn Fn(&T) -> usize,
    to_workers: Sender<WorkBatch<T, R>>,
    from_workers: Receiver<WorkBatch<T, R>>,
    /// They are in input order, with `None` for one that the workers have.
    batches: VecDeque<Option<WorkBatch<T, R>>>,
    /// How many batches have been delivered, and how many the workers have.
    delivered: usize,
    at_work: usize,
    /// The memory that the items of all these batches hold.
    bytes: u64,
    batch_size: usize,
    /// An item of more bytes is not offered to the workers.
    large: u64,
    workers: usize,
}

impl<T, R> InFlight<'_, T, R> {
    fn run(&mut self, take: &mut impl FnMut(Event<T, R>) -> Result<()>) -> Result<()> {
        loop {
            self.collect();
            let first = self.batches.front().and_then(Option::as_ref);
            let is_ready = first.is_some();
            let has_declined = first.is_some_and(|batch| batch.results.iter().any(Option::is_none));
            let has_sent = !has_declined && self.send();
            if is_ready && !(has_declined && self.at_work > 0) {
                self.deliver(has_declined, take)?;
            } else if self.batches.is_empty() && self.feed.is_none() {
                return Ok(());
            } else if !has_sent {
                take(if self.batches.is_empty() { Event::Reading } else { Event::Working })?;
                thread::park_timeout(TICK);
            }
        }
    }

    /// Takes back the finished batches, and sizes the next one by how long they took.
    fn collect(&mut self) {
        while let Ok(batch) = self.from_workers.try_recv() {
            let fitting =
                BATCH_TIME.as_nanos() * batch.items.len() as u128 / batch.time.as_nanos().max(1);
            self.batch_size = (fitting as usize).clamp(1, MOST_IN_BATCH.min(2 * self.batch_size));
            self.at_work -= 1;
            let place = batch.number - self.delivered;
            self.batches[place] = Some(batch);
        }
    }

    fn deliver(
        &mut self,
        has_declined: bool,
        take: &mut impl FnMut(Event<T, R>) -> Result<()>,
    ) -> Result<()> {
        // A declined item must have the whole budget. If waiting results use some of it, they are
        // dropped, and the caller works them out again.
        if has_declined && memory::room() < memory::budget() {
            let waiting = self.batches.iter_mut().flatten().flat_map(|batch| &mut batch.results);
            waiting.for_each(|result| *result = None);
        }
        let Some(batch) = self.batches.pop_front().flatten() else { return Ok(()) };
        self.delivered += 1;
        self.bytes -= batch.item_bytes;
        let mut pairs = batch.items.into_iter().zip(batch.results);
        pairs.try_for_each(|(item, result)| take(Event::Item(item, result)))
    }

    /// Makes a batch of the items that have arrived, if there is room for it. Says whether it did.
    fn send(&mut self) -> bool {
        let workers = self.workers.max(1);
        if self.batches.len() >= BATCHES_PER_WORKER * workers
            || self.bytes > 2 * self.large * workers as u64
        {
            return false;
        }
        let mut items = Vec::new();
        let mut bytes = 0;
        let mut large = None;
        let mut size = self.batch_size;
        while items.len() < size && bytes <= self.large && large.is_none() {
            match self.feed.as_mut().map_or(Poll::Pending, Feed::poll) {
                Poll::Ready(Some(item)) => match (self.bytes_of)(&item) {
                    own if own > self.large => large = Some((item, own)),
                    own => {
                        bytes += own;
                        if items.is_empty() {
                            size = size.max((self.least_batch)(&item));
                        }
                        items.push(item);
                    }
                },
                Poll::Ready(None) => self.feed = None,
                Poll::Pending => break,
            }
        }
        let before = self.batches.len();
        if !items.is_empty() {
            self.push(items, bytes, self.workers > 0);
        }
        if let Some((item, bytes)) = large {
            self.push(vec![item], bytes, false);
        }
        self.batches.len() > before
    }

    fn push(&mut self, items: Vec<T>, item_bytes: u64, is_for_workers: bool) {
        let number = self.delivered + self.batches.len();
        let results = items.iter().map(|_| None).collect();
        let batch = WorkBatch { number, items, results, item_bytes, time: Duration::ZERO };
        let kept = match is_for_workers {
            true => self.to_workers.send(batch).err().map(|unsent| unsent.0),
            false => Some(batch),
        };
        self.at_work += usize::from(kept.is_none());
        self.bytes += item_bytes;
        self.batches.push_back(kept);
    }
}

/// Makes a worker of a function that does one item at a time.
pub fn one_by_one<T, R>(
    mut work: impl FnMut(&T) -> Option<R>,
) -> impl FnMut(&[T]) -> Vec<Option<R>> {
    move |items| items.iter().map(&mut work).collect()
}
