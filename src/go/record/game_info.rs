//! Reads what SGF calls game info: the size, rules, komi and handicap. The user's options come
//! first, then the record, and then the defaults.

use anyhow::{Context, Result};

use super::fields;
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

/// The nodes up to the first move. Real records spread game info and handicap stones over these.
pub fn opening(tree: &Tree) -> impl Iterator<Item = NodeId> {
    std::iter::successors(Some(Tree::ROOT), |&node| next_in_opening(tree, node))
}

fn next_in_opening(tree: &Tree, node: NodeId) -> Option<NodeId> {
    tree.first_child(node).filter(|_| !tree.has(node, |found| found.is_move()))
}

/// Removes a property from every node of the opening.
pub fn remove(tree: &mut Tree, name: &str) {
    let mut next = Some(Tree::ROOT);
    while let Some(node) = next {
        tree.remove(node, |property| property.name == name);
        next = next_in_opening(tree, node);
    }
}

/// The values that the opening gives a property, except for blank ones.
pub fn values<'a>(tree: &'a Tree, name: &str) -> impl Iterator<Item = Property<'a>> {
    (opening(tree).flat_map(|node| tree.properties(node)))
        .filter(move |property| property.name == name && !property.text().trim().is_empty())
}

/// Starts a game on an empty board, and adds a note on whatever was doubtful.
pub fn new_game(tree: &Tree, options: &Options, notes: &mut Vec<String>) -> Result<Game> {
    let mut reader = Reader { tree, notes };
    if let Some(kind) = reader.stated("GM").filter(|kind| kind.value.trim() != "1") {
        let found = kind.value;
        return Err(kind.place.error(format!("GM[{found}] is another game; Go is GM[1]")));
    }
    let shape = reader.shape(options)?;
    let set = options.rules.or_else(|| reader.read("RU", parse_rules)).unwrap_or_default();
    let mut rules = Rules::from(set);
    let stated_ko = if options.rules.is_some() { None } else { reader.ko()? };
    rules.ko = options.ko.or(stated_ko).unwrap_or(rules.ko);
    let stones = |text: &str| text.parse::<u16>().ok().map(usize::from);
    let handicap = options.handicap.or_else(|| reader.read("HA", stones)).unwrap_or(0);
    let komi = options.komi.or_else(|| reader.komi()).unwrap_or(set.usual_komi(handicap));
    let mut game = Game::new(shape, rules, komi);
    game.handicap = handicap;
    Ok(game)
}

struct Reader<'a> {
    tree: &'a Tree,
    notes: &'a mut Vec<String>,
}

impl<'a> Reader<'a> {
    fn note(&mut self, Property { name, value, place }: Property, text: &str) {
        self.notes.push(format!("{place}: {name}[{value}] {text}"));
    }

    /// The first value of a property. A later one that differs gets a note.
    fn stated(&mut self, name: &str) -> Option<Property<'a>> {
        let mut all = values(self.tree, name);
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

    fn field(&self, key: &str) -> Option<(Property<'a>, &'a str)> {
        self.tree.properties(Tree::ROOT).find_map(|property| {
            let (_, text) = fields::of(property).filter(|&(found, _)| found == key)?;
            Some((property, text.trim()))
        })
    }

    fn shape(&mut self, options: &Options) -> Result<Shape> {
        let topology = match self.field(fields::BOARD) {
            None if !options.wrap => Topology::Bounded,
            None | Some((_, fields::TORUS)) => Topology::Torus,
            Some((field, text)) => {
                return Err(field.place.error(format!("found '{text}'; expected 'torus'")));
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
        let Some((field, text)) = self.field(fields::KO_RULE) else { return Ok(None) };
        let all = [Ko::Simple, Ko::Positional, Ko::Situational];
        all.into_iter().find(|ko| ko.to_string() == text).map(Some).ok_or_else(|| {
            field.place.error(format!("found '{text}'; expected simple, positional or situational"))
        })
    }

    fn komi(&mut self) -> Option<Score> {
        let written: Score = self.read("KM", |text| text.replace(',', ".").parse().ok())?;
        let stated = values(self.tree, "KM").next()?;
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

/// A komi that really is that large gets a decimal point, so that it is not read as hundredths.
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
