//! Checks each input against golden files of its own, which a template or its stem names.
//!
//! A file stays open for as long as one frame after another has its name. So it may hold one frame,
//! all the frames of a run, or the results of all the grids of a stream.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::files::Pairing;
use super::frames::{Check, CheckedRun, ResultCount};
use super::plan::ExpectPlan;
use super::results::Results;
use crate::check::verdicts::Fault;
use crate::format::printout::Key;
use crate::pattern::Pattern;
use crate::run::{
    Failure, Field, Item, Provenance, Role, Runner, Sink, Template, Values, input_text, protect,
};
use crate::view::printable;

pub struct Paired {
    pairing: Pairing,
    plan: ExpectPlan,
    results: Results,
    run: Option<CheckedRun>,
    frames_seen: u64,
    open: Vec<OpenFile>,
    /// The files of one template or folder are one program's answers, and so share a key.
    keys: BTreeMap<PathBuf, Key>,
    stems_seen: BTreeSet<String>,
}

/// A golden file of the present frame.
struct Partner {
    path: PathBuf,
    /// This stands for the program that wrote the file.
    author: PathBuf,
    results: ResultCount,
}

struct OpenFile {
    partner: Partner,
    state: State,
}

enum State {
    Right(Box<Check>),
    /// The first fault or error is the verdict.
    Judged(Result<Fault>),
}

impl Paired {
    pub fn new(pairing: Pairing, plan: ExpectPlan, results: Results) -> Self {
        Self {
            pairing,
            plan,
            results,
            run: None,
            frames_seen: 0,
            open: Vec::new(),
            keys: BTreeMap::new(),
            stems_seen: BTreeSet::new(),
        }
    }

    fn files_for(&self, frame: &Pattern, input: &Provenance) -> Vec<Partner> {
        let name = &input.origin.stem();
        let has_frames = self.plan.schedule.every.is_some();
        let has_grids = input.in_stream;
        let count = |has_several| if has_several { ResultCount::Several } else { ResultCount::One };
        match &self.pairing {
            Pairing::Templates(templates) => {
                let number = self.frames_seen;
                let values = Values {
                    name,
                    generation: frame.generation,
                    column: &|name| input_text(input, name),
                    number,
                };
                let partner = |(index, template): (usize, &Template)| {
                    let has_inputs =
                        self.plan.input.source.has_several_names() && !template.has(Field::Name);
                    let is_shared =
                        input.swept.iter().any(|(name, _)| !template.has(Field::Column(name)))
                            || has_inputs
                            || (has_frames || has_grids) && !template.has(Field::Generation);
                    Partner {
                        path: template.expand(&values),
                        author: index.to_string().into(),
                        results: count(is_shared && !template.has(Field::Number)),
                    }
                };
                templates.iter().enumerate().map(partner).collect()
            }
            Pairing::Stems { files, folders } => {
                let results = count(has_frames || has_grids || !input.swept.is_empty());
                let own = files.get(name).map_or(&[][..], Vec::as_slice);
                let of_program = |folder: &PathBuf| {
                    let is_inside =
                        |path: &&PathBuf| folders.len() == 1 || path.parent() == Some(folder);
                    let mut paths = Vec::from_iter(own.iter().filter(is_inside).cloned());
                    paths.extend(paths.is_empty().then(|| folder.join(format!("{name}.*"))));
                    let author = folder.clone();
                    paths.into_iter().map(move |path| Partner {
                        path,
                        author: author.clone(),
                        results,
                    })
                };
                folders.iter().flat_map(of_program).collect()
            }
        }
    }

    fn open(&self, partner: &Partner, input: &Provenance, runner: &Runner) -> Result<State> {
        let Partner { path, author, .. } = partner;
        if !path.exists() {
            return Ok(State::Judged(Ok(missing(path, input))));
        }
        protect(path, Role::Golden)?;
        runner.output().check_is_not_read()?;
        Ok(match Check::open(path, &self.plan) {
            Ok(mut check) => {
                check.key = self.keys.get(author).cloned().unwrap_or_default();
                State::Right(check.into())
            }
            Err(error) => State::Judged(Err(error)),
        })
    }

    /// Gives the verdict on each file that is open.
    fn close(&mut self, runner: &mut Runner) -> Result<(), Failure> {
        for OpenFile { partner, state } in std::mem::take(&mut self.open) {
            let fault = match state {
                State::Right(mut check) => {
                    let fault = check.finish(self.run.as_ref().expect("a run has begun"), runner);
                    self.keys.insert(partner.author, check.key);
                    fault
                }
                State::Judged(verdict) => verdict.map(Some),
            };
            self.results.add(&partner.path, fault.map(Vec::from_iter), runner)?;
        }
        self.results.forget_inputs();
        Ok(())
    }
}

fn missing(path: &Path, input: &Provenance) -> Fault {
    let sentence = format!("{}: its golden file {} is missing.", input.origin, path.display());
    let diagnosis = Some("The golden file is missing.".into());
    Fault { diagnosis, explanation: printable(&sentence).into_owned() + "\n", ..Fault::default() }
}

impl Sink for Paired {
    fn begin(&mut self, _: &mut Runner, item: &Item, _: u64) -> Result<(), Failure> {
        self.run = None;
        self.run = Some(CheckedRun::new(item)?);
        if matches!(self.pairing, Pairing::Stems { .. }) {
            self.stems_seen.insert(item.provenance.origin.stem());
        }
        Ok(())
    }

    fn write(
        &mut self,
        runner: &mut Runner,
        frame: &Pattern,
        input: &Provenance,
    ) -> Result<ControlFlow<()>, Failure> {
        self.frames_seen += 1;
        let files = self.files_for(frame, input);
        if !files.iter().map(|it| &it.path).eq(self.open.iter().map(|it| &it.partner.path)) {
            self.close(runner)?;
            for partner in files {
                let state = self.open(&partner, input, runner).map_err(Failure::Fatal)?;
                self.open.push(OpenFile { partner, state });
            }
        }
        self.results.add_input(input);
        let run = self.run.as_mut().expect("a run has begun");
        for OpenFile { partner, state } in &mut self.open {
            if let State::Right(check) = state
                && let Some(verdict) =
                    check.compare(run, frame, partner.results, runner).transpose()
            {
                *state = State::Judged(verdict);
            }
        }
        if self.open.iter().all(|it| it.partner.results == ResultCount::One) {
            self.close(runner)?;
        }
        Ok(ControlFlow::Continue(()))
    }

    fn finish(mut self: Box<Self>, runner: &mut Runner) -> Result<(), Failure> {
        self.close(runner)?;
        if let Pairing::Stems { files, .. } = &self.pairing {
            let mut unpaired = files.iter().filter(|(stem, _)| !self.stems_seen.contains(*stem));
            if let Some((_, paths)) = unpaired.next() {
                let count = paths.len() + unpaired.map(|(_, paths)| paths.len()).sum::<usize>();
                let first = paths[0].display();
                let note = format_args!(
                    "files that have no input's stem, such as {first}, and so went unchecked: {count}"
                );
                runner.reporter()?.note(&note);
            }
        }
        self.results.finish(runner)
    }
}
