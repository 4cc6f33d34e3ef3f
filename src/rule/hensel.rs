//! Hensel's letters, which tell apart the ways to arrange a number of live neighbours.
//!
//! A letter stands for one arrangement with all its rotations and reflections.

use std::sync::LazyLock;

use super::{CENTRE, NEIGHBOURHOODS};

/// The letters for one to four neighbours, each with an arrangement: an octal digit a row.
/// For five to seven, the letter is that of the dead neighbours.
#[rustfmt::skip]
const CLASSES: [&[(char, usize)]; 5] = [
    &[],
    &[('c', 0o400), ('e', 0o200)],
    &[('a', 0o600), ('c', 0o500), ('e', 0o240), ('i', 0o202), ('k', 0o410), ('n', 0o401)],
    &[('a', 0o640), ('c', 0o504), ('e', 0o250), ('i', 0o700), ('j', 0o610), ('k', 0o412),
      ('n', 0o604), ('q', 0o601), ('r', 0o602), ('y', 0o502)],
    &[('a', 0o740), ('c', 0o505), ('e', 0o252), ('i', 0o606), ('j', 0o612), ('k', 0o614),
      ('n', 0o704), ('q', 0o641), ('r', 0o650), ('t', 0o702), ('w', 0o611), ('y', 0o605),
      ('z', 0o603)],
];

/// The letters that may follow this count, in alphabetical order.
pub fn letters(count: u32) -> String {
    CLASSES[count.min(8 - count) as usize].iter().map(|&(letter, _)| letter).collect()
}

/// The letter for a neighbourhood, unless its neighbours are all dead or all alive.
pub fn letter(neighbourhood: usize) -> Option<char> {
    static LETTERS: LazyLock<[Option<char>; NEIGHBOURHOODS]> = LazyLock::new(|| {
        let mut letters = [None; NEIGHBOURHOODS];
        for &(letter, mut cells) in CLASSES.into_iter().flatten() {
            // Two mirrors at 45 degrees, taken in turn, give all eight symmetries.
            for mirror in [upside_down, transposed].repeat(4) {
                cells = mirror(cells);
                letters[cells] = Some(letter);
                if cells.count_ones() < 4 {
                    letters[0o757 ^ cells] = Some(letter);
                }
            }
        }
        letters
    });
    LETTERS[neighbourhood & !CENTRE]
}

fn upside_down(cells: usize) -> usize {
    cells >> 6 | cells & 0o070 | (cells & 0o007) << 6
}

fn transposed(cells: usize) -> usize {
    (0..9).map(|bit| (cells >> bit & 1) << (bit % 3 * 3 + bit / 3)).sum()
}
