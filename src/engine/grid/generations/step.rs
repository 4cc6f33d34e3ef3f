//! Runs generations: it fills the ghosts, sweeps each strip of state 1, and ages its dying cells.

use std::array;

use super::layout::PlaneLayout;
use crate::engine::kernel::{Aligned, Circuit, Job, Square, Strip, Vector};
use crate::world::low_bits;

pub struct AdvancePlanes<'a> {
    pub layout: PlaneLayout,
    pub circuit: &'a Circuit,
    pub wraps: bool,
    /// A cell of this age is dead in the next generation. State 2 is age 1.
    pub last_age: u16,
    pub on: &'a mut Aligned,
    pub next: &'a mut Aligned,
    pub ages: &'a mut Aligned,
    pub generations: u64,
}

/// One strip between its neighbours, and where its next generation goes.
struct Strips<'a, V> {
    west: &'a [V],
    centre: &'a [V],
    east: &'a [V],
    next: &'a mut [V],
}

impl<V: Vector> Strip<V> for Strips<'_, V> {
    #[inline(always)]
    fn rows(&self) -> usize {
        self.centre.len() - 2
    }

    #[inline(always)]
    fn read(&self, y: usize) -> [V; 3] {
        let cells = self.centre[y];
        [
            cells.shift_up(1) | self.west[y].shift_down(63),
            cells,
            cells.shift_down(1) | self.east[y].shift_up(63),
        ]
    }

    #[inline(always)]
    fn write(&mut self, y: usize, next: V) {
        self.next[y] = next;
    }
}

impl Job for AdvancePlanes<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(mut self, proof: V::Proof) {
        let PlaneLayout { size, strips, share, digits, .. } = self.layout;
        let height = share + 2;
        for _ in 0..self.generations {
            self.fill_ghosts::<V>(proof);
            let on = V::within(proof, self.on);
            let next = V::over(proof, self.next);
            // Knowing this, the compiler leaves the bounds checks out of the loops.
            assert!((3..=on.len()).contains(&height));
            for (strip, ages) in
                V::over(proof, self.ages).chunks_exact_mut(share * digits).enumerate().take(strips)
            {
                let of = |strip: usize| &on[strip * height..][..height];
                let centre = of(strip + 1);
                let next = &mut next[(strip + 1) * height..][..height];
                self.circuit.sweep(
                    proof,
                    &mut Strips { west: of(strip), centre, east: of(strip + 2), next },
                );
                let inside = V::splat(proof, low_bits(size.width as usize - 64 * strip));
                let old = &centre[1..];
                let new = &mut next[1..];
                match digits {
                    1 => age::<V, 1>(proof, inside, self.last_age, old, new, ages),
                    2 => age::<V, 2>(proof, inside, self.last_age, old, new, ages),
                    4 => age::<V, 4>(proof, inside, self.last_age, old, new, ages),
                    _ => age::<V, 8>(proof, inside, self.last_age, old, new, ages),
                }
            }
            std::mem::swap(self.on, self.next);
        }
    }
}

impl AdvancePlanes<'_> {
    #[inline(always)]
    fn fill_ghosts<V: Vector>(&mut self, proof: V::Proof) {
        let layout @ PlaneLayout { size, strips, share, .. } = self.layout;
        let width = size.width as usize;
        let glued = if self.wraps { u64::MAX } else { 0 };
        let [top, bottom, below] =
            [0, size.height - 1, size.height].map(|y| layout.place(y as usize));
        for strip in 0..strips {
            let start = (strip + 1) * layout.strip_words();
            let above = self.on[layout.word(strip, bottom)];
            self.on[layout.word(strip, below)] = self.on[layout.word(strip, top)] & glued;
            let rows = V::over(proof, &mut self.on[start..][..layout.strip_words()]);
            (rows[0], rows[share + 1]) = Square::beyond(proof, &rows[1..=share]);
            self.on[start] = above & glued;
        }
        if self.wraps {
            let on = V::over(proof, self.on);
            let height = share + 2;
            let one = V::splat(proof, 1);
            let last = ((width - 1) / 64 + 1) * height;
            let beyond = (width / 64 + 1) * height;
            for y in 0..height {
                on[y] = on[last + y].shift_up(63 - (width as u32 - 1) % 64);
                on[beyond + y] =
                    on[beyond + y] | (on[height + y] & one).shift_up(width as u32 % 64);
            }
        }
    }
}

/// `new` comes with the cells that the rule of two states gives, and is left with those in state 1.
#[inline(always)]
fn age<V: Vector, const DIGITS: usize>(
    proof: V::Proof,
    inside: V,
    last_age: u16,
    old: &[V],
    new: &mut [V],
    ages: &mut [V],
) {
    // No age is above the last, so only the digits that the last has need be compared.
    let ignored: [u64; DIGITS] =
        array::from_fn(|digit| u64::from(last_age >> digit & 1).wrapping_sub(1));
    for ((digits, new), &old) in ages.as_chunks_mut::<DIGITS>().0.iter_mut().zip(new).zip(old) {
        let mut dying = digits[0];
        let mut is_last = digits[0] | V::splat(proof, ignored[0]);
        for digit in 1..DIGITS {
            dying = dying | digits[digit];
            is_last = is_last & (digits[digit] | V::splat(proof, ignored[digit]));
        }
        let mut carry = dying | (old & inside).and_not(*new);
        *new = (*new & inside).and_not(dying);
        for digit in digits {
            (*digit, carry) = ((*digit ^ carry).and_not(is_last), *digit & carry);
        }
    }
}
