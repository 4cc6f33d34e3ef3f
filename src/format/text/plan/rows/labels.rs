//! Decides whether the number at the start of each row is a label or a cell.

use crate::format::text::classify::{Class, ClassifiedLine, Row, Ruler, SymbolTable};
use crate::format::text::sample::Sample;

/// The index of the first row, if the rows are numbered in order and some number cannot be a cell.
pub fn first(sample: &Sample) -> Option<usize> {
    let table = &sample.table;
    let mut first = None;
    let mut ruler = None;
    // The numbers start afresh after a blank line.
    let mut next = None;
    let mut may_start = true;
    let mut is_sure = false;
    for (index, line) in sample.lines.iter().enumerate() {
        let is_row = line.cuts.within(table.cells()).is_some();
        if let (Class::Ruler(found), None, None) = (line.class, first, ruler)
            && (found.has_corner || !is_row)
        {
            ruler = Some(found);
            continue;
        }
        if let Some((label, cuts)) = line.labelled.as_deref() {
            let rest = cuts.within(table.cells());
            if next == Some(label.number) || may_start && label.number <= 1 && rest.is_some() {
                is_sure |= label.is_marked
                    || rest.is_some_and(|rest| is_no_cell(line, rest, ruler, table));
                first.get_or_insert(index);
                next = Some(label.number + 1);
                may_start = false;
                continue;
            }
        }
        match line.class {
            Class::Blank => may_start = true,
            _ if first.is_some() && line.may_hold_cells() && !line.is_lone_number() => return None,
            // A longer line may hold the tens digits of a ruler.
            Class::Row if line.labelled.is_none() && line.may_hold_cells() && line.reach <= 10 => {
                return None;
            }
            _ => {}
        }
    }
    first.filter(|_| is_sure)
}

/// Whether a line's number is unlike the rest of it, or has no column under the ruler.
fn is_no_cell(
    line: &ClassifiedLine,
    rest: &Row,
    ruler: Option<Ruler>,
    table: &SymbolTable,
) -> bool {
    let has_dots = table.symbols(rest.symbols).any(|symbol| symbol == '.'.into());
    ruler.is_some_and(|ruler| ruler.columns == rest.cells as usize)
        || line.cuts.within(table.cells()).is_none() && rest.cells > 1
        || has_dots && rest.cells_touch() && !rest.has_gaps()
}
