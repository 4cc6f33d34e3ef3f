//! What `play` and `watch` share: one grid to start on, and files to load and save.

use std::io::{self, BufRead, IsTerminal};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::formats::{Target, following, note_foreign_ending, promised_by};
use super::input::{Input, Item, Purpose, fresh_seed};
use super::messages::Messages;
use super::options::{InputArgs, MessageArgs, ResourceArgs, SpaceArgs};
use super::origin::STANDARD_STREAM;
use super::output::Output;
use super::pictures;
use super::progress::Progress;
use super::sink::write_pattern;
use super::space::suits_any_size;
use crate::engine::Settings;
use crate::format::{Format, Style, Subject};
use crate::interactive::{Follower, Host};
use crate::world::{Generation, Grid, Pattern, Size, Space};

// The options of the commands in which a person works on one grid.
#[derive(clap::Args)]
pub struct GridArgs {
    #[command(flatten)]
    space: SpaceArgs,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    messages: MessageArgs,

    #[command(flatten)]
    resources: ResourceArgs,
}

impl GridArgs {
    /// Where no grid is given, the one to start on is random and of `size`.
    pub fn open(mut self, size: Size, messages: &Messages) -> Result<Files<'_>> {
        messages.set_verbosity(self.messages.verbosity());
        let (placement, settings) = (self.space.placement()?, self.resources.settings()?);
        let names_no_grid = self.input.files.is_empty() && self.input.random.is_none();
        if names_no_grid && (self.input.seed.is_some() || !stdin_holds_data()?) {
            self.input.random = Some(placement.size.unwrap_or(size));
        }
        let input = Input::new(self.input, &self.space, Purpose::Run, settings, messages)?;
        ensure!(!input.has_several_origins(), "this takes one grid; name one file or one seed");
        Ok(Files { input, messages, settings })
    }
}

fn stdin_holds_data() -> Result<bool> {
    let mut stdin = io::stdin().lock();
    Ok(!stdin.is_terminal() && !stdin.fill_buf().context("standard input")?.is_empty())
}

pub struct Files<'a> {
    pub input: Input<'a>,
    messages: &'a Messages,
    pub settings: Settings,
}

impl Files<'_> {
    pub fn first_grid(&self) -> Result<Item<'_>> {
        self.first_of(self.input.items())
    }

    fn first_of<'i>(&self, mut items: impl Iterator<Item = Result<Item<'i>>>) -> Result<Item<'i>> {
        let item = items.next().context("the input holds no grid")??;
        if item.provenance.in_stream {
            let origin = item.provenance.origin;
            self.messages.note(format_args!("{origin}: playing the first of several grids"));
        }
        Ok(item)
    }

    pub fn write(
        &self,
        mut output: Output,
        format: Option<Format>,
        pattern: &Pattern,
        style: &Style,
    ) -> Result<()> {
        let format = format.unwrap_or(following(style.format));
        let subject = Subject::of(pattern, &style.credits, &style.notation);
        output.check_suits(format)?;
        write_pattern(&mut output, format, &subject, self.settings)?;
        output.finish()
    }
}

impl Host for Files<'_> {
    fn load(&self, path: &Path, present: Space) -> Result<(Pattern, Style)> {
        ensure!(path != STANDARD_STREAM, "cannot load from standard input; name a file");
        let Item { mut pattern, provenance } = self.first_of(self.input.read(path))?;
        if let (Space::Finite(size, edges), Space::Finite(old_size, old_edges)) =
            (&mut pattern.space, present)
            && !provenance.declares_grid
            && (*size == old_size || suits_any_size(old_edges))
        {
            *edges = old_edges;
        }
        Ok((pattern, provenance.style))
    }

    fn save(&self, path: &Path, pattern: &Pattern, style: &Style) -> Result<()> {
        let format = match promised_by(path)? {
            Some(Target::Picture(format)) => {
                return pictures::save(path, format, pattern);
            }
            Some(Target::Pattern(format)) => Some(format),
            None => None,
        };
        note_foreign_ending(path, self.messages);
        self.write(Output::create(path)?, format, pattern, style)
    }

    fn random(&self, size: Size) -> Result<(Grid, u64)> {
        let seed = fresh_seed()?;
        Ok((self.input.soup(size, seed)?, seed))
    }

    fn follower(&self, goal: Generation) -> Follower {
        let mut progress = Progress::new(!self.messages.is_quiet());
        Box::new(move |simulation| progress.follow(simulation, goal))
    }
}
