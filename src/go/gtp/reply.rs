//! Reads an engine's reply, which is `=` or `?`, some text, and an empty line.
//!
//! Many engines print a banner or their thoughts as well, so lines before a reply are passed over.

use std::io::BufRead;

use anyhow::{Result, ensure};

use crate::world::excerpt;

/// This is many times the longest reply that we ask for, which is a list of every point.
const LONGEST_REPLY: u64 = 64 << 10;

/// A program that prints this much without replying is assumed not to speak GTP.
const LONGEST_CHATTER: u64 = 16 << 20;

#[derive(Debug, PartialEq, Eq)]
pub enum Reply {
    Done(String),
    Refused(String),
}

#[derive(Debug, PartialEq, Eq)]
pub enum Heard {
    Reply(Reply),
    /// The input ended first. This is the last line of chatter, if there was any.
    End(Option<String>),
}

/// Whether the line starts a reply. A line of `=====` in a banner does not, nor does an arrow.
fn starts_reply(line: &str) -> bool {
    line.strip_prefix(['=', '?']).is_some_and(|rest| !rest.starts_with(['=', '?', '>', '-']))
}

/// Takes one reply from `input`, and no more.
pub fn read_reply(input: impl BufRead) -> Result<Heard> {
    let mut input = input.take(LONGEST_CHATTER);
    let mut chatter = None;
    let mut reply = loop {
        let Some(line) = read_line(&mut input)? else {
            ensure!(
                input.limit() > 0,
                "it printed {} MiB and no reply; start it in its GTP mode, as with --mode gtp",
                LONGEST_CHATTER >> 20,
            );
            return Ok(Heard::End(chatter));
        };
        if starts_reply(&line) {
            break line;
        } else if !line.is_empty() {
            chatter = Some(excerpt(&line).into());
        }
    };
    input.set_limit(LONGEST_REPLY.saturating_sub(reply.len() as u64));
    loop {
        let Some(line) = read_line(&mut input)? else {
            ensure!(input.limit() > 0, "its reply is longer than {} KiB", LONGEST_REPLY >> 10);
            return Ok(Heard::End(None));
        };
        if line.is_empty() {
            break;
        }
        reply.extend(["\n", &line]);
    }
    // Digits right after the sign number the reply.
    let text = reply[1..].trim_start_matches(|symbol: char| symbol.is_ascii_digit()).trim().into();
    Ok(Heard::Reply(if reply.starts_with('=') { Reply::Done(text) } else { Reply::Refused(text) }))
}

/// The next line without the blanks around it, unless the input ends before the line does.
fn read_line(input: &mut impl BufRead) -> Result<Option<String>> {
    let mut line = Vec::new();
    input.read_until(b'\n', &mut line)?;
    let text = || String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().into();
    Ok(line.ends_with(b"\n").then(text))
}

#[cfg(test)]
mod tests {
    use std::io::{BufReader, Read, repeat};

    use rand::rngs::Xoshiro256PlusPlus;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn replies_are_taken_one_at_a_time() {
        let mut input =
            &b"=====\nHello\n\n= D4\n\nthinking\n=7 A1\r\nB2\r\n\r\n? illegal move\n\n=\n\n= cut\n"
                [..];
        for reply in [
            Heard::Reply(Reply::Done("D4".into())),
            Heard::Reply(Reply::Done("A1\nB2".into())),
            Heard::Reply(Reply::Refused("illegal move".into())),
            Heard::Reply(Reply::Done("".into())),
            Heard::End(None),
        ] {
            assert_eq!(read_reply(&mut input).unwrap(), reply);
        }
    }

    #[test]
    fn endless_output_is_cut_off() {
        for (start, limit) in [("", "16 MiB"), ("= A1\n", "64 KiB")] {
            let endless = BufReader::new(start.as_bytes().chain(repeat(b'a')));
            assert!(read_reply(endless).unwrap_err().to_string().contains(limit));
        }
    }

    #[test]
    fn whatever_the_bytes_a_reply_ends_at_a_line_s_end() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for _ in 0..20_000 {
            let bytes: Vec<u8> = (0..rng.random_range(0..12))
                .map(|_| *b"==?\n\n\n\r 7a\xc3\xa9\0".choose(&mut rng).unwrap())
                .collect();
            let mut rest = &bytes[..];
            if let Ok(Heard::Reply(_)) = read_reply(&mut rest) {
                assert_eq!(bytes[bytes.len() - rest.len() - 1], b'\n', "{bytes:?}");
            }
        }
    }
}
