//! WBaduk's NGF: a header whose lines are known by their order, and then a line for each move.
//!
//! In `PMABBREER`, `AB` numbers the move, `B` is its colour, and `RE` is its column and row, which
//! count from `B` at the top left. `AA` is a pass. An older layout starts each header line with `GI`.

use anyhow::Result;

use super::builder::{Builder, Span, lines};
use crate::go::sgf::GameTree;
use crate::go::{Colour, Move, Score};
use crate::world::Place;

const HEADER_LINES: usize = 12;

pub fn is_ngf(bytes: &[u8]) -> bool {
    let lines = bytes.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    let lines = Vec::from_iter(lines.take(HEADER_LINES + 2));
    let is_move = |line: &&[u8]| matches!(line, [b'P', b'M', _, _, b'B' | b'W', _, _, _, _]);
    let is_number = |index: usize| {
        lines
            .get(index)
            .is_some_and(|line| str::from_utf8(line).is_ok_and(|it| it.parse::<u32>().is_ok()))
    };
    // A game with no moves is recognised by its size, handicap and number of moves.
    let looks_like_it = lines.iter().any(is_move) || [1, 5, 11].into_iter().all(is_number);
    // These could also be the lines of a comment in SGF.
    looks_like_it && !lines.iter().any(|line| line.windows(2).any(|pair| pair == b"(;"))
}

/// Where each fact stands among the lines of the header, counted from 0.
struct Layout {
    size: usize,
    white: usize,
    black: usize,
    handicap: usize,
    komi: usize,
    date: usize,
    moves: usize,
    result: Option<usize>,
}

const USUAL: Layout = Layout {
    size: 1,
    white: 2,
    black: 3,
    handicap: 5,
    komi: 7,
    date: 8,
    moves: 11,
    result: Some(10),
};
const OLDER: Layout =
    Layout { size: 6, white: 1, black: 2, handicap: 7, komi: 9, date: 5, moves: 10, result: None };

pub fn parse(bytes: &[u8]) -> Result<(GameTree, Vec<String>)> {
    let (mut game, text) = Builder::new(bytes, "EUC-KR")?;
    let is_older = lines(&text).take(2).all(|line| line.text.starts_with("GI"));
    let layout = if is_older { OLDER } else { USUAL };
    let header = lines(&text).take(layout.moves + 1);
    let header =
        Vec::from_iter(header.map(|line| line.after("GI").filter(|_| is_older).unwrap_or(line)));
    let Some(stated) = header.get(layout.moves) else {
        let fault = format!("the record ends in its header; expected {} lines", layout.moves + 1);
        return Err(Place::line(header.len() as u64).error(fault));
    };
    read_header(&mut game, &header, &layout)?;
    if is_older {
        let doubt = "this older NGF does not say who is White; the first player was taken";
        game.note(header[layout.white].place, doubt);
    }
    let moves: usize = stated.parse("the number of moves")?;
    let mut result = layout.result.map(|index| header[index]);
    for line in lines(&text).skip(header.len()) {
        if line.text.starts_with("PM") {
            read_move(&mut game, line)?;
        } else if let Some(rest) = line.after("IDB[") {
            let [number, comment] = rest.before("[EndTxt]").fields(']');
            let number = number.parse("the number of a move")?;
            game.comment(number, comment.text, comment.place)?;
            // The older layout has its result only as a comment on the last move.
            result = result.or((number == moves).then_some(comment));
        }
    }
    if let Some(Span { text, place }) = result {
        game.info("RE", &sgf_result(text).unwrap_or_default(), place)?;
    }
    if game.moves() != moves {
        let found = game.moves();
        game.note(stated.place, &format!("the record says {moves} moves, and holds {found}"));
    }
    Ok(game.finish())
}

fn read_header(game: &mut Builder, header: &[Span], layout: &Layout) -> Result<()> {
    game.size(header[layout.size])?;
    for (colour, index) in [(Colour::Black, layout.black), (Colour::White, layout.white)] {
        let Span { text, place } = header[index];
        let (name, rank) = text.rsplit_once(char::is_whitespace).unwrap_or((text, ""));
        game.player(colour, name, rank, place)?;
    }
    game.info("GN", header[0].text, header[0].place)?;
    game.date(header[layout.date])?;
    let stones = game.fixed_handicap(header[layout.handicap])?;
    let komi = header[layout.komi];
    let Score(hundredths) = komi.parse("the komi, such as 6")?;
    // The file leaves out the half point of komi in an even game.
    let half = if stones == 0 && hundredths % 100 == 0 { 50 } else { 0 };
    game.korean_komi(Score(hundredths + half), komi.place)
}

fn read_move(game: &mut Builder, line: Span) -> Result<()> {
    let [_, _, _, _, colour @ (b'B' | b'W'), column, row, ..] = *line.text.as_bytes() else {
        return Err(line.unexpected("a move such as PMABBREER"));
    };
    let index = |letter: u8| i16::from(letter.to_ascii_uppercase()) - i16::from(b'B');
    let play = match (index(column), index(row)) {
        (-1, -1) => Move::Pass,
        (column, row) => Move::Play(game.point(column, row, line)?),
    };
    game.play(if colour == b'B' { Colour::Black } else { Colour::White }, play, line.place)
}

/// Reads a result in English, Korean, Chinese or Japanese, such as `White wins by resign!`.
fn sgf_result(text: &str) -> Option<String> {
    let text = text.to_lowercase();
    let find = |words: &[&str]| words.iter().filter_map(|word| text.find(word)).min();
    let black = find(&["black", "흑", "黑", "黒"]).map(|at| (at, Colour::Black));
    let white = find(&["white", "백", "白"]).map(|at| (at, Colour::White));
    let Some((_, named)) = black.into_iter().chain(white).min_by_key(|&(at, _)| at) else {
        return find(&["draw", "무승부", "和棋", "持碁"]).map(|_| "Draw".into());
    };
    let winner = match find(&["win", "won", "승", "胜", "勝"]) {
        Some(_) => named,
        None => find(&["lose", "lost", "패", "负", "負"]).map(|_| named.opponent())?,
    };
    let mut numbers = text.split(|symbol: char| !symbol.is_ascii_digit() && symbol != '.');
    let margin = numbers.find_map(|number| number.trim_matches('.').parse::<Score>().ok());
    let half = if find(&["반", "半"]).is_some() { 50 } else { 0 };
    let reason = if find(&["resign", "불계", "中盘", "中盤", "中押"]).is_some() {
        "R".into()
    } else if find(&["time", "시간", "时", "時"]).is_some() {
        "T".into()
    } else {
        let hundredths = margin.map_or(0, |Score(hundredths)| hundredths) + half;
        if hundredths > 0 { Score(hundredths).to_string() } else { String::new() }
    };
    Some(format!("{}+{reason}", winner.letter()))
}
