//! The loop that `tiles` and `sparse` share: whole rounds, and then a shorter one for the rest.

use crate::engine::effort::Effort;
use crate::world::Stop;

/// An engine whose tiles run several generations at a time, and sleep while they repeat.
pub trait Rounds {
    /// The generations in a full round.
    const FULL_ROUND: u64;

    /// If every tile sleeps, gives the length of the round after which they are known to repeat.
    fn sleeping_round(&self) -> Option<u64>;

    /// Skips the given number of rounds while every tile sleeps.
    fn skip_rounds(&mut self, _rounds: u64) {}

    /// Runs a round of this length. After an error, the present cells are as they were.
    fn run_round(&mut self, length: u64, effort: &mut Effort) -> Result<(), Stop>;
}

/// Does the work of `Engine::advance`.
pub fn advance<E: Rounds>(engine: &mut E, most: u64, effort: &mut Effort) -> Result<u64, Stop> {
    let mut done = 0;
    while done < most && (done == 0 || !effort.is_used_up()) {
        let left = most - done;
        if let Some(length) = engine.sleeping_round().filter(|&length| left >= length) {
            let rounds = left / length;
            engine.skip_rounds(rounds);
            done += rounds * length;
            continue;
        }
        let length = left.min(E::FULL_ROUND);
        match engine.run_round(length, effort) {
            Ok(()) => done += length,
            Err(stop) if done == 0 => return Err(stop),
            // What was done must be counted. The next call meets the error again.
            Err(_) => break,
        }
    }
    Ok(done)
}
