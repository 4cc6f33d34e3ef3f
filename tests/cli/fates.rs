//! What `life info` proves, on patterns whose fate is known and on some that only look settled.

use crate::harness::sh;

const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o";

/// The kind, lifespan and period.
fn fate(runs: &str, flags: &str) -> String {
    let line = format!("life info --to csv {flags} 2>/dev/null | tail -n 1 | cut -d, -f5-7");
    sh(line).stdin(format!("{runs}!")).output().trim_end().into()
}

fn census(runs: &str) -> String {
    let line = "life census --to csv | tail -n +2 | cut -d, -f1,3 | xargs";
    sh(line).stdin(format!("{runs}!")).output().trim_end().into()
}

#[test]
fn methuselahs_settle_when_they_are_known_to() {
    assert_eq!(fate("b2o$2o$bo", ""), "settles,1103,4");
    assert_eq!(fate("bo$3bo$2o2b3o", ""), "settles,5206,4");
    assert_eq!(fate("3o$obo$obo", ""), "settles,173,2");
    assert_eq!(fate("6bo$2o$bo3b3o", ""), "dies,130,");
}

#[test]
fn an_oscillator_in_several_pieces_is_one_object() {
    let shuttle = "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo";
    assert_eq!(fate(shuttle, ""), "oscillator,0,30");
    assert!(census(shuttle).starts_with("xp30_") && !census(shuttle).contains(' '));
    assert_eq!(census("10o"), "xp15_4r4z4r4,1");
    assert_eq!(census("2ob2o$2ob2o2$2ob2o$2ob2o"), "xs4_33,4");
}

#[test]
fn a_long_column_of_objects_is_counted_whether_or_not_they_share_neighbours() {
    for gap in [2, 4] {
        assert_eq!(census(&format!("2o$2o{gap}$").repeat(10_000)), "xs4_33,10000");
    }
}

#[test]
fn a_glider_has_not_settled_while_a_block_lies_in_its_way() {
    assert_eq!(fate("bo$2bo$3o998$997b2o$997b2o", "-g 3000"), "unknown,,");
    assert_eq!(fate("bo$2bo$3o998$997b2o$997b2o", ""), "dies,4009,");
    assert_eq!(fate("bo$2bo$3o998$980b2o$980b2o", "-g 10"), "settles,0,4");
}

#[test]
fn a_gun_grows_only_if_nothing_lies_in_its_way() {
    assert_eq!(fate(GUN, ""), "grows,,30");
    assert_eq!(fate(&format!("{GUN}9992$10014b2o$10014b2o"), "-g 20000"), "unknown,,");
    assert_eq!(fate(&format!("{GUN}9992$9000b2o$9000b2o"), "-g 20000"), "grows,,30");
    // Nothing is run for long enough to reach this one.
    assert_eq!(fate(&format!("{GUN}99999992$100000014b2o$100000014b2o"), "-g 500"), "unknown,,");
}

#[test]
fn an_engine_is_one_row_and_what_lies_beside_it_is_counted() {
    let gun = "yl30_1_5_74055a5f5e513fd2e62fb8d6117d3f03";
    assert_eq!(census(GUN), format!("{gun},1"));
    assert_eq!(census(&format!("{GUN}9$3o9$2o$2o")), format!("xp2_7,1 xs4_33,1 {gun},1"));
    let merged = "life census -p 'Gosper gun' -o a.csv; life census --merge a.csv a.csv --to csv";
    assert!(sh(merged).output().contains(&format!("\n{gun},,2")));
}

#[test]
fn the_ash_of_a_switch_engine_is_the_same_however_long_its_trail() {
    for (name, engine) in [("infinite growth", "yl144_1_16_"), ("time bomb", "yl384_1_59_")] {
        let [early, late] = [0, 5003].map(|start| {
            let start = format!("life -p '{name}' -g {start} --to rle");
            sh(format!("{start} | life census --to csv | cut -d, -f1,3")).output()
        });
        assert!(
            early.contains(engine) && early.contains("xs4_33") && !early.contains("unknown"),
            "{early}"
        );
        assert_eq!(early, late, "{name}");
    }
}

#[test]
fn a_larger_cap_keeps_a_proof() {
    for cap in [4096, 4224, 5001] {
        let line =
            format!("life info -p 'time bomb' -g {cap} --to csv | tail -n 1 | cut -d, -f5-7");
        assert_eq!(sh(line).output(), "grows,,384\n", "{cap}");
    }
}

#[test]
fn a_gun_whose_gliders_are_eaten_far_away_settles_when_the_first_is() {
    let eaten = format!("{GUN}303$324b2o$324bo$325b3o$327bo");
    let found = fate(&eaten, "");
    let lifespan: u64 = found.split(',').nth(1).unwrap().parse().expect(&found);
    assert_eq!(found, format!("settles,{lifespan},30"));
    let at = |age: u64| {
        sh(format!("life -g {age} --to rle | grep -v '^#'")).stdin(format!("{eaten}!")).output()
    };
    assert!(at(lifespan) == at(lifespan + 30) && at(lifespan - 1) != at(lifespan + 29));
}

#[test]
fn what_swells_is_unknown_whatever_the_cap() {
    let line = "life info -p spacefiller -g 1000000000000000000 --to csv 2>/dev/null | tail -n 1 | cut -d, -f5";
    assert_eq!(sh(line).output(), "unknown\n");
}

#[test]
fn a_soup_that_has_settled_keeps_its_population_s_rhythm_for_ever() {
    let soups = "--infinite --random 12 --seed";
    let fates =
        sh(format!("life info {soups} 1..30 --to csv | tail -n +2 | cut -d, -f1,6,7")).output();
    assert_eq!(fates.lines().count(), 30);
    for fate in fates.lines() {
        let numbers: Vec<u64> = fate.split(',').map(|field| field.parse().unwrap_or(1)).collect();
        let [seed, lifespan, period] = numbers[..] else { panic!("{fate}") };
        let populations = |from: u64| {
            let start = format!("life {soups} {seed} -g {from} --to rle");
            sh(format!("{start} | life -g {period} --every 1 --stats | cut -d, -f3")).output()
        };
        assert_eq!(populations(lifespan), populations(lifespan + (period << 40)), "{fate}");
    }
}
