//! Tygem's GIB: header lines such as `\[GAMEDATE=…\]`, and then the game between `\GS` and `\GE`.
//!
//! `INI 0 1 3` gives a handicap of three. `STO 0 2 1 15 3` is a stone: its third number is 1 for
//! Black or 2 for White, and the last two count from 0 at the top left. `SKI` is a pass.

use anyhow::Result;

use super::builder::{Builder, Span, lines};
use crate::go::sgf::GameTree;
use crate::go::{Colour, Move, Score};
use crate::world::Place;

pub fn parse(bytes: &[u8]) -> Result<(GameTree, Vec<String>)> {
    let is_chinese = bytes.windows(14).any(|window| window == b"GIBOKIND=China");
    let (mut game, text) = Builder::new(bytes, if is_chinese { "GBK" } else { "EUC-KR" })?;
    read_header(&mut game, &Header(&text))?;
    read_moves(&mut game, &text)?;
    Ok(game.finish())
}

struct Header<'a>(&'a str);

impl<'a> Header<'a> {
    fn value(&self, key: &str) -> Option<Span<'a>> {
        let opening = format!(r"\[{key}=");
        let line = lines(self.0).find(|line| line.text.starts_with(&opening))?;
        Some(line.after(&opening)?.before(r"\]")).filter(|value| !value.text.is_empty())
    }

    /// One item of a header that is a list, such as `GRLT:3` in `GAMEINFOMAIN`.
    fn item(&self, key: &str, label: &str) -> Option<Span<'a>> {
        let item = self.value(key)?.after(&format!(",{label}"))?.before(",");
        Some(item).filter(|item| !item.text.is_empty())
    }

    /// Newer files state a fact in `GAMEINFOMAIN`, and older ones only by a letter in `GAMETAG`.
    fn fact(&self, name: &str, letter: &str) -> Option<Span<'a>> {
        self.item("GAMEINFOMAIN", &format!("{name}:")).or_else(|| self.item("GAMETAG", letter))
    }
}

fn tenths(span: Span) -> Result<Score> {
    let tenths: i16 = span.parse("tenths of a point, such as 65")?;
    Ok(Score((10 * i32::from(tenths)).into()))
}

fn read_header(game: &mut Builder, header: &Header) -> Result<()> {
    if let Some(size) = header.item("GAMEINFOMAIN", "LINE:") {
        game.size(size)?;
    }
    for (colour, key) in [(Colour::Black, "GAMEBLACKNAME"), (Colour::White, "GAMEWHITENAME")] {
        let Some(Span { text, place }) = header.value(key) else { continue };
        let with_rank = text.strip_suffix(')').and_then(|text| text.rsplit_once('('));
        let (name, rank) = with_rank.unwrap_or((text, ""));
        game.player(colour, name, rank, place)?;
    }
    for (name, key) in [("GN", "GAMENAME"), ("PC", "GAMEPLACE"), ("GC", "GAMECOMMENT")] {
        header.value(key).map_or(Ok(()), |value| game.info(name, value.text, value.place))?;
    }
    if let Some(date) = header.value("GAMEDATE").or_else(|| header.value("GAMETAG")?.after("C")) {
        game.date(date)?;
    }
    if let Some(komi) = header.fact("GONGJE", "G").or_else(|| header.value("GAMEGONGJE")) {
        game.korean_komi(tenths(komi)?, komi.place)?;
    }
    if let Some(given) = header.fact("DUM", "D").filter(|given| given.text != "0") {
        game.note(given.place, "the points in DUM are not part of the komi; --komi sets another");
    }
    let Some(code) = header.fact("GRLT", "W") else { return Ok(()) };
    let margin = || {
        header
            .fact("ZIPSU", "Z")
            .map_or(Ok(String::new()), |it| tenths(it).map(|it| it.to_string()))
    };
    let result = match code.text {
        "0" => format!("B+{}", margin()?),
        "1" => format!("W+{}", margin()?),
        "3" => "B+R".into(),
        "4" => "W+R".into(),
        "7" => "B+T".into(),
        "8" => "W+T".into(),
        _ => return Ok(()),
    };
    game.info("RE", &result, code.place)
}

fn read_moves(game: &mut Builder, text: &str) -> Result<()> {
    let end = Place::line(text.lines().count() as u64);
    let mut lines = lines(text);
    if !lines.any(|line| line.text == r"\GS") {
        return Err(end.error(r"the record ends in its header; expected '\GS' and the moves"));
    }
    let mut to_move = Colour::Black;
    let mut first_unknown = None;
    while let Some(line) = lines.next() {
        let [command, _, _, argument, column, row] = line.words();
        let play = match command.text {
            r"\GE" => {
                if let Some(place) = first_unknown {
                    game.note(place, "lines that are not INI, STO or SKI were skipped");
                }
                if let Some(line) = lines.find(|line| line.text.starts_with("STO")) {
                    game.note(line.place, r"moves after '\GE' were not played");
                }
                return Ok(());
            }
            "INI" if game.moves() > 0 => return Err(command.unexpected("a move, STO or SKI")),
            "INI" => {
                if game.fixed_handicap(argument)? > 0 {
                    to_move = Colour::White;
                }
                continue;
            }
            "STO" => {
                to_move = match argument.text {
                    "1" => Colour::Black,
                    "2" => Colour::White,
                    _ => return Err(argument.unexpected("1 for Black or 2 for White")),
                };
                let column = column.parse("a column, counted from 0")?;
                Move::Play(game.point(column, row.parse("a row, counted from 0")?, line)?)
            }
            "SKI" => Move::Pass,
            word => {
                // The game opens with two lines of bare numbers.
                if word.starts_with(|symbol: char| !symbol.is_ascii_digit()) {
                    first_unknown.get_or_insert(line.place);
                }
                continue;
            }
        };
        game.play(to_move, play, line.place)?;
        to_move = to_move.opponent();
    }
    game.note(end, r"the record lacks its last '\GE', so it may be cut short");
    Ok(())
}
