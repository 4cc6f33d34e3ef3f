//! How a game stands, in words for a caption or a screen.

use super::Record;
use crate::go::Ending;

impl Record {
    /// The last move and what comes next, in a line.
    pub fn state_of_play(&self) -> String {
        let game = self.game();
        let next = match (game.ending(), self.result()) {
            (Some(Ending::Resignation(loser)), Some(result)) => {
                format!("{loser} resigned: {result}")
            }
            (_, Some(result)) => format!("Result: {result}"),
            (Some(_), None) => "Both passed".into(),
            (None, None) => format!("{} to move", game.standing.to_move),
        };
        let Some((number, last)) = self.last_turn() else { return next };
        format!("Move {number}: {} {}. {next}", last.colour, game.shape().name(last.play))
    }

    /// The rules and the komi.
    pub fn terms_of_play(&self) -> String {
        format!("{} rules, komi {}", self.game.rules.set, self.game.komi)
    }
}
