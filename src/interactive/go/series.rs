//! A match: two engines play several games, changing colours, and each game becomes a row of CSV.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::save::Saver;
use super::session::{Phase, Session};
use crate::go::{Colour, Record};
use crate::run::{Output, Template};
use crate::view::{Report, ReportFormat, Value};

const COLUMNS: [&str; 5] = ["game", "black", "white", "result", "moves"];

/// Gives the wins of the engine that was Black in the first game, and those of the other.
pub fn play_match(
    mut session: Session,
    mut saver: Saver,
    games: u64,
    records: Option<&Template>,
    opening: impl Fn() -> Result<Record>,
) -> Result<[u64; 2]> {
    let mut report = Report::new(ReportFormat::Csv, &COLUMNS);
    let mut output = Output::stdout()?;
    let mut wins = [0; 2];
    for number in 1..=games {
        session.start_game(opening()?, number > 1)?;
        ensure!(
            session.phase() == Phase::Playing,
            "that game is over; stop it earlier with --moves"
        );
        let path = records.map(|template| template.numbered("game", number));
        // A name that cannot be written is found before the game is played.
        path.as_deref().map_or(Ok(()), prepare)?;
        loop {
            match session.advance().with_context(|| format!("game {number}")) {
                Ok(true) => saver.update(session.record())?,
                Ok(false) => break,
                Err(error) => return Err(saver.rescue(session.record(), error)),
            }
        }
        let record = session.record();
        path.map_or(Ok(()), |path| saver.write_finished(&path, record))?;
        let result = record.result().unwrap_or_default();
        if let Some(winner) = ["B+", "W+"].iter().position(|side| result.starts_with(side)) {
            wins[winner ^ usize::from(number % 2 == 0)] += 1;
        }
        let [black, white] = Colour::BOTH.map(|side| record.player(side).unwrap_or_default());
        let [black, white, result] = [black, white, result].map(|text| Value::Text(text.into()));
        let moves = Value::Count(record.game().turns().len() as u128);
        let row = [Value::Count(number.into()), black, white, result, moves];
        output.write(|out| report.write_row(out, &row))?;
        output.flush()?;
    }
    output.finish().map(|()| wins)
}

fn prepare(path: &Path) -> Result<()> {
    let folder = path.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder).with_context(|| format!("{}: cannot make it", folder.display()))?;
    Output::create(path).map(drop)
}
