//! Plans a golden file, whose size is known. The size settles ambiguities that the user would
//! otherwise be asked about, and allows readings that would be unsafe to guess without it.

use anyhow::Result;

use super::blanks::{Blanks, UnseparatedRows};
use super::{Body, Known, Plan, plan_assuming};
use crate::format::notation::Symbol;
use crate::format::text::classify::Class;
use crate::format::text::sample::Sample;
use crate::format::text::symbols::Key;
use crate::format::{BlankLines, Format, ReadOptions};
use crate::world::{Place, Size};

/// What the planner is told to take for granted, besides the user's options.
#[derive(Clone, Copy, Default)]
pub struct Assumed {
    pub cells: CellWidth,
    /// The outermost cells are a border, though they have the symbol of a cell.
    pub has_border: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum CellWidth {
    #[default]
    AsSeen,
    /// Every blank is a dead cell.
    Narrow,
    /// Each cell is its character twice.
    Doubled,
    /// Each cell is its character and a blank.
    SpacedOut,
}

impl Assumed {
    /// Refuses rows that are not drawn in the way that is assumed.
    pub(super) fn check(
        self,
        grid: &UnseparatedRows,
        has_border: bool,
        place: Place,
    ) -> Result<()> {
        let is_so = match self.cells {
            CellWidth::AsSeen | CellWidth::Narrow => true,
            CellWidth::Doubled => grid.is_doubled(has_border),
            CellWidth::SpacedOut => grid.is_spaced_out(),
        };
        if is_so && has_border >= self.has_border {
            Ok(())
        } else {
            Err(place.error("the rows are drawn otherwise"))
        }
    }

    /// The live and the dead symbol, if they are two characters wide.
    pub(super) fn wide_symbols(self, key: &Key) -> Option<(Symbol, Symbol)> {
        let [dead, alive] =
            [(0, ' '), (1, 'O')].map(|(state, usual)| key.symbols[state].unwrap_or(usual.into()));
        let widen = |symbol: Symbol| match self.cells {
            CellWidth::AsSeen | CellWidth::Narrow => None,
            CellWidth::Doubled => Symbol::new(&symbol.as_str().repeat(2)),
            CellWidth::SpacedOut => Symbol::new(&format!("{symbol} ")),
        };
        widen(alive).zip(widen(dead))
    }
}

const BLANK_LINES: [(Option<BlankLines>, &str); 4] = [
    (None, ""),
    (Some(BlankLines::Skip), "with its blank lines skipped"),
    (Some(BlankLines::Split), "as several grids, parted by blank lines"),
    (Some(BlankLines::Rows), "with every blank line as a row"),
];

const CELLS: [(CellWidth, &str); 4] = [
    (CellWidth::AsSeen, ""),
    (CellWidth::Narrow, "with every blank as a dead cell"),
    (CellWidth::Doubled, "with cells two characters wide"),
    (CellWidth::SpacedOut, "with cells two characters wide"),
];

const BORDERS: [(bool, &str); 2] = [(false, ""), (true, "without its border")];

/// Returns the first reading that has one of these sizes, or the usual reading if none has.
pub(super) fn plan(sample: &Sample, known: &Known, sizes: [Size; 2]) -> Result<Plan> {
    let usual = plan_assuming(sample, known, Assumed::default());
    let place = sample.lines.first().map_or(sample.end, |line| line.place);
    if usual
        .as_ref()
        .is_ok_and(|plan| plan.rows().is_none() || plan.is_in_brackets || has_size(plan, sizes))
    {
        return usual;
    }
    let may_vary =
        |blank_lines: &Option<_>| blank_lines.is_none() || known.options.blank_lines.is_none();
    for may_widen in [false, true] {
        for (has_border, border) in BORDERS {
            for (cells, width) in CELLS {
                for (blank_lines, gaps) in BLANK_LINES.into_iter().filter(|(it, _)| may_vary(it)) {
                    let blank_lines = blank_lines.or(known.options.blank_lines);
                    let options =
                        ReadOptions { blank_lines, from: Some(Format::Text), ..known.options };
                    let assumed = Assumed { cells, has_border };
                    let Ok(mut plan) = plan_assuming(sample, &Known { options, ..*known }, assumed)
                    else {
                        continue;
                    };
                    let is_widened = may_widen && widen(&mut plan, sample, sizes);
                    if !has_size(&plan, sizes) {
                        continue;
                    }
                    let stripped = if is_widened {
                        "as if blanks had been stripped from the ends of its rows"
                    } else {
                        ""
                    };
                    let ways = Vec::from_iter(
                        [border, width, gaps, stripped].into_iter().filter(|it| !it.is_empty()),
                    );
                    if !ways.is_empty() && known.previous.is_none() {
                        plan.notes.push((
                            place,
                            format!("read {}, to have the result's size", ways.join(", and ")),
                        ));
                    }
                    return Ok(plan);
                }
            }
        }
    }
    let is_pair = |class| matches!(class, Class::Numbers(numbers) if numbers.count == 2);
    let mut filled = sample.lines.iter().filter(|line| line.may_hold_cells()).peekable();
    if filled.peek().is_none() && sample.brackets.is_none()
        || !filled.all(|line| is_pair(line.class))
    {
        return usual;
    }
    let options = ReadOptions { from: Some(Format::Coordinates), ..known.options };
    let has_pairs = sample.brackets.as_ref().is_none_or(|brackets| !brackets.has_other_rows);
    if has_pairs {
        plan_assuming(sample, &Known { options, ..*known }, Assumed::default())
    } else {
        usual
    }
}

fn has_size(plan: &Plan, sizes: [Size; 2]) -> bool {
    let Some(rows) = plan.rows() else { return false };
    sizes.iter().any(|size| {
        rows.width == size.width && rows.height.is_none_or(|height| height == size.height)
            || plan.head.size.is_stated()
                && plan.head.size.is_exactly(size.width, Some(size.height))
    })
}

/// Widens a grid whose dead cells are blanks, if no row ends in one. Says whether it did.
fn widen(plan: &mut Plan, sample: &Sample, sizes: [Size; 2]) -> bool {
    let is_stripped = sample.lines.iter().all(|line| line.length == line.reach);
    let is_empty = sample.lines.iter().all(|line| !line.may_hold_cells());
    let has_dead_blanks = plan.key.has_dead_blanks() || is_empty;
    let Body::Rows(rows) = &mut plan.body else { return false };
    let wider =
        sizes.iter().find(|size| Some(size.height) == rows.height && size.width > rows.width);
    let Some(size) =
        wider.filter(|_| is_stripped && has_dead_blanks && rows.blanks != Blanks::Layout)
    else {
        return false;
    };
    rows.width = size.width;
    rows.least_width = size.width;
    true
}
