//! Pandanet's UGF, or UGI: sections such as `[Header]`, with `Key=value` lines, and `[Data]`.
//!
//! In `QP,B1,7,0`, `QP` is a column and a row counted from `A`, `B` is the colour, and 7 numbers
//! the move. A stone numbered 0 is set out before play. Rows count from the bottom if the header
//! says `CoordinateType=IGS`, and else from the top. A pass is in column `Y` or `Z`.

use anyhow::Result;

use super::builder::{Builder, Span, lines};
use crate::go::sgf::GameTree;
use crate::go::{Colour, Move, Score};
use crate::world::Place;

pub fn parse(bytes: &[u8]) -> Result<(GameTree, Vec<String>)> {
    let mut byte_lines = bytes.split(|&byte| byte == b'\n');
    let likely = match byte_lines.find_map(|line| line.trim_ascii().strip_prefix(b"Lang=")) {
        Some([b'G', b'B', ..] | b"CN") => "GBK",
        Some(b"BIG5" | b"TW") => "Big5",
        Some([b'K', ..]) => "EUC-KR",
        Some(b"EUC") => "EUC-JP",
        _ => "Shift_JIS",
    };
    let (mut game, text) = Builder::new(bytes, likely)?;
    if !lines(&text).any(|line| line.text == "[Data]") {
        let end = Place::line(text.lines().count() as u64);
        return Err(end.error("the record ends in its header; expected '[Data]' and the moves"));
    }
    read_header(&mut game, &text)?;
    let is_from_bottom = header(&text, "CoordinateType").is_some_and(|kind| kind.text == "IGS");
    for line in section(&text, "[Data]").filter(|line| !line.text.starts_with('#')) {
        read_stone(&mut game, line, is_from_bottom)?;
    }
    read_review(&mut game, &text)?;
    Ok(game.finish())
}

/// The lines of a section that are not blank.
fn section<'a>(text: &'a str, heading: &str) -> impl Iterator<Item = Span<'a>> {
    let is_heading = |line: &Span| {
        let name = line.text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        name.is_some_and(|name| name.bytes().all(|byte| byte.is_ascii_alphabetic()))
    };
    let body = lines(text).skip_while(move |line| line.text != heading).skip(1);
    body.take_while(move |line| !is_heading(line)).filter(|line| !line.text.is_empty())
}

fn header<'a>(text: &'a str, key: &str) -> Option<Span<'a>> {
    let mut pairs = section(text, "[Header]").map(|line| line.fields('='));
    let [_, value] = pairs.find(|[found, _]| found.text == key)?;
    Some(value).filter(|value| !value.text.is_empty())
}

fn read_header(game: &mut Builder, text: &str) -> Result<()> {
    if let Some(crypt) = header(text, "Crypt").filter(|crypt| crypt.before(",").text != "0") {
        return Err(crypt.place.error("the record is encrypted; save it as plain UGF or as SGF"));
    }
    header(text, "Size").map_or(Ok(()), |size| game.size(size))?;
    for (colour, key) in [(Colour::Black, "PlayerB"), (Colour::White, "PlayerW")] {
        let Some([name, rank, _]) = header(text, key).map(|it| it.fields(',')) else { continue };
        game.player(colour, name.text, rank.text, name.place)?;
    }
    for (name, key) in [("GN", "Title"), ("PC", "Place"), ("CP", "Copyright"), ("GC", "Comment")] {
        let Some(value) = header(text, key) else { continue };
        game.info(name, value.text.trim_matches(','), value.place)?;
    }
    header(text, "Date").map_or(Ok(()), |date| game.date(date))?;
    if let Some(rules) = header(text, "Rule") {
        let name = match rules.text {
            "JPN" => "Japanese",
            "CHN" => "Chinese",
            other => other,
        };
        game.info("RU", name, rules.place)?;
    }
    if let Some([stones, komi, _]) = header(text, "Hdcp").map(|it| it.fields(',')) {
        if stones.parse::<u16>("the number of handicap stones, such as 0")? >= 2 {
            game.info("HA", stones.text, stones.place)?;
        }
        if !komi.text.is_empty() {
            let points: Score = komi.parse("the komi, such as 6.50")?;
            game.info("KM", &points.to_string(), komi.place)?;
        }
    }
    let Some([winner, how, _]) = header(text, "Winner").map(|it| it.fields(',')) else {
        return Ok(());
    };
    let reason = match how.text {
        "C" | "R" => "R".into(),
        "T" | "F" => how.text.into(),
        margin => margin.parse::<Score>().map(|margin| margin.to_string()).unwrap_or_default(),
    };
    match winner.text {
        "B" | "W" => game.info("RE", &format!("{}+{reason}", winner.text), winner.place),
        "D" => game.info("RE", "Draw", winner.place),
        _ => Ok(()),
    }
}

fn read_stone(game: &mut Builder, line: Span, is_from_bottom: bool) -> Result<()> {
    let [letters, player, number, _] = line.fields(',');
    let [column @ b'A'..=b'Z', row @ b'A'..=b'Z'] = *letters.text.as_bytes() else {
        return Err(line.unexpected("a move such as QP,B1,1,0"));
    };
    let colour = match player.text.as_bytes() {
        [b'B', ..] => Colour::Black,
        [b'W', ..] => Colour::White,
        _ => return Err(player.unexpected("B1 for Black or W1 for White")),
    };
    let is_setup = number.parse::<u32>("the number of the move")? == 0;
    let row = i16::from(row - b'A');
    let row = if is_from_bottom { game.shape().height() - 1 - row } else { row };
    match game.point((column - b'A').into(), row, letters) {
        Ok(point) if is_setup => game.set_up(colour, point, line.place),
        Ok(point) => game.play(colour, Move::Play(point), line.place),
        Err(_) if column >= b'Y' && !is_setup => game.play(colour, Move::Pass, line.place),
        Err(error) => Err(error),
    }
}

/// A review numbers its nodes from 1 for the empty board, and those of the game come first.
fn read_review(game: &mut Builder, text: &str) -> Result<()> {
    let mut lines = section(text, "[ReviewComment]").peekable();
    while let Some(heading) = lines.next() {
        let mut comment = String::new();
        while let Some(line) = lines.next_if(|line| !line.text.starts_with(".Comment,")) {
            comment.extend([line.text, "\n"]);
        }
        let node = heading.after(".Comment,").and_then(|it| it.text.parse::<usize>().ok());
        if let Some(moves) = node.and_then(|node| node.checked_sub(1)) {
            game.comment(moves, comment.trim_end(), heading.place)?;
        }
    }
    let variation = section(text, "[ReviewNode]").find(|line| line.text.starts_with("VARIATION"));
    if let Some(line) = variation.or_else(|| section(text, "[Figure]").next()) {
        game.note(line.place, "the variations and figures of a review are not read");
    }
    Ok(())
}
