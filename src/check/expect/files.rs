//! Finds the golden files, and the ones that go with each input.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::run::{InputPlan, Origin, Template};

/// What `--expect` names.
pub enum GoldenFiles {
    /// Each of these is compared with all the inputs.
    ForAll(Vec<PathBuf>),
    Paired(Pairing),
}

pub enum Pairing {
    /// The names are made as `--output-each` makes them.
    Templates(Vec<Template>),
    /// An input goes with the files of its own stem. Each of the `folders` holds the answers of one
    /// program, and so must have such a file.
    Stems { files: BTreeMap<String, Vec<PathBuf>>, folders: BTreeSet<PathBuf> },
}

impl GoldenFiles {
    pub fn find(paths: &[PathBuf], input: &InputPlan) -> Result<Self> {
        let templates = Vec::from_iter(paths.iter().filter_map(|path| as_template(path)));
        if !templates.is_empty() {
            ensure!(
                templates.len() == paths.len(),
                "--expect takes templates or names, but not both; check them in two commands"
            );
            templates.iter().try_for_each(|template| input.check_template(template))?;
            return Ok(Self::Paired(Pairing::Templates(templates)));
        }
        let all = files_in(paths)?;
        let mut files = BTreeMap::<_, Vec<_>>::new();
        for path in &all {
            files.entry(Origin::file(path).stem()).or_default().push(path.clone());
        }
        // With no stem in common, each file holds the results of all the inputs.
        let stems = input.source.stems_among(files.keys());
        if stems.is_empty() || !input.has_several_origins() || !paths.iter().all(|it| it.is_dir()) {
            return Ok(Self::ForAll(all));
        }
        let mut folders = BTreeMap::<_, BTreeSet<_>>::new();
        for (stem, path) in
            stems.iter().flat_map(|&stem| files[stem].iter().map(move |it| (stem, it)))
        {
            folders.entry(folder_of(path).to_owned()).or_default().insert(stem);
        }
        // If no stem is in two folders, they only sort the answers of one program.
        let are_programs = folders.values().map(BTreeSet::len).sum::<usize>() > stems.len();
        let folders =
            if are_programs { folders.into_keys().collect() } else { [paths[0].clone()].into() };
        Ok(Self::Paired(Pairing::Stems { files, folders }))
    }

    /// The files that are known before any input is read.
    pub fn paths(&self) -> Vec<&PathBuf> {
        match self {
            Self::ForAll(paths) => paths.iter().collect(),
            Self::Paired(Pairing::Stems { files, .. }) => files.values().flatten().collect(),
            Self::Paired(Pairing::Templates(_)) => Vec::new(),
        }
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// A file whose name only looks like a template is that file.
fn as_template(path: &Path) -> Option<Template> {
    let template: Template = path.to_str()?.parse().ok()?;
    (template.has_fields() && !path.exists()).then_some(template)
}

/// The files that these paths name. A folder stands for all the files below it but the hidden ones.
fn files_in(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        let before = files.len();
        add_files(path, &mut files, &mut BTreeSet::new())?;
        ensure!(files.len() > before, "{}: this folder holds no file to check", path.display());
    }
    Ok(files)
}

/// `visited` has the folders so far, since a link may lead back to one.
fn add_files(path: &Path, files: &mut Vec<PathBuf>, visited: &mut BTreeSet<PathBuf>) -> Result<()> {
    if !path.is_dir() {
        files.push(path.into());
        return Ok(());
    }
    let unreadable = || format!("{}: cannot read", path.display());
    if !visited.insert(path.canonicalize().with_context(unreadable)?) {
        return Ok(());
    }
    let entries = path.read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut entries = entries.with_context(unreadable)?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(|entry| entry.file_name());
    entries.iter().try_for_each(|entry| add_files(&entry.path(), files, visited))
}
