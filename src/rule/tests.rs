use super::*;
use crate::world::Space;

fn read(text: &str) -> RuleString {
    text.parse().unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
fn is_spelled(text: &str, canonical: &str) {
    assert_eq!(read(text).to_string(), canonical, "{text}");
    assert_eq!(read(canonical).rule, read(text).rule, "{text}");
}

#[track_caller]
fn is_refused(texts: &[&str], reason: &str) {
    for text in texts {
        let message = text.parse::<RuleString>().expect_err(text).to_string();
        assert!(message.contains(&format!("{text:?}")) && message.contains(reason), "{message}");
    }
}

#[test]
fn conway_s_rule_has_many_spellings() {
    for text in "B3/S23 b3s23 S23/B3 s23b3 B3/23 23/B3 S23/3 23/3 B33/S32 B3_S23 LIFE".split(' ') {
        is_spelled(text, "B3/S23");
        assert_eq!(read(text), RuleString { rule: Rule::LIFE, space: Space::Plane });
    }
    is_spelled(" B3 / S23 ", "B3/S23");
}

#[test]
fn either_half_may_be_missing_and_survival_comes_first_without_initials() {
    for (text, canonical) in
        [("3/23", "B23/S3"), ("B234", "B234/S"), ("S23", "B/S23"), ("/", "B/S"), ("/2", "B2/S")]
    {
        is_spelled(text, canonical);
    }
}

#[test]
fn a_name_is_its_rule_in_any_case() {
    for (name, counts) in names::NAMES {
        is_spelled(&name.to_uppercase(), counts);
    }
    is_spelled("day-and-night", "B3678/S34678");
}

#[test]
fn history_and_super_mark_a_rule() {
    for text in ["LifeHistory", "lifesuper", "B3/S23History:T5,5"] {
        assert!(read(text).rule.hides_marks() && read(text).rule.counted() == Rule::LIFE, "{text}");
    }
}

#[test]
fn v_and_h_count_only_their_own_neighbours() {
    let heard =
        |text| (0..9).filter(|bit| read(text).rule.next(1 << bit)).map(|b| 1 << b).sum::<usize>();
    assert_eq!([heard("B1/S"), heard("B1/SV"), heard("b1h")], [0o757, 0o252, 0o653]);
    is_spelled("34/2h", "B2/S34H");
    is_spelled("b2s013v", "B2/S013V");
}

#[test]
fn every_arrangement_has_a_letter_of_its_count_and_every_letter_an_arrangement() {
    for count in 0..=8 {
        let arrangements = (0..NEIGHBOURHOODS).filter(|&n| Neighbours::Moore.alive_in(n) == count);
        let mut found: Vec<_> = arrangements.map(hensel::letter).collect();
        found.sort();
        found.dedup();
        assert_eq!(found.contains(&None), count % 8 == 0);
        assert_eq!(found.into_iter().flatten().collect::<String>(), hensel::letters(count));
    }
}

#[test]
fn letters_are_written_sorted_and_in_the_shorter_form() {
    is_spelled("b2-A/s12", "B2-a/S12");
    is_spelled("B2nkiec/S1ec", "B2-a/S1");
    is_spelled("B4-qjrtwz/S2-", "B4aceikny/S2");
    is_spelled("B22a/S1-ce", "B2/S");
}

#[test]
fn a_map_is_written_back_as_it_came() {
    let conway =
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
    assert_eq!(read(conway).rule, Rule::LIFE);
    for text in [conway, "MAPa+/Z9w", "MAPAbc/defghijklmnopq+r/g"] {
        is_spelled(text, text);
        is_spelled(&format!("{text}=="), text);
    }
    assert!(read("MAPgAAAAA").rule.has_b0());
}

#[test]
fn a_grid_is_written_in_full_with_its_shift_reduced() {
    for (suffix, canonical) in [
        (":t10", ":T10,10"),
        (":P10,8", ":P10,8"),
        (":T10+13,8", ":T10+3,8"),
        (":T10,8-3", ":T10,8-3"),
        (":T10+10,8", ":T10,8"),
        (":K10,8", ":K10,8*"),
        (":K10*+3,8", ":K10*+1,8"),
        (":K9*+1,8", ":K9*,8"),
        (":C10,8", ":C10,8"),
        (":S10", ":S10"),
        (":T0,68", ":T0,68"),
        (":p7,0", ":P7,0"),
        (":T0,0", ""),
        (":", ""),
    ] {
        is_spelled(&format!("23/3{suffix}"), &format!("B3/S23{canonical}"));
    }
}

#[test]
fn other_families_are_written_as_golly_writes_them() {
    for text in ["345/2/4", "B2/S345/C4", "B2/S345/4", "g4b2s345", "Star Wars"] {
        is_spelled(text, "345/2/4");
    }
    for (text, canonical) in [
        ("12/34/3v", "12/34/3V"),
        ("23/3/2", "B3/S23"),
        ("MAPAAAAAA/3", "MAPAAAAAA/3"),
        ("5,34,45,34,58:t50", "R5,C0,M1,S34..58,B34..45,NM:T50,50"),
        ("r3,c2,s12,0,7-11,b8,nm", "R3,C0,S0,7-12,B8"),
        ("R1,C3,S,B1,N@5a", "R1,C3,S,B1,N@5A"),
        ("w30", "W30"),
    ] {
        is_spelled(text, canonical);
    }
    assert_eq!(read("B36/S23").rule.marked(Marks::Super).to_string(), "B36/S23Super");
}

#[test]
fn a_mistake_in_another_family_is_named() {
    is_refused(&["345/2/257", "/2/1"], "2 to 256 states");
    is_refused(&["R501,C0,S1,B1", "R0,C0,S1,B1", "R51,C0,S1,B1,NG"], "must be from 1 to");
    is_refused(&["R1,C0,S1,B10"], "count of 10");
    is_refused(&["R1,C0,S3-2,B1"], "rising");
    is_refused(&["R1,C0,S1,B1,NQ"], "no known kind");
    is_refused(&["R2,C0,S1,B1,N@FF", "R1,C0,S1,B1,NW11"], "digits, and not");
    is_refused(&["W31", "W256"], "even number");
    is_refused(&["/2/3History"], "two states");
    is_refused(&["JvN29"], "built in");
    is_refused(&["Life:T0,5+1"], "tube");
}

#[test]
fn a_mistake_is_named() {
    is_refused(&["B9/S23", "B5/SV", "B7/SH"], "cannot have");
    is_refused(&["B1k/S"], "no 1k");
    is_refused(&["B0c/S"], "one arrangement");
    is_refused(&["B2a/SH"], "only o, m and p");
    is_refused(&["3"], "birth");
    is_refused(&["B3/S23/x", "B3/B3", "B3/S2é"], "found");
    is_refused(&["MAPAAAA"], "4 characters");
    is_refused(&["", ":T5"], "empty");
    is_refused(&["Life:X5", "Life:é"], "kind");
    is_refused(&["Life:T5,x", "Life:T2000000001", "Life:T5,5,5", "Life:T-5"], "no number");
    is_refused(&["Life:T5*,5", "Life:K4*,4*"], "takes a *");
    is_refused(&["Life:T5+1,5+1", "Life:K4+1,4*", "Life:P5+1,5"], "shifts");
    is_refused(&["Life:S5,6"], "square");
    is_refused(&["Life:K0,5"], "at least 1");
}
