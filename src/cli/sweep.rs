//! Many grids at once: every core works on them, and the results come out in input order.
//!
//! The calling thread makes the items, deals them out in batches and takes the results back. A
//! worker has one thread and a share of the budget. Whatever it cannot do with those is done again
//! alone, with every thread and the whole budget, so nothing depends on the number of threads.
//!
//! Half the budget is shared among the workers, a quarter is for results that wait for their turn,
//! and an eighth for items.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender};
use std::task::Poll;
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::feed::Feed;
use super::input::{Input, Item, Remarks};
use crate::engine::Settings;
use crate::system::memory;

/// A batch is sized to take this long, beside which handing it over is cheap.
const BATCH_TIME: Duration = Duration::from_millis(2);
const MOST_IN_BATCH: usize = 128;

/// How far the others may run ahead of a slow item.
const BATCHES_A_WORKER: usize = 16;

/// A larger grid keeps the cores busy by itself.
const LARGE_BYTES: u64 = 2 << 20;

/// How often a caller that waits gets a turn.
const TICK: Duration = Duration::from_millis(100);

/// What the caller of `spread` is handed, in input order.
pub enum Event<'a, R> {
    /// What is to be said before the next item.
    Remarks(Remarks),
    Unreadable(anyhow::Error),
    Done(Item<'a>, R),
    /// An item for the caller to do, while no worker is at work.
    Alone(Item<'a>),
    /// The next result is still being worked on.
    Working,
    /// The next item has yet to arrive.
    Reading,
}

/// A worker's result, and the memory that it holds.
pub struct Share<R> {
    pub result: R,
    pub bytes: u64,
}

/// Gives every item to `attempt`, which may decline it, and should once its flag is raised.
pub fn spread<'a, W, R: Send>(
    input: &'a Input,
    settings: Settings,
    worker: impl Fn(Settings) -> W + Sync,
    attempt: impl Fn(&mut W, &Item, &AtomicBool) -> Option<Share<R>> + Sync,
    mut take: impl FnMut(Event<'a, R>) -> Result<()>,
) -> Result<()> {
    let (threads, mut feed) = (settings.usable_threads(), Feed::new(input));
    if threads == 1 || !feed.read_ahead()? {
        return one_by_one(feed, take);
    }
    let ((jobs, queue), (done, results)) = (mpsc::channel(), mpsc::channel());
    let crew = Crew {
        queue: Mutex::new(queue),
        dealer: thread::current(),
        is_dismissed: AtomicBool::new(false),
        held: AtomicU64::new(0),
        most_held: memory::budget() / 4,
    };
    let each = memory::budget() / 2 / threads as u64;
    let share = Settings { threads: Some(NonZeroUsize::MIN), ..settings };
    thread::scope(|scope| {
        let (crew, worker, attempt) = (&crew, &worker, &attempt);
        let hire = move |_| {
            let done = done.clone();
            let work = move || {
                memory::with_budget(memory::budget() / 2, || {
                    crew.work(worker(share), attempt, done)
                })
            };
            thread::Builder::new().spawn_scoped(scope, work).ok()
        };
        let workers: Vec<_> = (0..threads).map_while(hire).collect();
        if workers.is_empty() {
            return one_by_one(feed, take);
        }
        let mut dealer = Dealer {
            feed: Some(feed),
            jobs,
            results,
            window: VecDeque::new(),
            delivered: 0,
            at_work: 0,
            bytes: 0,
            batch_size: 1,
            large: LARGE_BYTES.min(each / 16),
            threads,
        };
        let has_crashed = || workers.iter().any(|worker| worker.is_finished());
        let outcome = dealer.run(&crew.held, has_crashed, &mut take);
        crew.is_dismissed.store(true, Relaxed);
        outcome
    })
}

/// Leaves every item to the caller.
pub fn one_by_one<'a, R>(
    mut feed: Feed<'a>,
    mut take: impl FnMut(Event<'a, R>) -> Result<()>,
) -> Result<()> {
    loop {
        match feed.poll() {
            Poll::Ready(Some((remarks, item))) => events(remarks, item).try_for_each(&mut take)?,
            Poll::Ready(None) => return Ok(()),
            Poll::Pending => thread::park(),
        }
    }
}

fn events<R>(remarks: Remarks, item: Result<Item<'_>>) -> impl Iterator<Item = Event<'_, R>> {
    let remarks = (!remarks.is_empty()).then_some(Event::Remarks(remarks));
    remarks.into_iter().chain([item.map_or_else(Event::Unreadable, Event::Alone)])
}

struct Batch<'a, R> {
    number: usize,
    /// A worker turns `Alone` into `Done` where it can.
    events: Vec<Event<'a, R>>,
    item_bytes: u64,
    result_bytes: u64,
    time: Duration,
}

/// What the workers share.
struct Crew<'a, R> {
    queue: Mutex<Receiver<Batch<'a, R>>>,
    dealer: Thread,
    is_dismissed: AtomicBool,
    /// The bytes of the results that wait.
    held: AtomicU64,
    most_held: u64,
}

impl<'a, R> Crew<'a, R> {
    fn work<W>(
        &self,
        mut state: W,
        attempt: impl Fn(&mut W, &Item, &AtomicBool) -> Option<Share<R>>,
        done: Sender<Batch<'a, R>>,
    ) {
        let next = || self.queue.lock().ok()?.recv().ok();
        while let Some(mut batch) = next() {
            let start = Instant::now();
            let attempted = batch.events.into_iter().map(|event| match event {
                Event::Alone(item) if !self.is_dismissed.load(Relaxed) => {
                    match attempt(&mut state, &item, &self.is_dismissed) {
                        Some(Share { result, bytes }) if self.hold(bytes) => {
                            batch.result_bytes += bytes;
                            Event::Done(item, result)
                        }
                        _ => Event::Alone(item),
                    }
                }
                other => other,
            });
            batch.events = attempted.collect();
            batch.time = start.elapsed();
            if done.send(batch).is_err() {
                return;
            }
            self.dealer.unpark();
        }
    }

    fn hold(&self, bytes: u64) -> bool {
        let fits = self.held.fetch_add(bytes, Relaxed) + bytes <= self.most_held;
        if !fits {
            self.held.fetch_sub(bytes, Relaxed);
        }
        fits
    }
}

struct Dealer<'a, R> {
    /// `None` once it has run out.
    feed: Option<Feed<'a>>,
    jobs: Sender<Batch<'a, R>>,
    results: Receiver<Batch<'a, R>>,
    /// The batches not yet delivered, in order; `None` for one that is with the workers.
    window: VecDeque<Option<Batch<'a, R>>>,
    delivered: usize,
    at_work: usize,
    /// Of the items in the window.
    bytes: u64,
    batch_size: usize,
    /// An item of more bytes is not offered to the workers.
    large: u64,
    threads: usize,
}

impl<'a, R> Dealer<'a, R> {
    fn run(
        &mut self,
        held: &AtomicU64,
        has_crashed: impl Fn() -> bool,
        take: &mut impl FnMut(Event<'a, R>) -> Result<()>,
    ) -> Result<()> {
        loop {
            self.collect();
            let is_ready = matches!(self.window.front(), Some(Some(_)));
            let needs_quiet = matches!(self.window.front(), Some(Some(batch))
                if batch.events.iter().any(|event| matches!(event, Event::Alone(_))));
            let has_dealt = !needs_quiet && self.deal();
            if is_ready
                && (!needs_quiet || self.at_work == 0)
                && let Some(batch) = self.window.pop_front().flatten()
            {
                self.delivered += 1;
                batch.events.into_iter().try_for_each(&mut *take)?;
                self.bytes -= batch.item_bytes;
                held.fetch_sub(batch.result_bytes, Relaxed);
            } else if self.window.is_empty() && self.feed.is_none() {
                return Ok(());
            } else if has_crashed() {
                bail!("a worker has stopped; try again with --threads 1");
            } else if !has_dealt {
                take(if self.window.is_empty() { Event::Reading } else { Event::Working })?;
                thread::park_timeout(TICK);
            }
        }
    }

    fn collect(&mut self) {
        while let Ok(batch) = self.results.try_recv() {
            let fitting =
                BATCH_TIME.as_nanos() * batch.events.len() as u128 / batch.time.as_nanos().max(1);
            self.batch_size = (fitting as usize).clamp(1, MOST_IN_BATCH.min(2 * self.batch_size));
            self.at_work -= 1;
            let place = batch.number - self.delivered;
            self.window[place] = Some(batch);
        }
    }

    /// Hands out a batch of the items that have arrived, if there is room. Says whether it did.
    fn deal(&mut self) -> bool {
        let most_bytes = 2 * self.large * self.threads as u64;
        if self.window.len() >= BATCHES_A_WORKER * self.threads || self.bytes > most_bytes {
            return false;
        }
        let (mut batch, mut item_bytes, mut is_large) = (Vec::new(), 0, false);
        while batch.len() < self.batch_size && item_bytes <= self.large {
            match self.feed.as_mut().map_or(Poll::Pending, Feed::poll) {
                Poll::Ready(Some((remarks, item))) => {
                    let bytes = item.as_ref().map_or(0, |item| item.pattern.cells.bytes() as u64);
                    (item_bytes, is_large) = (item_bytes + bytes, bytes > self.large);
                    batch.extend(events(remarks, item));
                }
                Poll::Ready(None) => self.feed = None,
                Poll::Pending => break,
            }
        }
        if batch.is_empty() {
            return false;
        }
        let large = is_large.then(|| batch.split_off(batch.len() - 1));
        // A large item is delivered last, so the bytes of those before it are booked on it.
        self.bytes += item_bytes;
        if !batch.is_empty() {
            let batch = self.numbered(batch, if is_large { 0 } else { item_bytes });
            let unsent = self.jobs.send(batch).err().map(|unsent| unsent.0);
            self.at_work += usize::from(unsent.is_none());
            self.window.push_back(unsent);
        }
        if let Some(large) = large {
            self.window.push_back(Some(self.numbered(large, item_bytes)));
        }
        true
    }

    fn numbered(&self, events: Vec<Event<'a, R>>, item_bytes: u64) -> Batch<'a, R> {
        let number = self.delivered + self.window.len();
        Batch { number, events, item_bytes, result_bytes: 0, time: Duration::ZERO }
    }
}
