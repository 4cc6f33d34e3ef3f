//! The letters of isotropic hexagonal rules, for the arrangements of two to four of six neighbours.
//!
//! They are side by side under `o` and symmetric under `p`, and `m` is the lopsided case between.

/// The neighbours' bits, going round the cell.
const RING: [usize; 6] = [256, 128, 8, 1, 2, 32];

pub fn letters(count: u32) -> &'static str {
    if (2..=4).contains(&count) { "omp" } else { "" }
}

pub fn letter(neighbourhood: usize) -> Option<char> {
    let alive = RING.map(|bit| neighbourhood & bit != 0);
    let differences =
        |turn: usize| (0..6).filter(|at| alive[*at] != alive[(at + turn) % 6]).count();
    let count = alive.iter().filter(|&&it| it).count();
    (2..=4).contains(&count).then(|| match [1, 2, 3].map(differences) {
        [2, ..] => 'o',
        [_, 0, _] | [.., 0] => 'p',
        _ => 'm',
    })
}
