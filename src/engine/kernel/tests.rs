//! Every form of circuit, on every neighbourhood and on strips of many lengths.

use std::array;

use super::*;
use crate::world::mix;

/// Rows of three words a lane: the western neighbours, the cells and the eastern neighbours.
type Rows = Vec<[[u64; MOST_LANES]; 3]>;

/// Writes over the cells that it reads, as the engines do.
struct Column<V, const PACKED: bool>(Vec<[V; 3]>);

impl<V: Vector, const PACKED: bool> Strip<V> for Column<V, PACKED> {
    const IS_PACKED: bool = PACKED;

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

struct Sweep<'a, const PACKED: bool>(&'a Circuit, &'a Rows);

impl<const PACKED: bool> Job for Sweep<'_, PACKED> {
    type Output = Vec<u64>;

    #[inline(always)]
    fn run<V: Vector>(self, proof: V::Proof) -> Vec<u64> {
        let Self(circuit, rows) = self;
        let vectors = rows.iter().map(|row| row.map(|lanes| V::new(proof, lanes)));
        let mut column = Column::<V, PACKED>(vectors.collect());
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

fn random_rows(seed: u64, count: usize, is_packed: bool) -> Rows {
    let row = |y: usize| {
        let lanes = |x: usize| array::from_fn(|lane| mix(seed, (24 * y + 8 * x + lane) as u64));
        let own = lanes(1);
        let packed = [own.map(|word| word << 1), own, own.map(|word| word >> 1)];
        if is_packed { packed } else { array::from_fn(lanes) }
    };
    (0..count + 2).map(row).collect()
}

/// Checks one sweep, and notes the neighbourhoods that it met.
fn check(rule: Rule, circuit: &Circuit, cpu: Cpu, seed: u64, packed: bool, met: &mut [bool]) {
    let rows = random_rows(seed, 1 + seed as usize % 26, packed);
    let words = match packed {
        true => cpu.run(Sweep::<true>(circuit, &rows)),
        false => cpu.run(Sweep::<false>(circuit, &rows)),
    };
    let lanes = cpu.lanes();
    for (index, word) in words.into_iter().enumerate() {
        let (nine, lane) = (rows[index / lanes..][..3].as_flattened(), index % lanes);
        let next = |bit: usize| {
            let cells = nine.iter().fold(0, |cells, words| cells << 1 | words[lane] >> bit & 1);
            met[cells as usize] = true;
            u64::from(rule.next(cells as usize)) << bit
        };
        assert_eq!(word, (0..64).map(next).sum(), "{rule} on {cpu}, seed {seed}, word {index}");
    }
}

#[test]
fn every_circuit_follows_its_rule_in_all_neighbourhoods() {
    let mut seed = 0;
    for rule in Rule::samples(30) {
        // A CPU with AVX-512 may lack what a table needs, so the diagram is tried on them all.
        let diagram = Circuit::Diagram(Diagram::new(|cells| rule.next(cells)));
        for cpu in Cpu::all() {
            for circuit in [&Circuit::new(rule, cpu), &diagram] {
                for packed in [false, true] {
                    let mut met = [false; 512];
                    while met.contains(&false) {
                        seed += 1;
                        check(rule, circuit, cpu, seed, packed, &mut met);
                    }
                }
            }
        }
    }
}
