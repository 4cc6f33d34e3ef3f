//! Golly 5's non-totalistic patterns, beside the better of its QuickLife and its HashLife.

use std::fs;
use std::path::{Path, PathBuf};

use crate::process::{golly_5, number_after, population, run, run_within};
use crate::race::{Mark, Side, Table, time};

const GENERATIONS: u64 = 16384;
/// A pattern is left out if neither of Golly's engines runs it in so many seconds.
const PATIENCE: f64 = 1.0;

pub fn rows(table: &mut Table) {
    let all = "Collection: Golly 5's non-totalistic patterns, geometric mean";
    let Some((bgolly, folder)) = golly_5() else { return table.skip("Golly 5") };
    let mut ratios = Vec::new();
    for path in files_in(&folder.join("Patterns/Non-Totalistic")) {
        let work = format!("Collection: {}", path.file_stem().unwrap().display());
        if !table.wants(&work) || !is_two_states_on_the_plane(&path) {
            continue;
        }
        let line = |engine| {
            format!(
                "{bgolly} -a {engine} -M 4000 -m {GENERATIONS} -i {GENERATIONS} {}",
                path.display()
            )
        };
        let hashing = run_within(&line("HashLife"), PATIENCE);
        let patience = hashing.as_ref().map_or(PATIENCE, |finished| finished.seconds);
        let (engine, finished) = match (run_within(&line("QuickLife"), patience), hashing) {
            (Some(finished), _) => ("QuickLife", finished),
            (None, Some(finished)) => ("HashLife", finished),
            (None, None) => continue,
        };
        let ours = || {
            let ours = run(&format!("life {} --gens {GENERATIONS} --stats -j 1", path.display()));
            assert_eq!(population(&ours.stdout), number_after(":", &finished.stdout), "{work}");
            ours.seconds
        };
        let theirs = Side::new(&format!("bgolly 5, {engine}"), || run(&line(engine)).seconds);
        let best = table.race_for(0.3, &work, ours, vec![theirs.target(1.0)]);
        ratios.push([best[0], best[1]]);
    }
    if !ratios.is_empty() {
        let mean = |side: usize| {
            (ratios.iter().map(|row| row[side].ln()).sum::<f64>() / ratios.len() as f64).exp()
        };
        let name = format!("bgolly 5, on {} patterns", ratios.len());
        table.print(all, mean(0), &[Mark { name, value: Some(mean(1)), target: Some(2.0) }], time);
    }
}

/// Lists the RLE files at any depth, in order.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut paths =
        Vec::from_iter(fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()));
    paths.sort();
    let inside = |path: PathBuf| if path.is_dir() { files_in(&path) } else { vec![path] };
    paths
        .into_iter()
        .flat_map(inside)
        .filter(|path| path.extension().is_some_and(|ending| ending == "rle"))
        .collect()
}

fn is_two_states_on_the_plane(path: &Path) -> bool {
    let text = String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
    let header = text.lines().find(|line| line.starts_with('x')).unwrap_or_default();
    ![":", "History", "MarBlocks"].iter().any(|word| header.contains(word))
        && run_within(&format!("life {} --gens 1 --stats", path.display()), PATIENCE).is_some()
}
