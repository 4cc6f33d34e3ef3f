//! Reads what is to be pasted: a file, or a pattern that is named or spelled out.

use std::iter;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::guard::{Role, protect};
use super::input::InputPlan;
use super::named_pattern::given_pattern;
use super::origin::{Origin, STANDARD_STREAM, open};
use super::reporter::{Reporter, check_not_strict};
use crate::format::{Document, ReadOptions, Reader};
use crate::system::memory;
use crate::world::Cells;

/// The grids of a file, or else the pattern that the text names or spells. Their rules are not used.
pub fn load_grids(
    source: &str,
    options: ReadOptions,
    is_strict: bool,
    reporter: &dyn Reporter,
) -> Result<Vec<Cells>> {
    let options = ReadOptions { from: None, rule_overridden: true, ..options };
    let path = Path::new(source);
    let looks_like_a_path = source.contains(['/', '.']) && !source.contains(['$', '!']);
    let given =
        (!path.is_file() && source != STANDARD_STREAM).then(|| given_pattern(source, options));
    let (origin, documents): (_, Box<dyn Iterator<Item = Result<Document>>>) = match given {
        Some(given) if given.is_ok() || !looks_like_a_path => {
            (Origin::Pattern(source.into()), Box::new(iter::once(given)))
        }
        _ => {
            protect(path, Role::Pasted)?;
            let file = open(path).with_context(|| Origin::file(path))?;
            (Origin::file(path), Box::new(Reader::new(file, options)))
        }
    };
    let mut grids = Vec::new();
    for document in documents {
        let document = document.context(origin.clone())?;
        for note in &document.notes {
            check_not_strict(is_strict, note).context(origin.clone())?;
            reporter.note(&format_args!("{origin}: {note}"));
        }
        memory::grow(&mut grids, 1, "the grids to paste").context(origin.clone())?;
        grids.push(document.cells);
    }
    ensure!(!grids.is_empty(), "{origin}: it holds no grid");
    Ok(grids)
}

/// The cells to paste for a file's name, a pattern's name, an apgcode or RLE.
pub fn load_stamp(source: &str, input: &InputPlan, reporter: &dyn Reporter) -> Result<Cells> {
    let mut grids = load_grids(source, input.options, input.is_strict, reporter)?;
    if grids.len() > 1 {
        reporter.note(&format_args!("{source}: only the first of its grids was pasted"));
    }
    Ok(grids.swap_remove(0))
}
