//! The rules `History` and `Super`, which add marks to a rule of two states.
//!
//! | State | Meaning |
//! |---|---|
//! | 1, 2 | alive; has been alive |
//! | 3, 4, 5 | alive, dead and at first alive, on a marked cell |
//! | 6 | a boundary, where nothing is born and whose neighbours die |
//! | 7 to 12 | three more pairs like 1 and 2 |
//! | odd, from 13 | alive, in colours that leave no trail |
//! | even, from 14 | dead labels, some of which fade or change |

/// The boundary is the only mark that affects which cells live.
pub const BOUNDARY: u8 = 6;

/// How marks are treated when cells are counted or compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkRole {
    /// They are run and kept, but only the odd states count as alive.
    Carried,
    /// Every state but 0 counts, as under any other rule.
    Counted,
    /// Each generation keeps only life and the boundaries, so it repeats when the odd states do.
    Erased,
}

/// What is left of a state when its mark is erased.
pub(super) fn erased(state: u8) -> u8 {
    if state == BOUNDARY { state } else { state % 2 }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marks {
    History,
    Super,
}

impl Marks {
    pub const ALL: [Self; 2] = [Self::History, Self::Super];

    pub fn name(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Super => "Super",
        }
    }

    pub fn states(self) -> u16 {
        match self {
            Self::History => 7,
            Self::Super => 26,
        }
    }

    /// Returns the next state of the middle cell. `neighbours` has a bit set for each of the nine
    /// cells that is a neighbour. `lives` is the result of the underlying two-state rule.
    pub(super) fn next(self, nine: [u8; 9], neighbours: usize, lives: bool) -> u8 {
        let seen = (0..9).filter(|cell| neighbours << cell & 256 != 0);
        let seen = seen.fold(0u32, |seen, cell| seen | 1 << nine[cell]);
        let state = nine[4];
        let sees = |other: u8| seen >> other & 1 == 1;
        let living = seen & 0xaaaa_aaaa;
        match state {
            7 | 8 | 13.. if sees(BOUNDARY) => 0,
            _ if state % 2 == 1 => match state {
                _ if lives && !sees(BOUNDARY) => state,
                5 => 4,
                ..=11 => state + 1,
                _ => 0,
            },
            BOUNDARY => BOUNDARY,
            4 | 8 if lives => state - 1,
            _ if lives => newborn(living),
            14 => 0,
            16 if living != 0 || sees(14) => 14,
            18 if sees(22) => 22,
            20 if sees(18) => 18,
            22 if sees(20) => 20,
            24 if living != 0 || sees(14) || sees(18) => 18,
            _ => state,
        }
    }
}

/// The state of a cell that is born among this set of live states. A colour is handed down if the
/// parents agree on it.
fn newborn(parents: u32) -> u8 {
    let only = |set: u32| set.is_power_of_two().then(|| set.trailing_zeros() as u8);
    let without = |state: u8| only(parents & !(1 << state));
    match (only(parents), without(3), without(7)) {
        (Some(state @ 9..), ..) | (_, Some(state @ 13..), _) | (.., Some(state @ (9 | 11))) => {
            state
        }
        _ if parents != 0 && parents & 0x1f7f == 0 => 13,
        _ => 1,
    }
}
