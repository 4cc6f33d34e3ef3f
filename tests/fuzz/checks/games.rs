//! Whatever is read as a game of Go is the same game when it has been written and read again.

use crate::go::{Format, Options, ReadError, Record, RecordSource};
use crate::reply::{Heard, Reply, read_reply};

const MOST_GAMES: usize = 4;

fn games(bytes: &[u8], options: Options) -> Vec<Result<Record, ReadError>> {
    RecordSource::read(bytes)
        .map_or(Vec::new(), |source| source.games(&options).take(MOST_GAMES).collect())
}

fn written(record: &Record, format: Format) -> String {
    let mut bytes = Vec::new();
    format.write(&mut bytes, record).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn check_round_trips(bytes: &[u8], lenient: bool) {
    let options = Options { lenient, ..Options::default() };
    for record in games(bytes, options).into_iter().flatten() {
        let diagram = written(&record, Format::Diagram);
        let sgf = written(&record, Format::Sgf);
        for text in [&sgf, &diagram] {
            let mut back = games(text.as_bytes(), options);
            assert_eq!(back.len(), 1, "{text}");
            let back = back.remove(0).unwrap_or_else(|error| panic!("{error:?}\n{text}"));
            assert_eq!(written(&back, Format::Diagram), diagram, "{text}");
        }
        let page = written(&record, Format::Html { is_live: false });
        assert_eq!(page.matches("<script").count(), 1, "{page}");
        let back = games(page.as_bytes(), options).remove(0).unwrap();
        assert_eq!(written(&back, Format::Diagram), diagram, "{page}");
        let picture = written(&record, Format::Svg(None));
        assert!(!picture.contains("<script") && !picture.contains('\u{1b}'), "{picture}");
    }
}

pub fn sgf(bytes: &[u8]) {
    check_round_trips(&[b"(;", bytes].concat(), bytes.len() % 2 == 1);
}

pub fn gib(bytes: &[u8]) {
    check_round_trips(&[b"\\HS\n", bytes].concat(), bytes.len() % 2 == 1);
}

/// NGF has no signature, so only its seeds lead the fuzzer to it.
pub fn ngf(bytes: &[u8]) {
    check_round_trips(bytes, bytes.len() % 2 == 1);
}

pub fn ugf(bytes: &[u8]) {
    check_round_trips(&[b"[Header]\n", bytes].concat(), bytes.len() % 2 == 1);
}

pub fn page(bytes: &[u8]) {
    let opening = b"<!DOCTYPE html>\n<pre id=\"sgf-record\" hidden>";
    check_round_trips(&[opening, bytes].concat(), bytes.len() % 2 == 1);
}

/// Diagrams, bare rows and lists of points.
pub fn board(bytes: &[u8]) {
    check_round_trips(bytes, bytes.len() % 2 == 1);
}

/// A reply takes whole lines, and is the same when an engine says just that.
pub fn gtp(bytes: &[u8]) {
    let mut rest = bytes;
    while let Ok(Heard::Reply(reply)) = read_reply(&mut rest) {
        assert_eq!(bytes[bytes.len() - rest.len() - 1], b'\n');
        let again = match &reply {
            Reply::Done(text) => format!("= {text}\n\n"),
            Reply::Refused(text) => format!("? {text}\n\n"),
        };
        assert_eq!(read_reply(again.as_bytes()).unwrap(), Heard::Reply(reply));
    }
}
