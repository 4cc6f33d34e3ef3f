//! Reads an engine's reply, which is `=` or `?`, some text, and an empty line.

use std::io::BufRead;

use anyhow::{Result, bail, ensure};

use crate::world::excerpt;

/// This is many times the longest reply that we ask for, which is a list of every point.
const LONGEST_REPLY: u64 = 64 << 10;

#[derive(Debug, PartialEq, Eq)]
pub enum Reply {
    Done(String),
    Refused(String),
}

/// Takes one reply from `input`, and no more. Gives `None` if the input ends first.
pub fn read_reply(input: impl BufRead) -> Result<Option<Reply>> {
    let mut input = input.take(LONGEST_REPLY);
    let mut reply = String::new();
    loop {
        let mut line = Vec::new();
        input.read_until(b'\n', &mut line)?;
        if line.last() != Some(&b'\n') {
            ensure!(input.limit() > 0, "its reply is longer than {} KiB", LONGEST_REPLY >> 10);
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&line);
        match (reply.is_empty(), line.trim_start_matches('\u{feff}').trim()) {
            (true, "") => {}
            (true, line) if !line.starts_with(['=', '?']) => {
                bail!(
                    "it said '{}', which is not GTP; start it in its GTP mode, as with --mode gtp",
                    excerpt(line)
                )
            }
            (false, "") => break,
            (_, line) => reply.extend([line, "\n"]),
        }
    }
    // Digits right after the sign number the reply.
    let text = reply[1..].trim_start_matches(|symbol: char| symbol.is_ascii_digit()).trim().into();
    Ok(Some(if reply.starts_with('=') { Reply::Done(text) } else { Reply::Refused(text) }))
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn replies_are_taken_one_at_a_time() {
        let mut input = &b"\n= D4\n\n=7 A1\r\nB2\r\n\r\n? illegal move\n\n=\n\n= cut\n"[..];
        for reply in [
            Some(Reply::Done("D4".into())),
            Some(Reply::Done("A1\nB2".into())),
            Some(Reply::Refused("illegal move".into())),
            Some(Reply::Done("".into())),
            None,
        ] {
            assert_eq!(read_reply(&mut input).unwrap(), reply);
        }
    }

    #[test]
    fn endless_output_is_cut_off() {
        for byte in [b'\n', b'='] {
            let endless = std::io::BufReader::new(std::io::repeat(byte));
            assert!(read_reply(endless).unwrap_err().to_string().contains("64 KiB"));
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
            if let Ok(Some(_)) = read_reply(&mut rest) {
                assert_eq!(bytes[bytes.len() - rest.len() - 1], b'\n', "{bytes:?}");
            }
        }
    }
}
