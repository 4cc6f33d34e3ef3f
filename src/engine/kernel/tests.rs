//! Tests every form of circuit, on every neighbourhood and on strips of many lengths.

use std::array;

use super::*;
use crate::world::mix;

/// Rows of three words a lane: the western neighbours, the cells and the eastern neighbours.
type Rows = Vec<[[u64; MOST_LANES]; 3]>;

/// Writes over the cells that it reads, as the engines do.
struct Column<V>(Vec<[V; 3]>);

impl<V: Vector> Strip<V> for Column<V> {
    fn rows(&self) -> usize {
        self.0.len() - 2
    }

    fn read(&self, y: usize) -> [V; 3] {
        self.0[y]
    }

    fn write(&mut self, y: usize, next: V) {
        self.0[y] = [next; 3];
    }
}

struct Sweep<'a>(&'a Circuit, &'a Rows);

impl Job for Sweep<'_> {
    /// A word for each lane of each row.
    type Output = Vec<u64>;

    #[inline(always)]
    fn run<V: Vector>(self, proof: V::Proof) -> Vec<u64> {
        let Self(circuit, rows) = self;
        let vectors = rows.iter().map(|row| row.map(|lanes| V::new(proof, lanes)));
        let mut column = Column(vectors.collect());
        circuit.sweep(proof, &mut column);
        let mut words = Vec::new();
        for row in &column.0[1..rows.len() - 1] {
            let mut square = Square::EMPTY;
            V::over(proof, &mut square.0)[0] = row[1];
            words.extend(&square.0[..V::LANES]);
        }
        words
    }
}

struct Advance<'a>(&'a Circuit, Square, u64);

impl Job for Advance<'_> {
    type Output = Square;

    #[inline(always)]
    fn run<V: Vector>(mut self, proof: V::Proof) -> Square {
        self.1.advance::<V>(proof, self.0, self.2);
        self.1
    }
}

struct SweepPacked<'a>(&'a Circuit, &'a mut [u64]);

impl Job for SweepPacked<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, proof: V::Proof) {
        self.0.packed::<V>(proof, &Scratch::new(proof)).sweep(self.1);
    }
}

/// Applies the rule a cell at a time.
struct PlainRule {
    rule: Rule,
    /// The neighbourhoods that it has been asked about.
    met: [bool; 512],
}

impl PlainRule {
    /// Takes a word for each of the nine cells, in reading order.
    fn next(&mut self, nine: [u64; 9]) -> u64 {
        let next = |bit: usize| {
            let cells = nine.iter().fold(0, |cells, word| cells << 1 | word >> bit & 1) as usize;
            self.met[cells] = true;
            u64::from(self.rule.next(cells)) << bit
        };
        (0..64).map(next).sum()
    }

    fn next_packed(&mut self, rows: [u64; 3]) -> u64 {
        let threes = rows.map(|row| [row << 1, row, row >> 1]);
        self.next(array::from_fn(|cell| threes[cell / 3][cell % 3]))
    }
}

/// Calls `check` with new seeds until every circuit has met every neighbourhood.
fn check_all(check: impl Fn(&mut PlainRule, &Circuit, Cpu, u64)) {
    let mut seed = 0;
    for rule in Rule::samples(40) {
        let next = |cells| rule.next(cells);
        let diagram = Circuit::Diagram(DiagramCircuit::new(next));
        for cpu in Cpu::all() {
            let table = |cpu| Circuit::Table(Box::new(LookupTable::new(next, cpu)));
            let tables = ByteCpu::all(cpu).into_iter().map(table);
            let others = tables.chain(Isotropic::new(next).map(Circuit::Isotropic));
            for circuit in others.chain([Circuit::new(rule, cpu), diagram.clone()]) {
                let mut plain = PlainRule { rule, met: [false; 512] };
                while plain.met.contains(&false) {
                    seed += 1;
                    check(&mut plain, &circuit, cpu, seed);
                }
            }
        }
    }
}

#[test]
fn strips_of_any_height_follow_the_rule_in_all_neighbourhoods() {
    check_all(|plain, circuit, cpu, seed| {
        let lanes = |place: u64| array::from_fn(|lane| mix(seed, 8 * place + lane as u64));
        let row = |y: u64| [0, 1, 2].map(|x| lanes(3 * y + x));
        let rows: Rows = (0..3 + seed % 26).map(row).collect();
        let mut expected = Vec::new();
        for nine in rows.windows(3).map(<[_]>::as_flattened) {
            let next = |lane| plain.next(array::from_fn(|cell| nine[cell][lane]));
            expected.extend((0..cpu.lanes()).map(next));
        }
        assert_eq!(cpu.run(Sweep(circuit, &rows)), expected, "{} on {cpu}", plain.rule);
    });
}

#[test]
fn squares_follow_the_rule_in_all_neighbourhoods() {
    check_all(|plain, circuit, cpu, seed| {
        let start = Square(array::from_fn(|word| mix(seed, word as u64)));
        let lanes = cpu.lanes();
        let mut expected = start;
        let generations = 1 + seed % 3;
        for _ in 0..generations {
            let now = expected;
            for y in 0..64 {
                let rows = [y + 63, y, y + 1].map(|y| now.0[Square::word_of(y % 64, lanes)]);
                expected.0[Square::word_of(y, lanes)] = plain.next_packed(rows);
            }
        }
        let advanced = cpu.run(Advance(circuit, start, generations));
        assert_eq!(advanced.0, expected.0, "{} on {cpu}", plain.rule);
    });
}

#[test]
fn packed_rows_follow_the_rule_in_all_neighbourhoods() {
    check_all(|plain, circuit, cpu, seed| {
        let lanes = cpu.lanes();
        let height = 3 + seed as usize % 26;
        let start: Vec<u64> = (0..height * lanes).map(|word| mix(seed, word as u64)).collect();
        let mut expected = start.clone();
        for (word, next) in expected[lanes..start.len() - lanes].iter_mut().enumerate() {
            *next = plain.next_packed([0, 1, 2].map(|down| start[word + down * lanes]));
        }
        let mut words = Aligned::zeroed(start.len()).unwrap();
        words.copy_from_slice(&start);
        cpu.run(SweepPacked(circuit, &mut words));
        assert_eq!(*words, *expected, "{} on {cpu}", plain.rule);
    });
}

/// Every isotropic rule is an XOR of these, and the circuit is linear in its factors.
#[test]
fn each_class_of_neighbourhoods_alone_has_isotropic_factors() {
    let classes = Vec::from_iter((0..512).filter(|&cells| Rule::class_of(cells) == cells));
    assert_eq!(classes.len(), 102);
    for class in classes {
        assert!(Isotropic::new(|cells| Rule::class_of(cells) == class).is_some(), "{class:09b}");
    }
    assert!(Isotropic::new(|cells| cells == 1).is_none());
}
