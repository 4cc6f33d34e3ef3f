//! Whether a result can take the place of the file that it came from.

use anyhow::{Result, bail};

use super::input::{Item, Provenance};
use super::output::Output;
use super::target::Target;
use crate::format::Format;
use crate::world::{Pattern, Rule, Space, Topology};

/// What an input would lose if only `pattern`, written as `target`, were left
/// of it. Without a target it is written as it came.
pub fn loss(input: &Provenance, pattern: &Pattern, target: Option<Target>) -> Option<&'static str> {
    let own = input.style.format;
    let format = match target? {
        Target::Picture(_) => return Some("grid to a picture"),
        Target::Sheet(_) => Format::Csv,
        Target::Pattern(format) if format == own => return None,
        Target::Pattern(format) => format,
    };
    let records_all = |format| matches!(format, Format::Rle | Format::Macrocell | Format::MCell);
    let records_rule = |format| records_all(format) || format == Format::Life105;
    let keeps_space = match pattern.space {
        _ if records_all(format) => true,
        // The edges of such a grid were never in its file.
        _ if format.is_grid() && own.is_grid() => true,
        Space::Finite(_, Topology::Bounded) => format.is_grid(),
        Space::Plane => !format.is_grid(),
        Space::Finite(..) | Space::Tube(_) => false,
    };
    if pattern.rule != Rule::LIFE && records_rule(own) && !records_rule(format) {
        Some("rule in this format")
    } else if input.rule.marks().is_some() && own.keeps_marks() && !format.keeps_marks() {
        Some("marks in this format")
    } else if !keeps_space {
        Some("space in this format")
    } else if format == Format::Apgcode {
        Some("phase and position in this format")
    } else {
        None
    }
}

/// Refuses to replace the input `name` if that has a `loss`.
pub fn check_no_loss(name: &str, loss: Option<&str>) -> Result<()> {
    match loss {
        Some(loss) => {
            bail!("{name}: this input would lose its {loss}; give the output another name")
        }
        None => Ok(()),
    }
}

/// Refuses an item that does not belong in the input that `output` replaces, if it replaces one.
pub fn check_belongs(output: &Output, item: &Item, target: Option<Target>) -> Result<()> {
    if output.replaced_input().is_none() {
        return Ok(());
    }
    let origin = &item.provenance.origin;
    if !output.replaces(origin) {
        bail!(
            "{}: this input would get the grids of {origin} too; give the output another name, or \
             use -O for a file each",
            output.name(),
        );
    }
    check_no_loss(output.name(), loss(&item.provenance, &item.pattern, target))
}
