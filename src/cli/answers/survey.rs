//! One question put to every input, on all the cores, with the answers taken in input order.

use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result};

use crate::cli::input::{Input, Item};
use crate::cli::messages::Messages;
use crate::cli::progress::Progress;
use crate::cli::sweep::{Event, Share, spread};
use crate::cli::timings::{Timings, timed};
use crate::engine::Settings;

pub struct Survey<'m> {
    pub input: Input<'m>,
    pub settings: Settings,
    pub messages: &'m Messages,
}

impl Survey<'_> {
    /// Delivers the answer for each item, and reports those that cannot be read or run.
    ///
    /// `ask` must fail, and not settle for another answer, if its budget is too small. `deliver`
    /// must get the progress line out of the way of what it writes.
    pub fn conduct<W, A: Send>(
        &self,
        worker: impl Fn(Settings) -> W + Sync,
        ask: impl Fn(&mut W, &Item) -> Result<A> + Sync,
        mut deliver: impl FnMut(A, &mut Progress) -> Result<()>,
    ) -> Result<()> {
        let Self { ref input, settings, messages } = *self;
        let (mut progress, mut timings) = (Progress::new(!messages.is_quiet()), Timings::default());
        let (mut own, mut grids_done) = (None, 0);
        let attempt = |worker: &mut W, item: &Item, _: &AtomicBool| {
            ask(worker, item).ok().map(|result| Share { result, bytes: 0 })
        };
        let take = |event: Event<A>| {
            let answer = match event {
                Event::Done(_, answer) => Ok(answer),
                Event::Alone(item) => {
                    let own = own.get_or_insert_with(|| worker(settings));
                    (progress.during_search(grids_done, || ask(own, &item)))
                        .with_context(|| item.provenance.origin.to_string())
                }
                Event::Unreadable(error) => Err(error),
                Event::Remarks(remarks) => {
                    progress.erase();
                    remarks.tell(messages);
                    return Ok(());
                }
                Event::Working => {
                    progress.count(grids_done);
                    return Ok(());
                }
                Event::Reading => {
                    progress.erase();
                    return Ok(());
                }
            };
            grids_done += 1;
            match answer {
                Ok(answer) => deliver(answer, &mut progress)?,
                Err(error) => {
                    progress.erase();
                    messages.error(&error);
                }
            }
            Ok(())
        };
        timed(&mut timings.stepping, || spread(input, settings, &worker, attempt, take))?;
        progress.erase();
        timings.report(messages);
        Ok(())
    }
}
