//! Gives an object its apgcode, and the name that players have for it.

use crate::engine::CellList;
use crate::format::apgcode::{Encoder, Kind};
use crate::system::memory;
use crate::world::{Point, Rule, Stop};

/// The objects that soups leave most often in Conway's Life.
const NAMES: [(&str, &str); 48] = [
    ("xs4_33", "block"),
    ("xs4_252", "tub"),
    ("xs5_253", "boat"),
    ("xs6_25a4", "barge"),
    ("xs6_356", "ship"),
    ("xs6_39c", "aircraft carrier"),
    ("xs6_696", "beehive"),
    ("xs6_bd", "snake"),
    ("xs7_178c", "eater 1"),
    ("xs7_2596", "loaf"),
    ("xs7_25ac", "long boat"),
    ("xs7_3lo", "long snake"),
    ("xs8_178k8", "tub with tail"),
    ("xs8_25ak8", "long barge"),
    ("xs8_312ko", "canoe"),
    ("xs8_32qk", "hook with tail"),
    ("xs8_35ac", "long ship"),
    ("xs8_3pm", "shillelagh"),
    ("xs8_6996", "pond"),
    ("xs8_69ic", "mango"),
    ("xs9_178ko", "trans-boat with tail"),
    ("xs9_25ako", "very long boat"),
    ("xs9_31ego", "integral sign"),
    ("xs9_4aar", "hat"),
    ("xs10_32qr", "block on table"),
    ("xs10_35ako", "very long ship"),
    ("xs10_69ar", "loop"),
    ("xs10_g8o652z01", "boat-tie"),
    ("xs11_g8o652z11", "boat tie ship"),
    ("xs12_g8o653z11", "ship-tie"),
    ("xs12_raar", "mirrored table"),
    ("xs14_69bqic", "paperclip"),
    ("xs14_g88b96z123", "big S"),
    ("xs14_g88m952z121", "half-bakery"),
    ("xs16_g88m996z1221", "bi-pond"),
    ("xs18_rhe0ehr", "dead spark coil"),
    ("xp2_7", "blinker"),
    ("xp2_7e", "toad"),
    ("xp2_2a54", "clock"),
    ("xp2_318c", "beacon"),
    ("xp2_31ago", "bipole"),
    ("xp2_rhewehr", "spark coil"),
    ("xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", "pulsar"),
    ("xp15_4r4z4r4", "pentadecathlon"),
    ("xq4_153", "glider"),
    ("xq4_6frc", "lightweight spaceship"),
    ("xq4_27dee6", "middleweight spaceship"),
    ("xq4_27deee6", "heavyweight spaceship"),
];

/// Under another rule the same cells may behave otherwise, so they go unnamed.
pub fn common_name(apgcode: &str, rule: Rule) -> Option<&'static str> {
    let &(_, name) = NAMES.iter().find(|&&(code, _)| code == apgcode)?;
    (rule == Rule::LIFE).then_some(name)
}

/// The apgcode of an object, given an encoder that has seen each of its phases.
pub fn code(phases: Encoder, period: u64, shift: Point, population: u64) -> String {
    phases.code(match (period, shift) {
        (1, Point::ORIGIN) => Kind::StillLife { population },
        (_, Point::ORIGIN) => Kind::Oscillator { period },
        _ => Kind::Spaceship { period },
    })
}

/// Shows the encoder a phase, after making sure of the byte that it takes for five cells of the box.
pub fn add_phase(encoder: &mut Encoder, cells: &CellList) -> Result<(), Stop> {
    let bytes = cells.summary().live_box.unwrap_or_default().size.cells() / 5;
    memory::reserve(&mut Vec::<u8>::new(), bytes, "this apgcode")?;
    encoder.add_phase(cells);
    Ok(())
}
