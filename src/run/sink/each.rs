//! Writes each grid to a file of its own, through a new sink for each.

use std::collections::HashSet;
use std::fs;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::cells::CellSink;
use crate::run::failure::Failure;
use crate::run::input::{Input, Item, Provenance};
use crate::run::output::Output;
use crate::run::runner::Runner;
use crate::run::schedule::Schedule;
use crate::run::source::Source;
use crate::run::template::{Field, Template, Values};
use crate::system::memory;
use crate::world::Pattern;

pub struct EachFile<F> {
    template: Template,
    new_sink: F,
    count: u64,
    /// The names so far. There is no need to keep them if the template cannot repeat one.
    names: Option<HashSet<PathBuf>>,
}

impl<F: Fn() -> Result<Box<dyn CellSink>>> EachFile<F> {
    pub fn new(template: Template, input: &Input, schedule: Schedule, new_sink: F) -> Result<Self> {
        let is_random = matches!(input.source, Source::Soups { .. });
        ensure!(
            is_random || !template.has(Field::Density),
            "{{density}} is that of a random grid; add --random WxH, or leave it out"
        );
        new_sink()?;
        let mut varying = vec![Field::Name];
        varying.extend(input.source.sweeps_density().then_some(Field::Density));
        varying.extend(schedule.every.map(|_| Field::Generation));
        let is_unique = template.tells_apart(&[Field::Number])
            && (is_random || !template.has(Field::Name))
            || is_random && !input.sweeps_places() && template.tells_apart(&varying);
        Ok(Self { template, new_sink, count: 0, names: (!is_unique).then(HashSet::new) })
    }

    fn create(&mut self, frame: &Pattern, input: &Provenance) -> Result<Output> {
        self.count += 1;
        let name = &input.origin.stem();
        let path = self.template.expand(&Values {
            name,
            generation: frame.generation,
            density: input.density,
            number: self.count,
        });
        if let Some(names) = &mut self.names {
            memory::attempt("the names of the files", || names.try_reserve(1))?;
            ensure!(
                names.insert(path.clone()),
                "{}: a second grid has this name, so the first was kept; put {{n}} in the template",
                path.display(),
            );
        }
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder)
                .with_context(|| format!("{}: cannot make this folder", folder.display()))?;
        }
        Output::create(&path)
    }
}

impl<F: Fn() -> Result<Box<dyn CellSink>>> CellSink for EachFile<F> {
    fn write(
        &mut self,
        runner: &mut Runner,
        frame: &Pattern,
        input: &Provenance,
    ) -> Result<ControlFlow<()>, Failure> {
        let output = self.create(frame, input).map_err(Failure::Fatal)?;
        let provenance = Provenance { heading: None, in_stream: false, ..input.clone() };
        let (mut sink, alone) = (
            (self.new_sink)().map_err(Failure::Fatal)?,
            Item { pattern: frame.try_clone()?, provenance },
        );
        runner.write_to(output, |runner| {
            sink.admit(runner, &alone)?;
            sink.write(runner, &alone.pattern, &alone.provenance).map(drop)?;
            sink.finish(runner)
        })?;
        Ok(ControlFlow::Continue(()))
    }
}
