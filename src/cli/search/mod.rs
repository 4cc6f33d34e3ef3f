//! `life search`: writes each answer as it is found, and says how the search ended.

mod options;
mod question;

use std::ffi::OsString;
use std::num::NonZeroU64;
use std::path::Path;
use std::sync::atomic::Ordering;
use std::time::Instant;

use anyhow::{Result, anyhow};

pub use self::options::Args;
use super::formats::TargetName;
use super::messages::Messages;
use super::options::budget_settings;
use super::usage;
use crate::format::Format;
use crate::pattern::Crop;
use crate::run::{
    Frames, Grids, Headings, Item, Output, Reporter, Runner, Schedule, Sheets, Sink, Target,
};
use crate::search::{Answers, Interruption, Limits, Outcome, Question, write_dimacs};
use crate::system::interrupt;
use crate::view::Look;
use crate::world::Space;

pub fn run(arguments: &[OsString], messages: &Messages) -> Result<()> {
    let Some(args) = usage::parse::<Args>(arguments)? else { return Ok(()) };
    messages.set_verbosity(args.messages.verbosity());
    let settings = budget_settings(args.max_memory, messages)?;
    let deadline = args.timeout.and_then(|time| Instant::now().checked_add(time));
    let (question, provenance) = args.question(messages)?;
    let mut output = args.output.as_deref().map_or_else(Output::stdout, Output::create)?;
    if args.dimacs {
        output.try_write(|out| write_dimacs(&question, out))??;
        return output.finish();
    }
    let mut runner = Runner::new(settings, output, messages);
    let mut sink = args.sink(&question, provenance.style.format)?;
    let given = Item { pattern: question.given.try_clone()?, provenance };
    sink.admit(&mut runner, &given)?;
    let mut answers = Answers::new(&question, args.fewest, Limits { deadline, settings })?;
    let is_writing = interrupt::stop_at_signal(|| settings.monitor.cancel());
    let wanted = args.count.map_or(1, NonZeroU64::get);
    let mut count = 0;
    let mut interruption = None;
    while count < wanted && interruption.is_none() {
        let answer = match runner.search(|| answers.next())? {
            Outcome::Found(answer) => Some(answer),
            Outcome::NoMore => None,
            Outcome::Stopped(why, best) => {
                interruption = Some(why);
                best
            }
        };
        let Some(answer) = answer else { break };
        let _ = sink.write(&mut runner, &answer, &given.provenance)?;
        runner.count_one_done();
        count += 1;
    }
    is_writing.store(true, Ordering::SeqCst);
    let kept_in =
        interruption.filter(|_| count > 0).and_then(|_| runner.output_mut().spare_old_file());
    if count > 0 {
        sink.finish(&mut runner)?;
        runner.finish()?;
    } else {
        drop(runner);
    }
    match (interruption, count) {
        (Some(why), _) => messages.error(&args.cut_short(why, count, kept_in.as_deref())),
        (None, 0) => messages.check_failed(Some(&args.why_none(&question))),
        (None, _) if count < wanted => {
            messages.note(&format_args!("there are no more answers; {count} found"))
        }
        (None, _) => {}
    }
    interrupt::pass_on();
    Ok(())
}

impl Args {
    fn sink(&self, question: &Question, own: Format) -> Result<Box<dyn Sink>> {
        let target = match (self.to, &self.output) {
            (None, Some(path)) => Target::of_name(path)?,
            (to, _) => to.map(TargetName::target).transpose()?,
        };
        let target = target.unwrap_or(Target::Pattern(own.written_back_as()));
        let has_several = self.count.is_some_and(|count| count.get() > 1);
        if has_several {
            target.check_holds_several()?;
        }
        let headings = if has_several { Headings::All } else { Headings::AsRead };
        // A grid does not say where it lies, so it shows the whole box that was searched.
        let shows_box = !matches!(target, Target::Pattern(format) if !format.is_grid());
        let crop = Crop { window: shows_box.then_some(question.region), trims: false };
        Ok(match target {
            Target::Pattern(format) => Box::new(Grids::new(Some(format), None, headings, crop)),
            Target::Sheet(sheet) => Box::new(Sheets::new(sheet, headings, crop)),
            Target::Picture(format) => {
                format.check_available()?;
                Box::new(Frames::new(format, Look::default(), Schedule::as_read(crop), has_several))
            }
        })
    }

    fn why_none(&self, question: &Question) -> String {
        let what = if self.parent { "parent" } else { "pattern" };
        let is_limited = self.symmetry.is_some() || self.max_population.is_some() || !self.parent;
        let such = if is_limited { "such " } else { "" };
        match question.given.space {
            Space::Finite(size, _) => format!("there is no {such}{what} on this {size} grid"),
            _ => format!(
                "there is no {such}{what} within a box of {}; {} gives more room",
                question.region.size,
                if self.parent { "--margin" } else { "--size" },
            ),
        }
    }

    fn cut_short(&self, why: Interruption, count: u64, kept_in: Option<&Path>) -> anyhow::Error {
        let cause = match why {
            Interruption::Timeout => "the search reached its --timeout",
            Interruption::Memory => "the search came too near --max-memory",
            Interruption::Signal => "the search was interrupted",
        };
        let found = match count {
            0 => "no answer was found, and there may still be one".into(),
            1 if self.fewest => {
                "the best answer so far was written, and there may be one with fewer cells".into()
            }
            _ => format!("answers written: {count}"),
        };
        let place = kept_in.map(|path| format!(", in {}", path.display()));
        anyhow!("{cause}; {found}{}", place.unwrap_or_default())
    }
}
