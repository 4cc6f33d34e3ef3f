//! The other ways in which a text grid can be read. A golden file is read in the one that gives it
//! the result's size.

use super::{BlankLines, Document, Format, ReadOptions};
use crate::world::{Grid, Layer, Point, Rect, Size, Stop};

const EVEN_COLUMNS: u64 = 0x5555_5555_5555_5555;

/// Other options for reading a file again, each with the words that say so. The user's own stay.
pub fn other_options(options: ReadOptions) -> impl Iterator<Item = (ReadOptions, &'static str)> {
    let with_blank_lines = [
        (BlankLines::Skip, "with its blank lines skipped"),
        (BlankLines::Split, "as several grids, parted by blank lines"),
        (BlankLines::Rows, "with every blank line as a row"),
    ];
    let with_blank_lines =
        with_blank_lines.into_iter().filter(move |_| options.blank_lines.is_none());
    let blanks = ReadOptions { dead: Some(' '.into()), ..options };
    let with_symbols = [
        (blanks, "with every blank as a dead cell"),
        (
            ReadOptions { blank_lines: Some(BlankLines::Split), ..blanks },
            "as several grids, with every blank as a dead cell",
        ),
        (ReadOptions { alive: Some('0'.into()), ..blanks }, "with '0' for alive"),
    ];
    with_blank_lines
        .map(move |(meaning, how)| (ReadOptions { blank_lines: Some(meaning), ..options }, how))
        .chain(with_symbols.into_iter().filter(move |_| options.alive.or(options.dead).is_none()))
        .chain([(ReadOptions { from: Some(Format::Coordinates), ..options }, "as coordinates")])
}

/// Other grids that the same rows may stand for, if one is wanted that is so wide.
pub fn other_grids(document: &Document, width: u64) -> Result<Vec<(Grid, &'static str)>, Stop> {
    let (Layer::Grid(grid), Format::Text | Format::Json) = (document.cells.live(), document.format)
    else {
        return Ok(Vec::new());
    };
    let mut grids = Vec::new();
    if let Some(inside) = inside_live_border(grid)? {
        grids.extend(
            halved(&inside)?
                .map(|half| (half, "without its border, and with cells two characters wide")),
        );
        grids.push((inside, "without its border"));
    }
    grids.extend(halved(grid)?.map(|half| (half, "with cells two characters wide")));
    if document.may_be_wider {
        for (grid, _) in &mut grids {
            *grid = widened(grid, width)?;
        }
        grids.push((
            widened(grid, width)?,
            "as if blanks had been stripped from the ends of its rows",
        ));
    }
    Ok(grids)
}

fn widened(grid: &Grid, width: u64) -> Result<Grid, Stop> {
    let size = Size::new(width.max(grid.size().width), grid.size().height);
    grid.view().within(Rect::new(Point::ORIGIN, size)).to_grid()
}

fn inside_live_border(grid: &Grid) -> Result<Option<Grid>, Stop> {
    let Size { width, height } = grid.size();
    if width.min(height) < 3 {
        return Ok(None);
    }
    let inside = grid.view().within(Rect::new(Point::new(1, 1), Size::new(width - 2, height - 2)));
    let in_border = grid.view().summary().population - inside.summary().population;
    (in_border == grid.size().cells() - inside.size().cells()).then(|| inside.to_grid()).transpose()
}

fn words(grid: &Grid) -> impl Iterator<Item = u64> {
    (0..grid.height()).flat_map(|y| grid.row(y)).copied()
}

/// Whether the columns come in equal pairs, as when each cell is printed twice.
pub fn is_doubled(grid: &Grid) -> bool {
    grid.width().is_multiple_of(2) && words(grid).all(|word| (word ^ word >> 1) & EVEN_COLUMNS == 0)
}

/// Every other column, if those between only repeat them or are dead.
fn halved(grid: &Grid) -> Result<Option<Grid>, Stop> {
    if grid.width() < 2 || !(is_doubled(grid) || words(grid).all(|word| word & !EVEN_COLUMNS == 0))
    {
        return Ok(None);
    }
    let mut half = Grid::new(Size::new(grid.size().width.div_ceil(2), grid.size().height))?;
    grid.view().for_each_live_cell(|x, y| {
        half.set(x as usize / 2, y as usize, true);
        Ok::<_, Stop>(())
    })?;
    Ok(Some(half))
}
