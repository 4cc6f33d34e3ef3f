//! Writes each grid to a file of its own, through a new sink for each.
//!
//! No file that exists is replaced before the last grid is written. So every input is read as it
//! was at the start, and a command that is refused has changed none.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

use super::interface::Sink;
use crate::pattern::Pattern;
use crate::run::columns::input_text;
use crate::run::failure::Failure;
use crate::run::guard::input_replaced_by;
use crate::run::input::InputPlan;
use crate::run::item::{Item, Provenance};
use crate::run::output::{Output, OutputError};
use crate::run::rewrite::{check_no_loss, loss};
use crate::run::runner::Runner;
use crate::run::schedule::Schedule;
use crate::run::source::Source;
use crate::run::target::Target;
use crate::run::template::{Field, Template, Values};
use crate::system::file_id::FileId;
use crate::system::files::{BatchError, ReplacementBatch};
use crate::system::memory;

pub struct EachFile<F> {
    template: Template,
    target: Option<Target>,
    new_sink: F,
    count: u64,
    /// The names so far. There is no need to keep them if the template cannot repeat one.
    names: Option<HashSet<PathBuf>>,
    /// The field to advise when a name comes again.
    missing_field: &'static str,
    /// The last name that a stream's further grids were refused, so that this is said once.
    refused: Option<PathBuf>,
    batch: ReplacementBatch,
    /// The inputs that are to be replaced, whether by their own grids or by those of another.
    replaced: BTreeSet<FileId>,
    /// The inputs that cannot be replaced, with their names and what their results lack.
    irreplaceable: BTreeMap<FileId, (String, &'static str)>,
}

impl<F: Fn() -> Result<Box<dyn Sink>>> EachFile<F> {
    pub fn new(
        template: Template,
        target: Option<Target>,
        input: &InputPlan,
        schedule: Schedule,
        new_sink: F,
    ) -> Result<Self> {
        let is_random = matches!(input.source, Source::Soups { .. });
        input.check_template(&template)?;
        new_sink()?;
        let mut varying = vec![Field::Name];
        let swept = input.swept_columns();
        varying.extend(swept.iter().map(|name| Field::Column(name)));
        varying.extend(schedule.every.map(|_| Field::Generation));
        let is_unique = template.tells_apart(&[Field::Number])
            && (is_random || !template.has(Field::Name))
            || is_random
                && swept.iter().all(|&name| name == "density")
                && template.tells_apart(&varying);
        let missing_column = swept.iter().find(|name| !template.has(Field::Column(name)));
        Ok(Self {
            missing_field: missing_column.copied().unwrap_or("n"),
            refused: None,
            template,
            target,
            new_sink,
            count: 0,
            names: (!is_unique).then(HashSet::new),
            batch: ReplacementBatch::default(),
            replaced: BTreeSet::new(),
            irreplaceable: BTreeMap::new(),
        })
    }

    /// Gives `None` for a further grid of a stream whose name has been refused already.
    fn new_name(
        &mut self,
        frame: &Pattern,
        input: &Provenance,
    ) -> Result<Option<PathBuf>, Failure> {
        self.count += 1;
        let name = &input.origin.stem();
        let path = self.template.expand(&Values {
            name,
            generation: frame.generation,
            column: &|name| input_text(input, name),
            number: self.count,
        });
        let Some(names) = &mut self.names else { return Ok(Some(path)) };
        memory::attempt("the names of the files", || names.try_reserve(1))
            .map_err(|stop| Failure::Fatal(stop.into()))?;
        if names.insert(path.clone()) {
            return Ok(Some(path));
        }
        let field = self.missing_field;
        let error = anyhow!(
            "{}: a second grid has this name; put {{{field}}} in the template",
            path.display()
        );
        // In a collection, one file that holds several patterns does not stop the others.
        if !input.in_stream || !self.template.has(Field::Name) {
            Err(Failure::Fatal(error))
        } else if self.refused.replace(path.clone()) == Some(path) {
            Ok(None)
        } else {
            Err(Failure::Input(error.context("only the first of its grids is written")))
        }
    }

    fn create(&mut self, path: &Path, frame: &Pattern, input: &Provenance) -> Result<Output> {
        Output::make_folders_for(path)?;
        let output = Output::create_or_rewrite(path)?;
        self.check_inputs_survive(&output, frame, input)?;
        Ok(output)
    }

    /// An input may be replaced if each of its grids is written whole, in whichever file.
    fn check_inputs_survive(
        &mut self,
        output: &Output,
        frame: &Pattern,
        input: &Provenance,
    ) -> Result<()> {
        let mut concerned = Vec::from_iter(output.replaced_input().cloned());
        self.replaced.extend(concerned.clone());
        if let Some(loss) = loss(input, frame, self.target, output)
            && let Some(file) = input.origin.file_id()
        {
            self.irreplaceable.insert(file.clone(), (input.origin.to_string(), loss));
            concerned.push(file);
        }
        let replaced = concerned.iter().filter(|file| self.replaced.contains(file));
        replaced
            .filter_map(|file| self.irreplaceable.get(file))
            .try_for_each(|(name, loss)| check_no_loss(name, Some(loss)))
    }
}

impl<F: Fn() -> Result<Box<dyn Sink>>> Sink for EachFile<F> {
    fn write(
        &mut self,
        runner: &mut Runner,
        frame: &Pattern,
        input: &Provenance,
    ) -> Result<ControlFlow<()>, Failure> {
        let Some(path) = self.new_name(frame, input)? else { return Ok(ControlFlow::Continue(())) };
        let output = self.create(&path, frame, input).map_err(Failure::Fatal)?;
        // A heading has the generation, which an input that is replaced must not lose.
        let heading = input.heading.clone().filter(|_| output.replaces(&input.origin));
        let provenance = Provenance { heading, in_stream: false, ..input.clone() };
        let mut sink = (self.new_sink)().map_err(Failure::Fatal)?;
        let alone = Item { pattern: frame.try_clone()?, provenance };
        let output = runner.write_to(output, |runner| {
            sink.admit(runner, &alone)?;
            sink.write(runner, &alone.pattern, &alone.provenance).map(drop)?;
            sink.finish(runner)
        })?;
        output.finish_in(&mut self.batch).map_err(Failure::Fatal)?;
        Ok(ControlFlow::Continue(()))
    }

    /// After an error some grids were not written, so the inputs stay: they may be their only copy.
    fn finish(self: Box<Self>, runner: &mut Runner) -> Result<(), Failure> {
        let reporter = runner.reporter()?;
        let keeps_inputs = reporter.has_errors() && !self.replaced.is_empty();
        if keeps_inputs {
            reporter.note(&"no input was replaced, as one was bad");
        }
        let is_wanted = |path: &Path| !keeps_inputs || matches!(input_replaced_by(path), Ok(None));
        self.batch.commit(is_wanted).map_err(|BatchError { path, cause }| {
            OutputError::Failed { name: path.display().to_string(), cause }.into()
        })
    }
}
