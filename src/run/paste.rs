//! The cells that are pasted onto every input, and where they go.

use std::path::Path;

use anyhow::{Context, Result};

use super::guard::{Role, protect};
use super::named_pattern::given_pattern;
use super::origin::{Origin, STANDARD_STREAM, open};
use super::ranges::Places;
use super::reporter::{Reporter, check_not_strict};
use crate::format::{ReadOptions, Reader};
use crate::pattern::PasteMode;
use crate::world::Cells;

pub struct Paste {
    pub places: Places,
    pub cells: Cells,
    pub mode: PasteMode,
}

/// The cells of a file, or else of the pattern that the text names or spells. Its rule is not used.
pub fn load_cells(
    source: &str,
    options: ReadOptions,
    is_strict: bool,
    reporter: &dyn Reporter,
) -> Result<Cells> {
    let options = ReadOptions { from: None, rule_overridden: true, ..options };
    let path = Path::new(source);
    let looks_like_a_path = source.contains(['/', '.']) && !source.contains(['$', '!']);
    let given =
        (!path.is_file() && source != STANDARD_STREAM).then(|| given_pattern(source, options));
    let (origin, document) = match given {
        Some(given) if given.is_ok() || !looks_like_a_path => {
            (Origin::Pattern(source.into()), given)
        }
        _ => {
            protect(path, Role::Pasted)?;
            let first = |file| Reader::new(file, options).next().context("it holds no grid")?;
            (Origin::file(path), open(path).and_then(first))
        }
    };
    let mut document = document.context(origin.clone())?;
    document
        .notes
        .extend(document.in_stream.then(|| "only the first of its grids was pasted".into()));
    for note in &document.notes {
        check_not_strict(is_strict, note).context(origin.clone())?;
        reporter.note(&format_args!("{origin}: {note}"));
    }
    Ok(document.cells)
}
