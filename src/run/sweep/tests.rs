//! The sweep, on plain numbers. It starts the threads that it is told to, whatever the machine has.

use std::collections::HashSet;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Barrier};

use anyhow::bail;

use super::*;

fn sweep(feed: Feed<u64>, threads: usize) -> Sweep<'static, u64> {
    Sweep { feed, bytes_of: |_| 100, least_batch: &|_| 1, threads, monitor: Monitor::new(false) }
}

fn numbers(count: u64) -> Feed<u64> {
    Feed::Direct(Box::new(0..count))
}

/// Every item with its result, in the order of delivery.
fn delivered<R: Send>(
    sweep: Sweep<u64>,
    work: impl Fn(&u64) -> Option<R> + Sync,
) -> Vec<(u64, Option<R>)> {
    let mut all = Vec::new();
    let take = |event| {
        if let Event::Item(item, result) = event {
            all.push((item, result));
        }
        Ok(())
    };
    sweep.run(|| one_by_one(&work), take).unwrap();
    all
}

#[test]
fn results_come_in_input_order_though_they_finish_in_another() {
    let square = |&n: &u64| {
        thread::sleep(Duration::from_micros(if n % 500 == 0 { 3000 } else { 0 }));
        Some(n * n)
    };
    for threads in [1, 3, 64] {
        for feed in [numbers(5000), Feed::read_ahead(0..5000, |_| 1000).unwrap()] {
            let squares = Vec::from_iter((0..5000).map(|n| (n, Some(n * n))));
            assert!(delivered(sweep(feed, threads), square) == squares, "{threads} threads");
        }
    }
}

#[test]
fn every_thread_works_at_once_and_under_half_the_budget() {
    let barrier = Barrier::new(3);
    let meet = |_: &u64| {
        barrier.wait();
        Some((thread::current().id(), memory::budget()))
    };
    // Items this large go one to a batch.
    let sweep = Sweep { bytes_of: |_| LARGE_BYTES, ..sweep(numbers(3), 3) };
    let seen: HashSet<_> = delivered(sweep, meet).into_iter().flat_map(|(_, it)| it).collect();
    assert_eq!(seen.len(), 3);
    assert!(seen.iter().all(|&(_, budget)| budget == memory::budget() / 2));
}

#[test]
fn a_declined_item_is_delivered_while_no_worker_works() {
    let at_work = AtomicU64::new(0);
    let mut declined = Vec::new();
    let work = |&n: &u64| {
        at_work.fetch_add(1, SeqCst);
        thread::sleep(Duration::from_micros(200));
        at_work.fetch_sub(1, SeqCst);
        (n % 50 != 7).then_some(())
    };
    let take = |event| {
        if let Event::Item(n, None) = event {
            declined.push((n, at_work.load(SeqCst)));
        }
        Ok(())
    };
    sweep(numbers(200), 4).run(|| one_by_one(work), take).unwrap();
    assert_eq!(declined, [(7, 0), (57, 0), (107, 0), (157, 0)]);
}

#[test]
fn a_large_item_is_not_offered_and_nor_is_any_without_workers() {
    let bytes_of = |&n: &u64| LARGE_BYTES + n % 2;
    let offered = delivered(Sweep { bytes_of, ..sweep(numbers(4), 2) }, |_| Some(()));
    assert_eq!(offered, [(0, Some(())), (1, None), (2, Some(())), (3, None)]);
    assert_eq!(delivered(sweep(numbers(2), 0), |_| Some(())), [(0, None), (1, None)]);
}

#[test]
fn a_slow_item_lets_the_input_run_only_so_far_ahead() {
    // The window holds so many batches and so many bytes, and the reader a little more.
    let by_count = (2 * BATCHES_PER_WORKER * MOST_IN_BATCH) as u64;
    let sizes: [fn(&u64) -> u64; 2] = [|_| 256, |_| 1 << 20];
    for (bytes_of, most) in sizes.into_iter().zip([by_count + 2050, 14]) {
        let read = Arc::new(AtomicU64::new(0));
        let counter = Arc::clone(&read);
        let endless = (0..).inspect(move |&n| counter.store(n, SeqCst));
        let sweep = Sweep { bytes_of, ..sweep(Feed::read_ahead(endless, bytes_of).unwrap(), 2) };
        let work = |&n: &u64| {
            thread::sleep(Duration::from_millis(if n == 0 { 150 } else { 0 }));
            Some(read.load(SeqCst))
        };
        let stop_at_first = |event| match event {
            Event::Item(_, Some(ahead)) => bail!("{ahead}"),
            _ => Ok(()),
        };
        let ahead = sweep.run(|| one_by_one(work), stop_at_first).unwrap_err().to_string();
        assert!((2..=most).contains(&ahead.parse().unwrap()), "{ahead} of at most {most}");
    }
}

#[test]
fn a_caller_that_fails_cancels_the_workers() {
    let sweep = sweep(numbers(u64::MAX), 2);
    let monitor = sweep.monitor;
    let endless = |_: &u64| {
        while monitor.check().is_ok() {
            thread::yield_now();
        }
        Some(())
    };
    let take = |event| match event {
        Event::Working => bail!("the pipe is closed"),
        _ => Ok(()),
    };
    assert_eq!(
        sweep.run(|| one_by_one(endless), take).unwrap_err().to_string(),
        "the pipe is closed"
    );
}

#[test]
fn the_caller_is_told_when_it_waits_for_input() {
    let (sender, pipe) = mpsc::channel();
    let mut sender = Some(sender);
    let mut seen = Vec::new();
    let take = |event| {
        match event {
            Event::Reading => sender.take().map_or(Ok(()), |sender| sender.send(5))?,
            Event::Item(item, result) => seen.push((item, result)),
            Event::Working => {}
        }
        Ok(())
    };
    let feed = Feed::read_ahead(pipe.into_iter(), |_| 1).unwrap();
    sweep(feed, 2).run(|| one_by_one(|&n: &u64| Some(n + 1)), take).unwrap();
    assert_eq!(seen, [(5, Some(6))]);
}
