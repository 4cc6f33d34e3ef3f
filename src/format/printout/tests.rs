use super::*;
use crate::format::ReadOptions;
use crate::world::{Cells, Density, soup};

fn soup_of(width: u64, height: u64, seed: u64) -> Grid {
    soup(Size::new(width, height), seed, Density::HALF).unwrap()
}

/// Prints each row as `row` makes it of its number and its joined cells.
fn printed(
    grid: &Grid,
    symbols: [&str; 2],
    separator: &str,
    row: impl Fn(usize, &str) -> String,
) -> String {
    let line = |y| {
        let cells = (0..grid.width()).map(|x| symbols[usize::from(grid.is_alive(x, y))]);
        row(y, &Vec::from_iter(cells).join(separator)) + "\n"
    };
    (0..grid.height()).map(line).collect()
}

fn plain(grid: &Grid) -> String {
    printed(grid, [".", "O"], "", |_, row| row.into())
}

/// Whether the last grid of the text is read as `right`.
fn passes(text: &str, right: &Grid) -> bool {
    let printout = Printout::new(text.as_bytes()).unwrap();
    let Some(found) = printout.grids(right.size()).unwrap() else { return false };
    let mut key = Key::default();
    key.learn(&found, found.last(), ReadOptions::default(), [right.view(); 2]);
    let document = key.document(&found, found.last()).unwrap();
    document.frame.unwrap().size == right.size()
        && document.cells.is_same_as(&Cells::from(right.clone())).unwrap()
}

fn styles(grid: &Grid) -> Vec<String> {
    let bare = |symbols, separator| printed(grid, symbols, separator, |_, row| row.into());
    let line = |symbol: &str, more| symbol.repeat(grid.width() + more) + "\n";
    let table_line = "+-".repeat(grid.width()) + "+\n";
    let list = printed(grid, ["False", "True"], ", ", |_, row| format!("[{row}], "));
    vec![
        plain(grid),
        format!("File name: {}", plain(grid)),
        format!("> {}", bare(["0", "1"], " ")),
        bare(["O", "X"], " "),
        bare(["D", "A"], ""),
        bare(["⬜", "⬛\u{fe0f}"], ""),
        bare(["dead", "alive"], "\t"),
        bare([" ", "*"], ""),
        bare([" ", "*"], " "),
        bare([" ", "*"], "").replace('\n', "\n\n"),
        printed(grid, ["0", "1"], ", ", |y, row| format!("Row {y} : [{row}]")),
        bare(["  ", "[]"], ""),
        bare(["[ ]", "[X]"], ""),
        bare(["  ", "\x1b[07m  \x1b[m"], "").replace('\n', "\x1b[E"),
        bare(["\x1b[38;5;7m-", "\x1b[1;32m@"], ""),
        plain(grid).replace('\n', "\r\n\r\n"),
        format!("board = [{}]\n", list.replace('\n', "")),
        printed(grid, [".", "#"], "", |y, row| format!("{y} | {row}")),
        printed(grid, ["0", "1"], " ", |y, row| format!("Row {}: {row}", y + 1)),
        printed(grid, [" ", "o"], " ", |y, row| format!("{y:2} | {row} |")),
        printed(grid, [" ", "o"], "|", |_, row| format!("{table_line}|{row}|")) + &table_line,
        line("#", 2) + &printed(grid, [" ", "#"], "", |_, row| format!("#{row}#")) + &line("#", 2),
        line("-", 0) + &bare(["-", "*"], "") + &line("-", 0),
    ]
}

#[test]
fn the_last_grid_is_found_in_every_style_and_one_wrong_cell_never_passes() {
    for seed in 0..6 {
        let [start, right] = [seed, seed + 100].map(|seed| soup_of(9, 6, seed));
        let mut wrong = right.clone();
        let (x, y) = (seed as usize * 8 / 5, seed as usize);
        wrong.set(x, y, !right.is_alive(x, y));
        let [starts, rights, wrongs] = [&start, &right, &wrong].map(styles);
        for ((start, good), bad) in starts.iter().zip(&rights).zip(&wrongs) {
            let noisy = |first, last| format!("== Life ==\n{first}Final:\n{last}Alive: 10\nBye!\n");
            for text in [good.clone(), noisy(start, good)] {
                assert!(passes(&text, &right), "{text}");
            }
            for text in [bad.clone(), noisy(start, bad), noisy(good, bad), noisy(good, start)] {
                assert!(!passes(&text, &right), "{text}");
            }
        }
    }
}

#[test]
fn frames_need_nothing_between_them() {
    let frames = [1, 2, 3].map(|seed| soup_of(5, 4, seed));
    for between in ["", "\n", "-----\n", "\x1b[2J\x1b[H", "\x0c"] {
        let dashes = |grid| printed(grid, ["-", "*"], "", |_, row| row.into());
        let text = frames.each_ref().map(dashes).join(between);
        let found = Printout::new(text.as_bytes()).unwrap().grids(frames[0].size()).unwrap();
        assert_eq!(found.unwrap().grids.len(), 3, "{text}");
        assert!(passes(&text, &frames[2]), "{text}");
    }
}

#[test]
fn a_grid_is_never_a_part_of_a_larger_block_nor_followed_by_a_broken_one() {
    let right = soup_of(7, 5, 1);
    let good = plain(&right);
    let other = plain(&soup_of(7, 5, 2));
    for text in [
        format!("{good}.......\n"),
        format!(".......\n{good}"),
        good.replace('\n', ".\n"),
        format!(
            ".........\n{}.........\n",
            printed(&right, [".", "O"], "", |_, it| format!(".{it}."))
        ),
        format!("{good}Final:\n{}", &other[8..]),
        format!("{good}Final:\n{}", other.replace('\n', "O\n")),
        format!("{good}Final:\n{}", other.replacen('O', "q", 1)),
        format!("{good}Final:\n{}", other.replace('O', "#")),
        format!("{good}Final:\n{}", "0000000\n".repeat(5)),
        printed(&right, ["O", "."], "", |_, row| row.into()),
    ] {
        assert!(!passes(&text, &right), "{text}");
    }
    assert!(!passes("OO\nOO\n", &Grid::drawn("OO./OO.")));
    assert!(!passes("aha\n", &Grid::drawn("O.O")));
}

#[test]
fn an_unusual_pair_keeps_the_meaning_that_it_was_first_given() {
    let [first, second] = [1, 2].map(|seed| soup_of(6, 6, seed));
    let mut key = Key::default();
    let mut reads_rightly = |grid: &Grid, symbols| {
        let text = printed(grid, symbols, "", |_, row| row.into());
        let found = Printout::new(text.as_bytes()).unwrap().grids(grid.size()).unwrap().unwrap();
        key.learn(&found, found.last(), ReadOptions::default(), [grid.view(); 2]);
        let cells = key.document(&found, found.last()).unwrap().cells;
        cells.is_same_as(&grid.clone().into()).unwrap()
    };
    assert!(reads_rightly(&first, ["O", "X"]));
    assert!(!reads_rightly(&second, ["X", "O"]));
    assert!(reads_rightly(&Grid::drawn(".../..."), ["O", "X"]));
}
