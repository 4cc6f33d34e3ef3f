//! Runs any isotropic rule, which is one that Hensel's letters can spell, in one fixed circuit.
//!
//! Such a rule gives the same for a neighbourhood however it is turned or mirrored. So the circuit
//! mirrors each one until its live edge neighbours lie north and west, and what is left to tell
//! apart is an XOR of 31 products. The rule picks each product's factor from the 16 functions of
//! the cell and one more bit. Picking by address costs no gate, so the whole takes about 60 gates
//! of three inputs, or 100 of two.

use std::array;
use std::cell::Cell;
use std::hint::black_box;

use super::simd::Portable;
use super::{Strip, Vector};

const TERMS: usize = 31;

/// For each product, its factor as a truth table. Bit `2 * two_corners + alive` is its value there.
#[derive(Clone, Copy)]
pub struct Isotropic([u8; TERMS]);

/// What is left of a neighbourhood once it has been mirrored.
struct MirrorClass<V> {
    /// Exactly one of the northern and southern neighbours lives, and likewise across.
    one_upright: V,
    one_across: V,
    both_upright: V,
    both_across: V,
    /// The number of live corners is odd.
    odd: V,
    /// The north-western corner differs from the north-eastern, and from the south-western.
    top_differs: V,
    left_differs: V,
    /// `top_differs` if a northern or southern neighbour lives and the western and eastern ones are
    /// alike, and otherwise `left_differs`.
    along: V,
    /// At least two of those three corners live.
    two_corners: V,
}

impl<V: Vector> MirrorClass<V> {
    #[inline(always)]
    fn of([[nw, north, ne], [west, _, east], [sw, south, se]]: [[V; 3]; 3]) -> Self {
        let top = nw ^ ne;
        let left = nw ^ sw;
        let one_across = west ^ east;
        let odd = top ^ (sw ^ se);
        // It is flipped if the southern neighbour lives, and mirrored if the eastern one does.
        let top_differs = top.xor_and(odd, south);
        let left_differs = left.xor_and(odd, east);
        let corner = nw.xor_and(left, south).xor_and(top_differs, east);
        Self {
            one_upright: north ^ south,
            one_across,
            both_upright: north & south,
            both_across: west & east,
            odd,
            top_differs,
            left_differs,
            along: (north | south).and_not(one_across).select(top_differs, left_differs),
            two_corners: corner.xor_and(top_differs, left_differs),
        }
    }

    /// The XOR of all the products. The more symmetric the edges, the fewer kinds of corners differ.
    #[inline(always)]
    fn sum(&self, factors: &[&Cell<V>; TERMS]) -> V {
        let Self { odd, along, top_differs: top, left_differs: left, .. } = *self;
        let one = top ^ left;
        let both = top & left;
        let even_one = one.and_not(odd);
        let even_both = both.and_not(odd);
        let even_along = along.and_not(odd);
        macro_rules! corners {
            ($first:literal $(, $more:ident)*) => {{
                let mut sum = factors[$first].get();
                let mut term = $first;
                for product in [odd, even_one, even_both $(, $more)*] {
                    term += 1;
                    sum = sum.xor_and(product, factors[term].get());
                }
                sum
            }};
        }
        let opposite = self.both_upright ^ self.both_across;
        let if_odd =
            corners!(0, even_along, along).xor_and(opposite, corners!(6, even_along, along));
        corners!(12)
            .xor_and(self.one_upright ^ self.one_across, if_odd)
            .xor_and(self.one_upright & self.one_across, corners!(16, one, both))
            .xor_and(opposite, corners!(22, even_along))
            .xor_and(self.both_upright & self.both_across, corners!(27))
    }
}

impl Isotropic {
    /// Solves for the factors. Gives `None` if none fit, which happens to no isotropic rule.
    pub fn new(next: impl Fn(usize) -> bool) -> Option<Self> {
        // Each neighbourhood gives an equation: a bit for each of its products, and the outcome on
        // top. They are kept by their lowest product, apart for each place in a truth table.
        let mut equations = [[0u32; TERMS + 1]; 4];
        let terms: [_; TERMS] = array::from_fn(|term| Cell::new(Portable::splat((), 1 << term)));
        for cells in 0..512usize {
            let cell = |place: usize| {
                Portable::splat((), (cells as u64 >> (8 - place) & 1).wrapping_neg())
            };
            let shape = MirrorClass::of(array::from_fn(|y| array::from_fn(|x| cell(3 * y + x))));
            let [products, two_corners] =
                [shape.sum(&terms.each_ref()), shape.two_corners].map(|bits| bits.lanes(())[0]);
            let known = &mut equations[two_corners as usize & 2 | cells >> 4 & 1];
            let mut equation = products as u32 | u32::from(next(cells)) << TERMS;
            while let Some(kept) = known.get_mut(equation.trailing_zeros() as usize) {
                *kept = if *kept == 0 { equation } else { *kept };
                equation ^= *kept;
            }
        }
        let mut factors = [0; TERMS];
        for (place, known) in equations.iter().enumerate() {
            // An equation with no product left says that 0 is 1.
            if known[TERMS] != 0 {
                return None;
            }
            let mut solution = 1u32 << TERMS;
            for term in (0..TERMS).rev() {
                let value = (known[term] & solution).count_ones() & 1;
                solution |= value << term;
                factors[term] |= (value as u8) << place;
            }
        }
        Some(Self(factors))
    }

    #[inline(always)]
    pub fn factors<'a, V: Vector>(
        &self,
        proof: V::Proof,
        Scratch(values): &'a Scratch<V>,
    ) -> Factors<'a, V> {
        // XOR with ones that the compiler cannot see is one instruction, where its own NOT is two.
        let all = V::splat(proof, black_box(!0));
        values[15].set(all);
        Factors {
            values,
            all,
            picked: array::from_fn(|term| &values[usize::from(self.0[term] & 15)]),
        }
    }
}

/// Holds the value of each of the 16 functions, by its truth table.
pub struct Scratch<V>([Cell<V>; 16]);

impl<V: Vector> Scratch<V> {
    #[inline(always)]
    pub fn new(proof: V::Proof) -> Self {
        let none = V::splat(proof, 0);
        Self(array::from_fn(|_| Cell::new(none)))
    }
}

pub struct Factors<'a, V> {
    values: &'a [Cell<V>; 16],
    all: V,
    picked: [&'a Cell<V>; TERMS],
}

impl<V: Vector> Factors<'_, V> {
    #[inline(always)]
    pub fn sweep(&self, strip: &mut impl Strip<V>) {
        let Self { values, all, ref picked } = *self;
        let mut above = strip.read(0);
        let mut own = strip.read(1);
        for y in 1..strip.rows() + 1 {
            let below = strip.read(y + 1);
            let shape = MirrorClass::of([above, own, below]);
            let a = own[1];
            let b = shape.two_corners;
            let functions = [
                (2, a.and_not(b)),
                (4, b.and_not(a)),
                (6, a ^ b),
                (8, a & b),
                (10, a),
                (12, b),
                (14, a | b),
            ];
            for (table, value) in functions {
                values[table].set(value);
                values[15 - table].set(value ^ all);
            }
            strip.write(y, shape.sum(picked));
            above = own;
            own = below;
        }
    }
}
