//! The rules `Investigator`, which add 19 states of fixed parts to a rule of two states.
//!
//! Only states 0 and 1 follow the rule. The others stay or blink whatever is around them, and act on
//! their neighbours. The states are those of Golly's help.

use anyhow::{Result, ensure};

use super::{CENTRE, Diagram, MOORE, Marks, Rgb, Rule, RuleFile, RuleNotation, map};

pub const ENDING: &str = "Investigator";

const STATES: u16 = 21;
const KILLERS: [u8; 6] = [2, 3, 6, 7, 14, 16];
const EGGS: [u8; 5] = [8, 9, 12, 13, 14];
/// Beside one of these a cell is born only if it has a neighbour in state 1.
const CATALYSTS: [u8; 2] = [15, 16];
const ALWAYS_ON: [u8; 9] = [1, 2, 4, 6, 8, 10, 12, 15, 16];
const ON_FOR_BIRTHS: [u8; 2] = [17, 19];
const ON_FOR_SURVIVAL: [u8; 2] = [18, 20];
const BLINKING: [[u8; 2]; 4] = [[6, 7], [10, 11], [12, 13], [19, 20]];

#[rustfmt::skip]
const COLOURS: [Rgb; STATES as usize] = [
    [0, 0, 0], [0, 236, 91], [0, 192, 254], [254, 0, 0], [254, 254, 254], [75, 75, 75],
    [239, 41, 254], [64, 0, 128], [254, 230, 0], [150, 128, 0], [130, 200, 0], [0, 120, 40],
    [254, 140, 0], [140, 70, 0], [0, 0, 254], [192, 192, 192], [128, 128, 128], [254, 112, 140],
    [174, 0, 168], [0, 152, 127], [0, 73, 59],
];

/// All that matters of the cells that have been looked at so far.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Seen {
    state: u8,
    /// The neighbourhood of the two-state rule.
    cells: usize,
    is_flipped: bool,
    has_catalyst: bool,
    has_state_1: bool,
}

pub fn of(plain: Rule) -> Result<Rule> {
    ensure!(
        !plain.has_b0() || plain.has_live_background(false),
        "{ENDING} takes B0 only with S8, under which the background stays alive"
    );
    // As in Golly, the cells are those that differ from a live background.
    let rule = if plain.has_b0() { plain.against_live_background() } else { plain };
    let neighbours = plain.neighbours();
    let look = |seen: Seen, place: usize, state: u8| match 256 >> place {
        CENTRE => Seen { state, cells: CENTRE * usize::from(state == 1), ..seen },
        bit if seen.state > 1 || neighbours & bit == 0 => seen,
        bit => seen.with_neighbour(bit, state),
    };
    let diagram = Diagram::of_fold(STATES, MOORE, Seen::default(), look, |seen| seen.next(rule))?;
    // A table is spelled in the same order before any ending.
    let front = match plain.notation {
        _ if plain == Rule::LIFE => "Life".into(),
        RuleNotation::Map(neighbours) => map::spell(plain.marked(Marks::History), neighbours),
        _ => plain.to_string(),
    };
    let name = format!("{front}{ENDING}");
    let file = RuleFile { name, diagram, colours: COLOURS.map(Some).into(), text: None };
    Ok(Rule::of_kept_file(file.keep()))
}

impl Seen {
    fn with_neighbour(self, bit: usize, state: u8) -> Self {
        let (flippers, also_on) = match self.state {
            0 => (&EGGS[..], ON_FOR_BIRTHS),
            _ => (&KILLERS[..], ON_FOR_SURVIVAL),
        };
        let is_on = ALWAYS_ON.contains(&state) || also_on.contains(&state);
        Self {
            cells: self.cells | if is_on { bit } else { 0 },
            is_flipped: self.is_flipped || flippers.contains(&state),
            has_catalyst: self.has_catalyst || CATALYSTS.contains(&state),
            has_state_1: self.has_state_1 || state == 1,
            ..self
        }
    }

    fn next(self, rule: Rule) -> u8 {
        match self.state {
            0 | 1 if self.is_flipped => 1 - self.state,
            0 if self.has_catalyst && !self.has_state_1 => 0,
            0 | 1 => rule.next(self.cells).into(),
            state => match BLINKING.into_iter().find(|pair| pair.contains(&state)) {
                Some([one, other]) => one + other - state,
                None => state,
            },
        }
    }
}
