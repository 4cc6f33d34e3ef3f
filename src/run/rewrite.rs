//! Whether a result can take the place of the file that it came from.

use anyhow::{Result, bail};

use super::item::{Item, Provenance};
use super::output::Output;
use super::target::Target;
use crate::format::{Annotations, Format, Style};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::world::{Space, Topology};

/// What an input would lose if only `pattern`, written as `target`, were left
/// of it. Without a target it is written as it came.
pub fn loss(
    input: &Provenance,
    pattern: &Pattern,
    target: Option<Target>,
    output: &Output,
) -> Option<&'static str> {
    let format = match target.unwrap_or(Target::Pattern(input.style.format.written_back_as())) {
        Target::Picture(_) => return Some("grid to a picture"),
        Target::Sheet(_) => Format::Csv,
        Target::Pattern(format) => format,
    };
    let of_cells = (target.is_some() && format != input.style.format)
        .then(|| loss_of_pattern(input, pattern, format));
    of_cells.flatten().or_else(|| loss_of_words(&input.style, format, output))
}

/// The lines to write around a pattern. Only a file that takes the place of an input gets them.
pub fn annotations<'a>(
    style: &'a Style,
    format: Format,
    output: &Output,
) -> Option<&'a Annotations> {
    let are_kept = output.replaced_input().is_some()
        && style.format.shares_annotations_with(format)
        && !(style.annotations.has_inner_comments && format.keeps_credits());
    are_kept.then_some(&style.annotations)
}

fn loss_of_words(style: &Style, format: Format, output: &Output) -> Option<&'static str> {
    let is_annotated = annotations(style, format, output).is_some();
    let keeps_comments = format.keeps_credits()
        || is_annotated && style.format.is_grid() && !style.annotations.has_inner_comments;
    if style.annotations.has_prose && !is_annotated {
        Some("title, size line or prose")
    } else if style.credits.lines().next().is_some() && !keeps_comments {
        Some("comments")
    } else {
        style.annotations.lost
    }
}

fn records_all(format: Format) -> bool {
    matches!(format, Format::Rle | Format::Macrocell | Format::MCell)
}

fn loses_rule(own: Format, pattern: &Pattern, format: Format) -> bool {
    let records_rule = |format| records_all(format) || format == Format::Life105;
    pattern.rule != Rule::LIFE && records_rule(own) && !records_rule(format)
}

/// Whether the input had a rule or joined edges that `format` cannot record.
pub fn would_run_differently(input: &Provenance, pattern: &Pattern, format: Format) -> bool {
    let has_joined_edges = !matches!(
        input.surroundings.declared,
        None | Some(Space::Plane | Space::Finite(_, Topology::Bounded))
    );
    loses_rule(input.style.format, pattern, format) || has_joined_edges && !records_all(format)
}

fn loss_of_pattern(input: &Provenance, pattern: &Pattern, format: Format) -> Option<&'static str> {
    let own = input.style.format;
    let keeps_space = match pattern.space {
        _ if records_all(format) => true,
        // The edges of such a grid were never in its file.
        _ if format.is_grid() && own.is_grid() => true,
        Space::Finite(_, Topology::Bounded) => format.is_grid(),
        Space::Plane => !format.is_grid(),
        Space::Finite(..) | Space::Tube(_) => false,
    };
    if loses_rule(own, pattern, format) {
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
    check_no_loss(output.name(), loss(&item.provenance, &item.pattern, target, output))
}
