//! Shares the tiles of a round among threads.
//!
//! A round of a few hundred tiles is over before a thread could start, so the workers stay alive
//! between rounds. They borrow nothing: a share owns the pages that it writes, and gets what it
//! reads in an `Arc`.

use std::ops::Range;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::{hint, mem, thread};

use super::pages::{PAGE, Pages};
use super::step::{RoundInput, StepTiles, TileOutcome};
use crate::engine::kernel::{Circuit, Cpu};
use crate::engine::tiled::index::Id;

/// With less effort for each thread than this, sharing a round costs more than it saves.
const EFFORT_PER_THREAD: u64 = 10_000;
/// Threads are started once this much effort has gone on rounds that could have been shared.
const EFFORT_BEFORE_THREADS: u64 = 1_000_000;
/// A tenth of a round is not shared, so more threads than this would add little.
const MOST_THREADS: usize = 8;

pub struct ThreadPool {
    /// Counts the usable cores. That takes longer than a small run, so it is put off until threads
    /// would help.
    usable: Box<dyn Fn() -> usize>,
    shareable_effort: u64,
    workers: Option<Vec<ShareSender>>,
}

type ShareSender = Sender<Arc<Mutex<Share>>>;

struct Share {
    /// The thread that starts the work takes it from here, so that no other thread repeats it.
    input: Option<Arc<RoundInput>>,
    /// This share's part of the list of tiles that are awake.
    part: Range<usize>,
    /// `next` starts with this tile.
    first: Id,
    next: Pages,
    outcomes: Vec<TileOutcome>,
}

impl Share {
    fn work(&mut self, circuit: &Circuit, cpu: Cpu) {
        let Self { first, next, outcomes, .. } = self;
        if let Some(input) = self.input.take() {
            let ids = &input.awake[self.part.clone()];
            let input = &*input;
            cpu.run(StepTiles { input, circuit, ids, first: *first, next, outcomes });
        }
    }
}

/// Spins for a while, since most waits are shorter than it takes to sleep and be woken. It does not
/// yield, because only by sleeping is a thread moved off a core that it shares with another.
fn poll<T>(mut ask: impl FnMut() -> Option<T>) -> Option<T> {
    (0..2000).find_map(|_| {
        hint::spin_loop();
        ask()
    })
}

/// The thread ends when its `ShareSender` is dropped. Gives `None` if the system refuses a thread.
fn spawn_worker(circuit: Circuit, cpu: Cpu) -> Option<ShareSender> {
    let (sender, shares) = mpsc::channel::<Arc<Mutex<Share>>>();
    let work = move || {
        while let Some(share) = poll(|| shares.try_recv().ok()).or_else(|| shares.recv().ok()) {
            if let Ok(mut share) = share.try_lock() {
                share.work(&circuit, cpu);
            }
        }
    };
    thread::Builder::new().spawn(work).ok().map(|_| sender)
}

impl ThreadPool {
    pub fn new(usable: impl Fn() -> usize + 'static) -> Self {
        Self { usable: Box::new(usable), shareable_effort: 0, workers: None }
    }

    /// How many threads have been started, with the caller's.
    pub fn threads(&self) -> usize {
        1 + self.workers.as_ref().map_or(0, Vec::len)
    }

    /// Gives the workers that a round of the given effort can keep busy.
    fn workers(
        &mut self,
        effort: u64,
        pages: usize,
        circuit: &Circuit,
        cpu: Cpu,
    ) -> &[ShareSender] {
        // Handing a page to a thread has a cost, even if all its tiles are asleep.
        let useful = (effort / (EFFORT_PER_THREAD + pages as u64)) as usize;
        if useful < 2 {
            return &[];
        }
        self.shareable_effort = self.shareable_effort.saturating_add(effort);
        if self.shareable_effort < EFFORT_BEFORE_THREADS {
            return &[];
        }
        let workers = self.workers.get_or_insert_with(|| {
            (1..(self.usable)().min(MOST_THREADS))
                .map_while(|_| spawn_worker(circuit.clone(), cpu))
                .collect()
        });
        &workers[..workers.len().min(useful - 1)]
    }

    /// Steps all the tiles that are awake. Their `effort` decides how many threads take part.
    pub fn step(
        &mut self,
        input: &mut RoundInput,
        next: &mut Pages,
        outcomes: &mut Vec<TileOutcome>,
        effort: u64,
        circuit: &Circuit,
        cpu: Cpu,
    ) {
        let workers = self.workers(effort, next.0.len(), circuit, cpu);
        if workers.is_empty() {
            return cpu.run(StepTiles {
                input,
                circuit,
                ids: &input.awake,
                first: 0,
                next,
                outcomes,
            });
        }
        let lent = Arc::new(mem::take(input));
        let mut ids = &lent.awake[..];
        let mut shares = Vec::new();
        // A thread gets much the same tiles each round, and so finds them in its cache.
        for (index, worker) in workers.iter().enumerate().rev() {
            let middle = lent.awake[lent.awake.len() * (index + 1) / (workers.len() + 1)];
            let first = middle.next_multiple_of(PAGE as Id);
            let part = ids.partition_point(|&id| id < first)..ids.len();
            ids = &ids[..part.start];
            let next = Pages(next.0.split_off(first as usize / PAGE));
            let share =
                Share { input: Some(lent.clone()), part, first, next, outcomes: Vec::new() };
            let share = Arc::new(Mutex::new(share));
            drop(worker.send(share.clone()));
            shares.push(share);
        }
        cpu.run(StepTiles { input: &lent, circuit, ids, first: 0, next, outcomes });
        for share in shares.iter().rev() {
            let locked = poll(|| share.try_lock().ok());
            let mut share = locked.unwrap_or_else(|| share.lock().expect("no worker panics"));
            // A worker that is late, as on a busy machine, is not waited for.
            share.work(circuit, cpu);
            next.0.append(&mut share.next.0);
            outcomes.append(&mut share.outcomes);
        }
        *input = Arc::into_inner(lent).expect("every share has given it back");
    }
}
