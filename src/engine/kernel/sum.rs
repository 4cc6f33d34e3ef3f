//! Counts neighbours, for the rules that ask only how many there are.
//!
//! Each row's three cells are added once, and the sum stays in registers for
//! the three rows that use it.

use super::{Strip, Vector};

/// Holds a number from 0 to 3 for each bit position.
#[derive(Clone, Copy)]
pub struct Sum<V> {
    pub ones: V,
    pub twos: V,
}

#[inline(always)]
pub fn sum_of_three<V: Vector>([a, b, c]: [V; 3]) -> Sum<V> {
    if V::TERNARY {
        // A gate overwrites its first input, so the carry is found without `a`.
        let ones = V::gate::<0x96>(a, b, c);
        return Sum { ones, twos: V::gate::<0xd4>(c, b, ones) };
    }
    // Two rows of a pair share the gates that take just `b` and `c`.
    let odd = b ^ c;
    Sum { ones: odd ^ a, twos: if V::SELECTS { odd.select(a, b) } else { (b & c) | (odd & a) } }
}

/// A rule in terms of the sums of a cell's own row and of the rows on either side.
pub trait SumRule<V> {
    /// If this is true, rows go in pairs and each is the other's `near`, so the gates that treat
    /// `own` and `near` alike are shared. Otherwise `far` is the row above, whose sum is not needed
    /// again.
    const PAIRS: bool;

    fn next(&mut self, alive: V, own: Sum<V>, near: Sum<V>, far: Sum<V>) -> V;
}

/// What is carried down the strip: the row to be advanced next, and the sum of the one above.
struct RowWindow<V> {
    above: Sum<V>,
    cells: V,
    own: Sum<V>,
}

#[inline(always)]
fn row<V: Vector>(strip: &impl Strip<V>, y: usize) -> (V, Sum<V>) {
    let three = strip.read(y);
    (three[1], sum_of_three(three))
}

impl<V: Vector> RowWindow<V> {
    /// Advances row `y` and moves down. It may be the second of a pair.
    #[inline(always)]
    fn step<R: SumRule<V>>(
        &mut self,
        strip: &mut impl Strip<V>,
        rule: &mut R,
        y: usize,
        is_second: bool,
    ) {
        let Self { above, cells, own } = &*self;
        let (below_cells, below) = row(strip, y + 1);
        let (near, far) = if R::PAIRS && is_second { (*above, below) } else { (below, *above) };
        strip.write(y, rule.next(*cells, *own, near, far));
        *self = Self { above: *own, cells: below_cells, own: below };
    }
}

#[inline(always)]
pub fn sweep<V: Vector>(strip: &mut impl Strip<V>, mut rule: impl SumRule<V>) {
    let rows = strip.rows();
    let (_, above) = row(strip, 0);
    let (cells, own) = row(strip, 1);
    let mut window = RowWindow { above, cells, own };
    // After four rows the window can be back in the registers it began in, with no copying.
    // A narrow count shows the compiler that no index overflows, and it drops the bounds checks.
    let mut done = 0u32;
    while done as usize + 5 < rows + 2 {
        let y = done as usize + 1;
        window.step(strip, &mut rule, y, false);
        window.step(strip, &mut rule, y + 1, true);
        window.step(strip, &mut rule, y + 2, false);
        window.step(strip, &mut rule, y + 3, true);
        done += 4;
    }
    for y in done as usize + 1..rows + 1 {
        window.step(strip, &mut rule, y, false);
    }
}
