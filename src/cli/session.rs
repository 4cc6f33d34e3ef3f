//! What `play` and `watch` share: one grid to start on, and files to load and save.

use std::cell::RefCell;
use std::io::{self, BufRead, IsTerminal};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::input::InputArgs;
use super::messages::Messages;
use super::options::{MessageArgs, ResourceArgs};
use super::space::SpaceArgs;
use crate::engine::Settings;
use crate::format::{Format, Style, Subject};
use crate::interactive::{Follower, Host};
use crate::pattern::{Generation, Pattern, PatternView};
use crate::run::{
    InputPlan, Item, Output, Progress, Provenance, Purpose, Reporter, STANDARD_STREAM, Target,
    annotations, check_no_loss, fresh_seed, load_stamp, loss, sheet_notation, write_pattern,
    write_picture,
};
use crate::world::{Cells, Grid, Size, Space, soup};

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
        let settings = self.resources.settings(messages)?;
        let placement = self.space.placement()?;
        let names_no_grid = self.input.names_no_grid();
        if names_no_grid && (self.input.seed.is_some() || !stdin_holds_data()?) {
            self.input.random = Some(placement.size.unwrap_or(size));
        }
        let input = self.input.plan(&self.space, Purpose::Run, settings, messages)?;
        ensure!(!input.has_several_origins(), "this takes one grid; name one file or one seed");
        Ok(Files { input, messages, settings, loaded: RefCell::default() })
    }
}

fn stdin_holds_data() -> Result<bool> {
    let mut stdin = io::stdin().lock();
    Ok(!stdin.is_terminal() && !stdin.fill_buf().context("standard input")?.is_empty())
}

pub struct Files<'a> {
    pub input: InputPlan,
    messages: &'a Messages,
    pub settings: Settings,
    /// Every grid that was read in this session, whose file a save must not spoil.
    loaded: RefCell<Vec<Provenance>>,
}

impl Files<'_> {
    pub fn first_grid(&self) -> Result<Item> {
        self.first_of(&self.input)
    }

    fn first_of(&self, input: &InputPlan) -> Result<Item> {
        input.source.protect()?;
        let item =
            input.entries().next().context("the input holds no grid")?.report(self.messages)?;
        if item.provenance.in_stream {
            let origin = &item.provenance.origin;
            self.messages.note(&format_args!("{origin}: playing the first of several grids"));
        }
        self.loaded.borrow_mut().push(item.provenance.clone());
        Ok(item)
    }

    /// Refuses to replace a file that was loaded with less than it holds.
    fn check_save(&self, output: &Output, target: Target, pattern: &Pattern) -> Result<()> {
        let loaded = self.loaded.borrow();
        let loss = loaded.iter().rfind(|it| output.replaces(&it.origin)).and_then(|input| {
            let other_grids = input.in_stream.then_some("other grids");
            other_grids.or_else(|| loss(input, pattern, Some(target), output))
        });
        check_no_loss(output.name(), loss)
    }

    /// Without a `target`, the pattern is written as it was read.
    pub fn write(
        &self,
        mut output: Output,
        target: Option<Target>,
        pattern: &Pattern,
        style: &Style,
    ) -> Result<()> {
        let target = target.unwrap_or(Target::Pattern(style.format.written_back_as()));
        self.check_save(&output, target, pattern)?;
        let shown =
            if target.keeps_marks() { PatternView::Whole(pattern) } else { pattern.counted()? };
        let mut subject = Subject::of(&shown, &style.credits, &style.notation);
        subject.annotations = match target {
            Target::Pattern(format) => annotations(style, format, &output),
            Target::Sheet(_) => annotations(style, Format::Csv, &output),
            Target::Picture(_) => None,
        };
        output.check_suits(target)?;
        output.try_write(|out| match target {
            Target::Pattern(format) => write_pattern(out, format, &subject, self.settings),
            Target::Sheet(sheet) => {
                let notation = &sheet_notation(sheet, &style.notation);
                write_pattern(out, Format::Text, &Subject { notation, ..subject }, self.settings)
            }
            Target::Picture(format) => write_picture(out, format, pattern),
        })??;
        output.finish()
    }
}

impl Host for Files<'_> {
    fn load(&self, path: &Path, present: Space) -> Result<(Pattern, Style)> {
        ensure!(path != STANDARD_STREAM, "cannot load from standard input; name a file");
        let Item { mut pattern, provenance } = self.first_of(&self.input.of_file(path))?;
        if let (Space::Finite(size, edges), Space::Finite(old_size, old_edges)) =
            (&mut pattern.space, present)
            && !provenance.declares_grid()
            && (*size == old_size || old_edges.suits_any_size())
        {
            *edges = old_edges;
        }
        Ok((pattern, provenance.style))
    }

    fn stamp(&self, source: &str) -> Result<Cells> {
        ensure!(source != STANDARD_STREAM, "cannot paste from standard input; name a file");
        load_stamp(source, &self.input, self.messages)
    }

    fn save(&self, path: &Path, pattern: &Pattern, style: &Style) -> Result<()> {
        let target = Target::of_name(path)?;
        self.write(Output::create_or_rewrite(path)?, target, pattern, style)
    }

    fn random(&self, size: Size) -> Result<(Grid, u64)> {
        let seed = fresh_seed()?;
        Ok((soup(size, seed, self.input.density)?, seed))
    }

    fn follower(&self, goal: Generation) -> Follower {
        let mut progress = Progress::new(self.messages.wants_progress());
        Box::new(move |simulation| progress.show_run(simulation, goal))
    }

    fn explain(&self, error: &anyhow::Error) -> String {
        self.messages.explain(error)
    }
}
