//! PGM and NumPy arrays, file to file, beside the same grid as text.

use crate::process::{run, run_weighed};
use crate::race::{Mark, Side, Table, megabytes};

const SIDE: f64 = 8192.0;

pub fn rows(table: &mut Table) {
    for ending in ["pgm", "npy"] {
        let work = format!("Images: one generation of an 8192² .{ending}, file to file");
        if !table.wants(&work) {
            continue;
        }
        let [ours, text] = [ending, "txt"].map(|ending| {
            run(&format!("life --random {SIDE} --seed 1 -o start.{ending}"));
            format!("life start.{ending} --gens 1 -j 1 -o end.{ending}")
        });
        let as_text = Side::new("the same in text", || run(&text).seconds).target(0.5);
        table.race(&work, || run(&ours).seconds, vec![as_text]);
        run(&format!("life end.{ending} --expect end.txt"));
        let value = Some(run_weighed(&text).1);
        let as_text = Mark { name: "the same in text".into(), value, target: Some(0.9) };
        table.print("Its peak memory", run_weighed(&ours).1, &[as_text], megabytes);
    }
}
