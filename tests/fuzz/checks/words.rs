//! Whatever is accepted as a rule, a number, a request or a census means the same when spelled plainly.

use std::fmt::Debug;
use std::io::Cursor;

use crate::cli::values;
use crate::format;
use crate::format::printout::{Key, Printout};
use crate::go::{BoardShape, Move, Score};
use crate::interactive::{go_request, request::Request};
use crate::rule::{Family, RuleChoice, RuleString};
use crate::run::Seeds;
use crate::view::{Report, ReportFormat, Value};
use crate::world::{Grid, Point, Rect, Size, Space, Topology, parse_count};

fn check<T: PartialEq + Debug, E: Debug>(
    text: &str,
    parse: impl Fn(&str) -> Result<T, E>,
    spell: impl Fn(&T) -> String,
) {
    if let Ok(value) = parse(text) {
        let plain = spell(&value);
        assert_eq!(parse(&plain).expect(&plain), value, "{text:?} as {plain:?}");
    }
}

pub fn rule(bytes: &[u8]) {
    check(&String::from_utf8_lossy(bytes), str::parse, RuleString::to_string);
}

pub fn numbers(bytes: &[u8]) {
    let text = &*String::from_utf8_lossy(bytes);
    check(text, parse_count, u64::to_string);
    check(text, str::parse, Point::to_string);
    check(text, str::parse, Size::to_string);
    check(text, str::parse, Score::to_string);
    check(text, str::parse, |rect: &Rect| format!("{},{}", rect.corner, rect.size));
    check(
        text,
        |text| values::seeds(text).map(Seeds::all),
        |seeds| format!("{}..{}", seeds.start(), seeds.end()),
    );
    check(text, values::memory, u64::to_string);
    check(text, values::interval, |every| every.to_string());
    drop((values::densities(text), values::frame_rate(text), values::paste(text)));
    drop(text.parse::<crate::go::MoveRange>());
    // Whatever a pattern is called, its file stays in the folder that the template gives.
    if let Ok(template) = text.parse::<crate::run::template::Template>() {
        let depth = |name| template.numbered(name, 1).to_string_lossy().matches('/').count();
        assert_eq!(depth(text), depth("plain"), "{text:?}");
    }
    check(text, |text| crate::go::RuleSet::named(text).ok_or(()), ToString::to_string);
    // Where the standard library can read it exactly too, we must agree.
    if let (Ok(count @ ..1_000_000_000_000_000), Ok(real)) =
        (parse_count(text), text.trim().parse::<f64>())
    {
        assert_eq!(count as f64, real, "{text:?}");
    }
}

pub fn prompt(bytes: &[u8]) {
    let text = &*String::from_utf8_lossy(bytes);
    check(text, Request::parse, |request| match request {
        Request::Advance(count) => count.to_string(),
        Request::Back(count) => format!("back {count}"),
        Request::Toggle(at) => format!("toggle {at}"),
        Request::Paste(at, source) => format!("paste {at},\"{source}\""),
        Request::Rule(RuleChoice { rule, space }) if !matches!(rule.family(), Family::File(_)) => {
            match *space {
                None => format!("rule {rule}"),
                Some(Space::Plane) => format!("rule {rule}:P0,0"),
                Some(space) => format!("rule {}", RuleString { rule: *rule, space }),
            }
        }
        _ => text.into(),
    });
    let size = Size::new(1 + bytes.len() as u64 % 52, 19);
    let shape = BoardShape::new(size, Topology::Bounded).unwrap();
    let names = |points: &[_]| {
        Vec::from_iter(points.iter().map(|&at| shape.name(Move::Play(at)))).join(" ")
    };
    check(
        text,
        |text| go_request::Request::parse(text, shape),
        |request| match request {
            go_request::Request::Points(points) => names(points),
            go_request::Request::Seki(points) => format!("seki {}", names(points)),
            _ => text.into(),
        },
    );
}

pub fn census(bytes: &[u8]) {
    let counts = |bytes: &[u8]| {
        let tally = format::census::read(Box::new(Cursor::new(bytes.to_vec())));
        tally.map(|census| census.tally.ranked())
    };
    let Ok(ranked) = counts(bytes) else { return };
    let mut report = Report::new(ReportFormat::Csv, &["apgcode", "name", "count"]);
    let mut csv = b"apgcode,name,count\n".to_vec();
    for (code, entry) in &ranked {
        let row: [Value; 3] =
            [code.as_str().into(), entry.name.as_deref().unwrap_or("").into(), entry.count.into()];
        report.write_row(&mut csv, &row).unwrap();
    }
    let back = counts(&csv).unwrap_or_else(|error| panic!("{error:#}\n{}", csv.escape_ascii()));
    assert!(
        back.iter()
            .map(|(code, entry)| (code, entry.count))
            .eq(ranked.iter().map(|(code, entry)| (code, entry.count)))
    );
}

/// The first byte gives the size. A grid that is found has that size, and is found again by its habit.
pub fn printout(bytes: &[u8]) {
    let Some((sides, text)) = bytes.split_first() else { return };
    let size = Size::new(u64::from(sides & 3) + 1, u64::from(sides >> 2 & 3) + 1);
    let Some(printout) = Printout::new(text) else { return };
    let Some(found) = printout.grids(size).unwrap() else { return };
    let dead = Grid::new(size).unwrap();
    let mut key = Key::default();
    key.learn(&found, found.last(), Default::default(), [dead.view(); 2]);
    for grid in &found.grids {
        let document = key.document(&found, grid).unwrap();
        assert_eq!(document.frame.unwrap().size == size, grid.has_the_size);
    }
    assert!(printout.last_grid(size, found.habit, &key).unwrap().is_some());
}

pub fn populations(bytes: &[u8]) {
    let read = |bytes: Vec<u8>| {
        let rows = format::populations::read(Box::new(Cursor::new(bytes))).ok()?;
        Some(Vec::from_iter(rows.iter().map(|row| (row.generation, row.population))))
    };
    let Some(rows) = read(bytes.into()) else { return };
    let plain =
        String::from_iter(rows.iter().map(|(generation, count)| format!("{generation},{count}\n")));
    assert_eq!(read(plain.into()), Some(rows));
}

/// Only a question mark makes a cell unknown, and no rule of a list is empty.
pub fn search_input(bytes: &[u8]) {
    let source = || Box::new(Cursor::new(bytes.to_vec()));
    assert!(format::rule_list::read(source()).flatten().all(|(rule, _)| !rule.is_empty()));
    crate::system::memory::with_budget(64 << 20, || {
        let options =
            format::ReadOptions { rule_overridden: true, states: Some(2), ..Default::default() };
        if let Ok(document) = format::read_with_unknown_cells(source(), options)
            && bytes.is_ascii()
            && !bytes.contains(&b'?')
        {
            assert!(document.cells.highest_state().unwrap_or(0) < format::UNKNOWN_STATE);
        }
    });
}
