//! Rules of more states or a longer range, beside Golly 5's engine for each.

use crate::process::{golly_5, number_after, population, run};
use crate::race::{Side, Table};

pub fn rows(table: &mut Table) {
    two_threads(table);
    let Some((bgolly, folder)) = golly_5() else { return table.skip("Golly 5") };
    let bgolly = format!("{bgolly} -M 4000 -s {}/", folder.join("Rules").display());
    generations(table, &bgolly);
    larger_than_life(table, &bgolly);
    for (name, generations) in [("WireWorld/primes.mc", 1 << 20), ("Loops/Evoloop.rle", 8192)] {
        let work = format!("States: {name}, {generations} generations");
        let path = folder.join("Patterns").join(name).display().to_string();
        race(table, &work, (&path, generations), (&bgolly, "RuleLoader"), 2.0);
    }
}

fn two_threads(table: &mut Table) {
    let seconds = |threads: u32| {
        let line = "life --random 4096 --seed 1 --wrap --gens 1000 --stats -r BriansBrain";
        run(&format!("{line} -j {threads}")).seconds
    };
    let one = Side::new("our -j 1", || seconds(1)).target(1.7);
    table.race(
        "States: BriansBrain, 4096² torus, 1000 generations, -j 2",
        || seconds(2),
        vec![one],
    );
}

/// Both sides run the file as a whole process, and must end with the same population.
fn race(
    table: &mut Table,
    work: &str,
    (file, generations): (&str, u64),
    (bgolly, engine): (&str, &str),
    target: f64,
) {
    if !table.wants(work) {
        return;
    }
    let line = format!("life {file} --gens {generations} --stats -j 1");
    let ours = population(&run(&line).stdout);
    let theirs = Side::new(&format!("bgolly 5, {engine}"), || {
        let engine = engine.replace(' ', "~");
        let finished =
            run(&format!("{bgolly} -a {engine} -m {generations} -i {generations} {file}"));
        assert_eq!(number_after(":", &finished.stdout), ours, "{work}");
        finished.seconds
    });
    table.race(work, || run(&line).seconds, vec![theirs.target(target)]);
}

fn generations(table: &mut Table, bgolly: &str) {
    for rule in ["BriansBrain", "StarWars"] {
        let work = format!("States: {rule}, 1024² torus, 100 generations");
        if table.wants(&work) {
            run(&format!("life --random 1024 --seed 1 --wrap -r {rule} -o states.rle"));
            race(table, &work, ("states.rle", 100), (bgolly, "Generations"), 200.0);
        }
        let seconds = |rule: &str| {
            let line = "life --random 1024 --seed 1 --wrap --gens 3000 --stats -j 1 --engine dense";
            number_after("stepping took", &run(&format!("{line} -v -r {rule}")).stderr)
        };
        let conway = Side::new("our B3/S23", || seconds("B3/S23")).target(0.25);
        let work = format!("Stepping: States: {rule}, 1024² torus, 3000 generations, -j 1");
        table.race(&work, || seconds(rule), vec![conway]);
    }
}

fn larger_than_life(table: &mut Table, bgolly: &str) {
    for (name, rule) in [
        ("Bosco, range 5", "Bosco"),
        ("Waffle, range 7", "R7,C0,M1,S100..200,B75..170,NM"),
        ("Bugsmovie, range 10", "R10,C0,M1,S123..212,B123..170,NM"),
    ] {
        let work = format!("States: {name}, 1024² torus, 300 generations");
        if table.wants(&work) {
            run(&format!("life --random 1024 --seed 1 --wrap -r {rule} -o states.rle"));
            race(table, &work, ("states.rle", 300), (bgolly, "Larger than Life"), 8.0);
        }
    }
}
