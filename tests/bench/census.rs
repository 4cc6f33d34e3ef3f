//! A census of small soups on the plane, beside apgsearch and a loop that only advances them.

use std::fs;

use crate::process::{has_python_module, is_installed, number_after, run, run_to_any_status};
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

const SOUPS: u32 = 20_000;
/// lifelib would take a minute over them all.
const FEW_SOUPS: u32 = 1000;

fn soups(count: u32) -> String {
    format!("--infinite --random 16 --seed 1..{count}")
}

fn census(count: u32, threads: u32) -> f64 {
    let finished = run(&format!("life census {} --to csv -j {threads}", soups(count)));
    assert!(finished.stdout.contains("xs4_33,block,"), "{}", finished.stdout);
    finished.seconds
}

pub fn rows(table: &mut Table) {
    let work =
        |count, threads| format!("Census: {count} soups of 16x16 on the plane, -j {threads}");
    // apgsearch uploads what it finds, so only a build without that code may have this name.
    let apgsearch = Side::new("apgsearch", || {
        let finished = run(&format!("apgluxe-offline -n {SOUPS} -s life -t 1 -v 0 -L 0"));
        assert!(finished.stdout.contains(&format!("{SOUPS} soups completed")));
        finished.seconds
    });
    let peers = vec![apgsearch.target(2.5).only_if(is_installed("apgluxe-offline"))];
    table.race(&work(SOUPS, 1), || census(SOUPS, 1), peers);

    let one_core = Side::new("our -j 1", || census(SOUPS, 1)).target(1.8);
    table.race(&work(SOUPS, 2), || census(SOUPS, 2), vec![one_core]);

    let on_soups = |command: &str, flags: &str| {
        // The status is 1 if some soup is not proved to settle.
        run_to_any_status(&format!("life {command} {} {flags} -j 1", soups(SOUPS))).seconds
    };
    for (name, command, flags, target) in [
        ("info", "info", "--to csv", 0.4),
        ("--until-stable", "", "--until-stable --stats", 0.4),
        ("under tlife", "census", "-r B3/S2-i34q", 0.5),
        ("under HighLife", "census", "-r HighLife", 0.2),
    ] {
        let conway = Side::new("our census under B3/S23", || census(SOUPS, 1)).target(target);
        let work = format!("Census: the same soups, {name}");
        table.race(&work, || on_soups(command, flags), vec![conway]);
    }

    if table.wants(&work(FEW_SOUPS, 1)) {
        run(&format!("life {} -o soups.rle", soups(FEW_SOUPS)));
        fs::write("advance_soups.py", LIFELIB).unwrap();
        let lifelib = Side::new("lifelib, only advancing 8192 generations", || {
            let out = run("python3 advance_soups.py").stdout;
            assert_eq!(number_after("soups", &out), f64::from(FEW_SOUPS));
            number_after("seconds", &out)
        });
        let peers = vec![lifelib.target(4.0).only_if(has_python_module("lifelib"))];
        table.race(&work(FEW_SOUPS, 1), || census(FEW_SOUPS, 1), peers);
    }
}
