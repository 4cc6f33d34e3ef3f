//! `life census`: the objects that all the inputs leave, counted; or earlier counts added up.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::{Question, QuestionArgs, merge};
use crate::analysis::{Analyst, Tally, UNKNOWN, common_name};
use crate::cli::input::Item;
use crate::cli::messages::{Messages, Status};
use crate::cli::origin::{Origin, STANDARD_STREAM, open};
use crate::cli::usage;
use crate::view::Report;

const EXAMPLES: &str = "\
Examples:
  life census --infinite --random 16 --seed 1..1000 -o a.csv   survey soups
  life census --merge a.csv b.csv                              add surveys up";

const DETAILS: &str = "\
An object is a smallest group of cells that evolves alone as it does among the rest. What cannot \
be named, and an input that grows or outlasts --gens, is counted as unknown and named in a note.

The exit status is 0 for success, and 2 for bad usage, bad input or a failure to read or write.";

/// The options that bear on patterns, of which a merge has none.
const ABOUT_PATTERNS: [&str; 15] = [
    "gens", "wrap", "bounded", "infinite", "size", "at", "rule", "from", "random", "seed",
    "density", "alive", "dead", "strict", "engine",
];

/// Let each pattern settle, and count the objects that are left
#[derive(clap::Parser)]
#[command(name = "life census", before_help = EXAMPLES, after_long_help = DETAILS)]
#[command(override_usage = "life census [OPTIONS] [FILE]...")]
pub struct Args {
    /// Add up earlier results, which the files hold as CSV
    #[arg(long, conflicts_with_all = ABOUT_PATTERNS)]
    merge: bool,

    #[command(flatten)]
    question: QuestionArgs,
}

pub fn run(arguments: &[OsString], messages: &Messages) -> Result<()> {
    let Some(Args { merge, question }) = usage::parse(arguments)? else { return Ok(()) };
    let files = question.input.files.clone();
    let Some(question) = question.plan(EXAMPLES, messages)? else { return Ok(()) };
    let tally = match merge {
        true => merged(&files, messages)?,
        false => counted(&question, messages)?,
    };
    let Question { format, mut output, .. } = question;
    let entries = tally.ranked();
    if !entries.is_empty() || messages.status() == Status::Success {
        let mut report = Report::new(format, &["apgcode", "name", "count"]);
        output.write(|out| {
            for (code, entry) in entries {
                report.write_row(out, &[code.into(), entry.name.into(), entry.count.into()])?;
            }
            report.finish(out)
        })?;
    }
    output.close(messages)
}

fn counted(question: &Question, messages: &Messages) -> Result<Tally> {
    let (cap, mut tally) = (question.cap, Tally::default());
    question.survey.conduct(
        Analyst::new,
        |analyst, Item { pattern, provenance }| {
            let codes = analyst.census(pattern, cap)?;
            let doubtful = codes.contains(&None).then(|| provenance.origin.to_string());
            Ok((codes, pattern.rule, doubtful))
        },
        |(codes, rule, doubtful), progress| {
            for code in &codes {
                let code = code.as_deref().unwrap_or(UNKNOWN);
                tally.add(code, common_name(code, rule), 1)?;
            }
            if let Some(origin) = doubtful {
                progress.erase();
                messages.note(format_args!(
                    "{origin}: something is counted as {UNKNOWN}: it grows, outlasts --gens or \
                     has no apgcode; 'life info' tells more"
                ));
            }
            Ok(())
        },
    )?;
    Ok(tally)
}

/// A file with a bad row adds nothing.
fn merged(files: &[PathBuf], messages: &Messages) -> Result<Tally> {
    let (standard_input, mut total) = ([STANDARD_STREAM.into()], Tally::default());
    for path in if files.is_empty() { &standard_input } else { files } {
        let origin = Origin::File(path).to_string();
        match open(path).and_then(|file| merge::read(file)) {
            Ok(tally) => total.absorb(tally).context(origin)?,
            Err(error) => messages.error(&error.context(origin)),
        }
    }
    Ok(total)
}
