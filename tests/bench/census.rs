//! A census of small soups on the plane, beside a loop that only advances the same soups.

use std::fs;

use crate::process::{has_python_module, number_after, run};
use crate::race::{Side, Table};

/// Times only the advancing and the count of cells that forces it, and not the loading.
const LIFELIB: &str = "\
import time, lifelib
tree = lifelib.load_rules('b3s23').lifetree(memory=1000, n_layers=1)
bodies = [text.split('B3/S23')[1] for text in open('soups.rle').read().split('!\\n') if 'B3/S23' in text]
soups = [tree.pattern(''.join(body.split()) + '!') for body in bodies]
start = time.perf_counter()
cells = sum(soup[8192].population for soup in soups)
print('soups', len(soups), 'cells', cells, 'seconds', time.perf_counter() - start)
";

const SOUPS: u32 = 1000;

pub fn rows(table: &mut Table) {
    let soups = format!("--infinite --random 16 --seed 1..{SOUPS}");
    let census = |threads: u32| {
        let finished = run(&format!("life census {soups} --to csv -j {threads}"));
        assert!(finished.stdout.contains("xs4_33,block,"), "{}", finished.stdout);
        finished.seconds
    };
    let work = format!("Census: {SOUPS} soups of 16x16 on the plane");
    let on_one_core = format!("{work}, -j 1");
    if table.wants(&on_one_core) {
        run(&format!("life {soups} -o soups.rle"));
        fs::write("advance_soups.py", LIFELIB).unwrap();
        let lifelib = Side::new("lifelib, only advancing 8192 generations", || {
            let out = run("python3 advance_soups.py").stdout;
            assert_eq!(number_after("soups", &out), f64::from(SOUPS));
            number_after("seconds", &out)
        });
        let peers = vec![lifelib.target(4.0).only_if(has_python_module("lifelib"))];
        table.race(&on_one_core, || census(1), peers);
    }
    let one_core = Side::new("our -j 1", || census(1)).target(1.8);
    table.race(&format!("{work}, -j 2"), || census(2), vec![one_core]);
}
