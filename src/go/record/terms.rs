//! The terms of a game: board, rules, komi and handicap. An option wins, then the record.

use anyhow::{Context, Result};

use super::{Record, facts};
use crate::go::sgf::{NodeId, Property, Tree};
use crate::go::{Game, Ko, RuleSet, Rules, Score, Shape};
use crate::world::{Size, Topology};

/// What the user asks for, in place of what the input says.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub size: Option<Size>,
    pub wrap: bool,
    pub rules: Option<RuleSet>,
    pub ko: Option<Ko>,
    pub komi: Option<Score>,
    pub handicap: Option<usize>,
    /// Stop after so many moves.
    pub moves: Option<usize>,
    /// Play illegal moves as recorded.
    pub lenient: bool,
}

/// The nodes up to the first move. Real records spread their terms and handicap stones over these.
pub fn opening(tree: &Tree) -> impl Iterator<Item = NodeId> {
    let is_before_play = |&node: &NodeId| !tree.properties(node).any(Property::is_move);
    std::iter::successors(Some(Tree::ROOT), move |node| {
        tree.first_child(*node).filter(|_| is_before_play(node))
    })
}

/// Each value that the opening gives a property, blank ones aside.
pub fn information<'a>(tree: &'a Tree, name: &str) -> impl Iterator<Item = Property<'a>> {
    (opening(tree).flat_map(|node| tree.properties(node)))
        .filter(move |property| property.name == name && !property.text().trim().is_empty())
}

/// An empty board under the terms that hold.
pub fn new_game(tree: &Tree, options: &Options, notes: &mut Vec<String>) -> Result<Game> {
    let mut terms = Terms { tree, notes };
    if let Some(kind) = terms.stated("GM").filter(|kind| kind.value.trim() != "1") {
        let found = kind.value;
        return Err(kind.place.error(format!("GM[{found}] is another game; Go is GM[1]")));
    }
    let shape = terms.shape(options)?;
    let set = options.rules.or_else(|| terms.read("RU", parse_rules)).unwrap_or_default();
    let mut rules = Rules::from(set);
    let stated_ko = if options.rules.is_some() { None } else { terms.ko()? };
    rules.ko = options.ko.or(stated_ko).unwrap_or(rules.ko);
    let stones = |text: &str| text.parse::<u16>().ok().map(usize::from);
    let handicap = options.handicap.or_else(|| terms.read("HA", stones)).unwrap_or(0);
    let komi = options.komi.or_else(|| terms.komi()).unwrap_or(set.usual_komi(handicap));
    let mut game = Game::new(shape, rules, komi);
    game.handicap = handicap;
    Ok(game)
}

struct Terms<'a> {
    tree: &'a Tree,
    notes: &'a mut Vec<String>,
}

impl<'a> Terms<'a> {
    fn note(&mut self, Property { name, value, place }: Property, text: &str) {
        self.notes.push(format!("{place}: {name}[{value}] {text}"));
    }

    fn stated(&mut self, name: &str) -> Option<Property<'a>> {
        let mut all = information(self.tree, name);
        let first = all.next()?;
        if let Some(other) = all.find(|other| other.value != first.value) {
            self.note(other, &format!("comes after {name}[{}], which is used", first.value));
        }
        Some(first)
    }

    fn read<T>(&mut self, name: &str, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
        let property = self.stated(name)?;
        let value = parse(property.value.trim());
        if value.is_none() {
            self.note(property, "is not understood, so the default is used");
        }
        value
    }

    fn fact(&self, key: &str) -> Option<(Property<'a>, &'a str)> {
        self.tree.properties(Tree::ROOT).find_map(|property| {
            let (_, text) = facts::of(property).filter(|&(found, _)| found == key)?;
            Some((property, text.trim()))
        })
    }

    fn shape(&mut self, options: &Options) -> Result<Shape> {
        let topology = match self.fact(facts::BOARD) {
            None if !options.wrap => Topology::Bounded,
            None | Some((_, facts::TORUS)) => Topology::Torus,
            Some((fact, text)) => {
                return Err(fact.place.error(format!("found '{text}'; expected 'torus'")));
            }
        };
        let Some(stated) = self.stated("SZ") else {
            return Shape::new(options.size.unwrap_or(Size::new(19, 19)), topology);
        };
        let own = parse_size(stated.value);
        if let Some(size) = options.size.filter(|&size| own != Some(size)) {
            self.note(stated, &format!("gives way to the {size} that was asked for"));
        }
        let size = options.size.or(own).ok_or_else(|| {
            let found = stated.value;
            stated
                .place
                .error(format!("found SZ[{found}]; expected SZ[19], or SZ[9:13] for an oblong"))
        })?;
        Shape::new(size, topology).with_context(|| stated.place)
    }

    fn ko(&self) -> Result<Option<Ko>> {
        let Some((fact, text)) = self.fact(facts::KO_RULE) else { return Ok(None) };
        let all = [Ko::Simple, Ko::Positional, Ko::Situational];
        all.into_iter().find(|ko| ko.to_string() == text).map(Some).ok_or_else(|| {
            fact.place.error(format!("found '{text}'; expected simple, positional or situational"))
        })
    }

    fn komi(&mut self) -> Option<Score> {
        let written: Score = self.read("KM", |text| text.replace(',', ".").parse().ok())?;
        let stated = information(self.tree, "KM").next()?;
        let meant = unscaled(written).filter(|_| !stated.value.contains(['.', ',']));
        if let Some(meant) = meant {
            self.note(stated, &format!("was read as a komi of {meant}"));
        }
        meant.or(Some(written))
    }
}

/// Some servers write komi in hundredths: of a point (750), or of a stone, which is two (375).
fn unscaled(komi: Score) -> Option<Score> {
    let hundredths = komi.0 / 100;
    let is_scaled = komi.0 % 2500 == 0 && (150..=1000).contains(&hundredths.abs());
    is_scaled.then_some(Score(if hundredths % 50 == 0 { hundredths } else { 2 * hundredths }))
}

/// A komi that really is so large gets a decimal point, lest it be read as scaled.
pub fn komi_value(komi: Score) -> String {
    format!("{komi}{}", if unscaled(komi).is_some() { ".0" } else { "" })
}

fn parse_size(text: &str) -> Option<Size> {
    let (width, height) = text.split_once([':', 'x']).unwrap_or((text, text));
    Some(Size::new(width.trim().parse().ok()?, height.trim().parse().ok()?))
}

pub fn size_value(Size { width, height }: Size) -> String {
    if width == height { width.to_string() } else { format!("{width}:{height}") }
}

pub fn parse_rules(text: &str) -> Option<RuleSet> {
    let name = text.to_lowercase().replace([' ', '-', '_'], "");
    Some(match name.trim_end_matches("rules") {
        "chinese" | "china" | "cn" | "zh" | "中国" | "中国规则" => RuleSet::Chinese,
        "japanese" | "japan" | "jp" | "ja" | "日本" => RuleSet::Japanese,
        "korean" | "korea" | "kr" => RuleSet::Japanese,
        "aga" | "american" | "bga" | "french" => RuleSet::Aga,
        "nz" | "newzealand" => RuleSet::NewZealand,
        "tromptaylor" | "tt" => RuleSet::TrompTaylor,
        _ => return None,
    })
}

impl Record {
    /// Makes the tree say under which terms the game was played.
    pub(super) fn state_terms(&mut self) {
        let Game { rules, komi, handicap, .. } = self.game;
        let shape = self.game.shape();
        let (size, komi) = (size_value(shape.size()), komi_value(komi));
        for (name, value) in
            [("GM", "1"), ("FF", "4"), ("CA", "UTF-8"), ("SZ", &size), ("KM", &komi)]
        {
            self.set_information(name, Some(value));
        }
        // The record's own word stays if it comes to the same, so Korean does not turn Japanese.
        let stated = information(&self.tree, "RU").next();
        let stated = stated.map(|name| parse_rules(name.value.trim()).unwrap_or_default());
        if stated != Some(rules.set) {
            self.set_information("RU", Some(&rules.set.to_string()));
        }
        self.set_information("HA", (handicap > 0).then_some(&handicap.to_string()));
        self.tree.remove(Tree::ROOT, |property| {
            matches!(facts::of(property), Some((facts::BOARD | facts::KO_RULE, _)))
        });
        for (key, text) in self.unusual_terms() {
            facts::append(&mut self.tree, Tree::ROOT, key, &text);
        }
    }

    /// The facts that hold for the whole game.
    pub(super) fn unusual_terms(&self) -> impl Iterator<Item = (&'static str, String)> + use<> {
        let rules = self.game.rules;
        let torus = self.game.shape().is_torus().then(|| (facts::BOARD, facts::TORUS.into()));
        let ko = (rules != rules.set.into()).then(|| (facts::KO_RULE, rules.ko.to_string()));
        torus.into_iter().chain(ko)
    }
}
