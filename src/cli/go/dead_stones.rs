//! `--dead-stones` and `--seki`: finds out which stones are dead from whoever the user names.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::go::gtp::{GtpEngine, is_gnugo};
use crate::go::{Agreement, Record};

/// How long an engine may take over one answer.
const TIMEOUT: Duration = Duration::from_secs(600);

const WAYS_TO_ANSWER: &str = "\
ask GNU Go with --dead-stones gnugo, or another engine with --dead-stones engine:CMD; \
or name one stone of each dead chain, as in --dead-stones A1,T19, or say --dead-stones none";

/// Who says which stones are dead.
enum Judge {
    /// The user, in this list of points, which may be empty.
    User(String),
    /// The record, which must have marks.
    Marks,
    /// The GTP engine that this command starts.
    Engine(String),
}

/// What the flags say about the stones of every game.
pub struct Verdicts {
    judge: Option<Judge>,
    seki: Option<String>,
}

impl Verdicts {
    pub fn new(dead: &[String], seki: &[String]) -> Result<Self> {
        let mut judges = dead.iter().map(|value| judge(value));
        let mut first = judges.next().transpose()?;
        for next in judges {
            match (&mut first, next?) {
                (Some(Judge::User(points)), Judge::User(more))
                    if !points.is_empty() && !more.is_empty() =>
                {
                    points.extend([",", &more]);
                }
                _ => bail!("--dead-stones may be repeated only with points; choose one answer"),
            }
        }
        Ok(Self { judge: first, seki: (!seki.is_empty()).then(|| seki.join(",")) })
    }

    pub fn are_given(&self) -> bool {
        self.judge.is_some() || self.seki.is_some()
    }

    /// The dead stones and seki by which to count this game. It is an error if nobody has said.
    pub fn agreement(&self, record: &Record, warn: impl FnOnce(String)) -> Result<Agreement> {
        let named_seki = self.seki.as_ref().map(|points| record.parse_points(points));
        let named_seki = named_seki.transpose().context("--seki")?;
        let mut agreement = record.agreement().clone();
        let game = record.game();
        match &self.judge {
            Some(Judge::User(points)) => {
                agreement.dead = record
                    .parse_points(points)
                    .context("--dead-stones takes points, none, marked, gnugo or engine:CMD")?;
            }
            Some(Judge::Marks) => ensure!(
                record.is_marked(),
                "the record marks no territory or dead stones at its end; {WAYS_TO_ANSWER}"
            ),
            Some(Judge::Engine(command)) if game.rules.set.has_dead_stones() => {
                let engine = GtpEngine::start(command, game, TIMEOUT, warn);
                let proposal = engine.and_then(|mut engine| engine.propose(game));
                agreement = proposal.context("the engine of --dead-stones")?.context(
                    "the engine of --dead-stones gave no list of stones for 'final_status_list dead'; use one that can, such as gnugo",
                )?;
            }
            Some(Judge::Engine(_)) => {}
            None => ensure!(
                record.knows_dead_stones() || game.state.resigned.is_some(),
                "the record does not say which stones are dead; {WAYS_TO_ANSWER}"
            ),
        }
        agreement.seki = named_seki.unwrap_or(agreement.seki);
        Ok(agreement)
    }
}

fn judge(value: &str) -> Result<Judge> {
    if let Some(command) = value.strip_prefix("engine:") {
        ensure!(
            !command.trim().is_empty(),
            "--dead-stones engine: needs a command, as in 'engine:katago gtp'"
        );
        return Ok(Judge::Engine(command.into()));
    }
    Ok(match value.trim().to_ascii_lowercase().as_str() {
        "none" => Judge::User(String::new()),
        "marked" => Judge::Marks,
        _ if is_gnugo(value) => Judge::Engine(value.into()),
        _ => Judge::User(value.into()),
    })
}
