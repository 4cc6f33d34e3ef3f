//! `life manual`: the pages of the manual, which are built in so that the program is all that need
//! be installed.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::messages::Messages;
use super::usage;
use crate::run::Output;
use crate::world::excerpt;

macro_rules! pages {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("../../man/", $name)))),*]
    };
}

/// The name of each page's file, and its source. A name without a section, such as `life` or `go`,
/// means the first page that matches.
const PAGES: [(&str, &str); 14] = pages![
    "life.1",
    "life-census.1",
    "life-check.1",
    "life-go.1",
    "life-info.1",
    "life-patterns.1",
    "life-play.1",
    "life-search.1",
    "life-watch.1",
    "life.5",
    "life-go.5",
    "life-text.5",
    "life-limits.7",
    "life-reference.7",
];

const EXAMPLES: &str = "\
Examples:
  life manual | man -l -                  read life(1)
  life manual census | man -l -           read the page of a command
  life manual --into ~/.local/share/man   install them all, for 'man life'";

/// Write a page of the manual, for man to show
#[derive(clap::Parser)]
#[command(name = "life manual", before_help = EXAMPLES)]
pub struct Args {
    /// A page, such as census, text, limits, reference or life.5
    #[arg(default_value = "life")]
    page: String,

    /// Put every page in man1, man5 or man7 inside this folder
    #[arg(long, value_name = "FOLDER", conflicts_with = "page")]
    into: Option<PathBuf>,
}

pub fn run(arguments: &[OsString], _: &Messages) -> Result<()> {
    let Some(Args { page, into }) = usage::parse(arguments)? else { return Ok(()) };
    if let Some(folder) = into {
        return PAGES.iter().try_for_each(|(name, text)| install(&folder, name, text));
    }
    let is_meant = |name: &str| {
        let (stem, _) = split(name);
        [name, stem].iter().any(|it| page == *it || Some(page.as_str()) == it.strip_prefix("life-"))
    };
    let (_, text) = PAGES.iter().find(|(name, _)| is_meant(name)).with_context(|| {
        let names = PAGES.map(|(name, _)| name).join(", ");
        format!("there is no page '{}'; the pages are {names}", excerpt(&page))
    })?;
    let output = Output::stdout()?;
    ensure!(!output.is_terminal(), "this writes a page's source; to read it, add: | man -l -");
    write(output, text)
}

/// The stem of a page's name, and its section.
fn split(name: &str) -> (&str, &str) {
    name.rsplit_once('.').unwrap_or((name, ""))
}

fn install(folder: &Path, name: &str, text: &str) -> Result<()> {
    let path = folder.join(format!("man{}", split(name).1)).join(name);
    Output::make_folders_for(&path)?;
    write(Output::create(&path)?, text)
}

fn write(mut output: Output, text: &str) -> Result<()> {
    output.write(|out| out.write_all(text.as_bytes()))?;
    output.finish()
}
