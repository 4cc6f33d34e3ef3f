//! How long a cell has been alive or dead, as far as the frames that were drawn can tell.

use crate::pattern::Generation;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Age {
    Alive(u8),
    Dead(u8),
}

impl Age {
    /// By this age a live cell has its last colour, and a trail has gone.
    pub const OLDEST: u8 = 23;

    /// A cell whose past was not seen is taken to have always been as it is.
    pub fn settled(is_alive: bool) -> Self {
        if is_alive { Self::Alive(Self::OLDEST) } else { Self::Dead(Self::OLDEST) }
    }

    /// How much older the frame at `now` is than the one at `then`, in dots of 2^`shrink` cells a
    /// side. A ship takes longer to cross a larger dot, so a larger dot ages more slowly.
    pub fn between(then: Generation, now: Generation, shrink: u32) -> Option<u8> {
        (then <= now).then(|| ((now >> shrink) - (then >> shrink)).min(255) as u8)
    }

    /// A cell is taken to have died just after the last frame, so that a long step leaves no trail
    /// of that frame.
    pub fn after(self, elapsed: u8, is_alive: bool) -> Self {
        let older = |age: u8| age.saturating_add(elapsed).min(Self::OLDEST);
        match (self, is_alive) {
            (Self::Alive(age), true) => Self::Alive(older(age)),
            (Self::Dead(age), false) => Self::Dead(older(age)),
            (Self::Dead(_), true) => Self::Alive(0),
            (Self::Alive(_), false) => Self::Dead(elapsed.saturating_sub(1).min(Self::OLDEST)),
        }
    }
}
