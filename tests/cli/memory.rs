//! The memory promise: every command peaks below its budget plus 16 MB, and nothing ever aborts.

use crate::harness::{Shell, sh};

/// Blocks 10,000 cells apart, along a row or a diagonal. Their tree is mostly branches.
fn blocks(slope: i64) -> String {
    let cells = (0..20_000).map(|n| (n / 4 * 10_000, n % 2, n / 2 % 2));
    let lines = cells.map(|(at, dx, dy)| format!("{} {}\n", at + dx, at * slope + dy));
    "#Life 1.06\n".to_owned() + &lines.collect::<String>()
}

fn with_files(line: String) -> Shell {
    sh(line).file("a.lif", blocks(1)).file("b.lif", blocks(0))
}

/// The promised peak, in kilobytes. Code counts towards it, and `.ci/run` holds a release to 10 MB of
/// code, so what the test build has beyond that is added.
fn promised_peak(budget_in_megabytes: u64) -> u64 {
    let code = sh("size \"$(command -v life)\" | awk 'NR == 2 { print $4 }'").output();
    let excess = code.trim().parse::<u64>().unwrap().saturating_sub(10 << 20);
    ((budget_in_megabytes + 16) << 10) + (excess >> 10)
}

/// These jobs fit in 8M only if they stream their results or collect garbage, and they must finish.
const JOBS_THAT_FIT: [&str; 2] = [
    "--random 2 --seed 1..60000 --stats -o c.svg",
    "--random 2000 --seed 1..6 --infinite -g 40 --engine hash --to rle",
];

/// These jobs may need more than 8M, and then they must be refused with a reason.
const LARGE_JOBS: [&str; 5] = [
    "info --random 1400 --seed 1 --infinite -g 2",
    "census --random 1400 --seed 1..3 --infinite -g 2",
    "--random 1400 --seed 1 --infinite -g 2 --until-stable --stats",
    "--random 6000 --seed 1 -o x.mc",
    "a.lif -g 1 --expect b.lif",
];

#[test]
#[ignore = "needs GNU time"]
fn every_job_peaks_below_its_budget_plus_16_mb() {
    for job in JOBS_THAT_FIT.into_iter().chain(LARGE_JOBS) {
        let line = format!(
            "env time -q -o peak -f %M life {job} --max-memory 8M >out; echo $? $(cat peak)"
        );
        let outcome = with_files(line).run();
        let (status, kilobytes) = outcome.stdout.trim().split_once(' ').unwrap();
        assert!(kilobytes.parse::<u64>().unwrap() < promised_peak(8), "{job}: {outcome:?}");
        assert!(status == "0" || !JOBS_THAT_FIT.contains(&job), "{job}: {outcome:?}");
        let is_explained = outcome.stderr.contains("--max-memory");
        assert!(
            ["0", "1"].contains(&status) || status == "2" && is_explained,
            "{job}: {outcome:?}"
        );
    }
}

/// The threads fail for lack of room and the main one tries again, so each has freed many megabytes.
#[test]
#[ignore = "needs GNU time"]
fn what_threads_have_freed_does_not_add_to_the_peak() {
    let job = "life census --random 1400 --seed 1..4 --infinite -g 2 -j 2 --max-memory 24M";
    let kilobytes = sh(format!("env time -q -o peak -f %M {job} >out 2>err; cat peak")).output();
    assert!(kilobytes.trim().parse::<u64>().unwrap() < promised_peak(24), "{kilobytes}");
}

#[test]
fn no_job_aborts_in_a_small_address_space() {
    let mut finished = 0;
    for job in JOBS_THAT_FIT.into_iter().chain(LARGE_JOBS) {
        let outcome = with_files(format!("ulimit -v 34000; life {job} >out")).run();
        let is_explained = outcome.status == 2 && outcome.stderr.contains("memory");
        assert!(outcome.status < 2 || is_explained, "{job}: {outcome:?}");
        finished += usize::from(outcome.status == 0);
    }
    // The room that is left depends on the size of the binary, so no one job is sure to fit.
    assert!(finished > 0, "every job was refused");
}

/// A census of different codes is made of small allocations, none of which can fail gently.
#[test]
fn a_merge_past_the_budget_ends_with_its_place_and_no_draft() {
    let rows: String = (0..200_000).map(|n| format!("xs{n}_33,,1\n")).collect();
    sh("life census --merge many.csv --max-memory 1M -o out.csv; echo $?; ls -A")
        .file("many.csv", format!("apgcode,name,count\n{rows}"))
        .prints_and_says("2\nmany.csv\n", &["many.csv: line ", "budget of 1M"]);
}

#[test]
fn memory_that_is_dropped_is_given_back() {
    let sweep = "life --random 2000 --seed 1..60 -g 1 --stats --max-memory 2M | wc -l";
    assert_eq!(sh(sweep).output().trim(), "61");
}

#[test]
fn the_distance_between_cells_takes_no_memory() {
    for (pattern, at) in [
        ("boscobug", "200000,0"),
        ("boscobug", "-900000,700000"),
        ("'bo$2bo$3o!' -r B013/S23", "2000000,2000000"),
    ] {
        let run = format!("life -p {pattern} -g 10 --stats --columns population --max-memory 20M");
        let paste = pattern.split(' ').next().unwrap();
        let population =
            |line: String| sh(line).output().lines().last().unwrap().parse::<u64>().unwrap();
        assert_eq!(population(format!("{run} --paste {at},{paste}")), 2 * population(run));
    }
    let two_blocks =
        "life info -p block --paste 70000,70000,block --max-memory 20M --columns apgcode --to csv";
    sh(format!("{two_blocks} | tail -n 1 | life --stats --columns population,width"))
        .prints("population,width\n8,70002\n");
}

#[test]
fn compiling_a_rule_table_keeps_to_the_budget() {
    let variables =
        String::from_iter(('a'..='h').map(|name| format!("var {name}={{0,1,2,3,4,5,6,7,8,9}}\n")));
    let rows = String::from_iter((1..40).map(|n| {
        format!("{},{},{},{},{},{},{},{},{},1\n", n % 10, n / 10, n % 7, n % 3, n % 9, 5, 6, 7, 8)
    }));
    let table = format!(
        "@RULE Big\n@TABLE\nn_states:10\nneighborhood:Moore\nsymmetries:permute\n{variables}{rows}"
    );
    sh("life -p block -r ./Big.rule --max-memory 2M")
        .file("Big.rule", table)
        .is_refused(&["rule's table", "2"]);
}
