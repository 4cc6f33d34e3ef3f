//! Reads what SGF calls game info: the size, rules, komi and handicap. The user's options come
//! first, then the record, and then the defaults.

use anyhow::{Context, Result};

use super::fields;
use crate::go::sgf::{GameTree, NodeId, Property};
use crate::go::{BoardShape, Counting, Game, Ko, RuleSet, Rules, Score};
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

/// Where a game tree came from. Servers' conventions are applied only to a record.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Record,
    /// Points, a board, or a new game.
    Typed,
}

/// The nodes up to the first move. Real records spread game info and handicap stones over these.
pub fn opening(tree: &GameTree) -> impl Iterator<Item = NodeId> {
    std::iter::successors(Some(GameTree::ROOT), |&node| next_in_opening(tree, node))
}

fn next_in_opening(tree: &GameTree, node: NodeId) -> Option<NodeId> {
    tree.first_child(node).filter(|_| !tree.has(node, |found| found.is_move()))
}

/// Removes a property from every node of the opening.
pub fn remove(tree: &mut GameTree, name: &str) {
    let mut next = Some(GameTree::ROOT);
    while let Some(node) = next {
        tree.remove(node, |property| property.name == name);
        next = next_in_opening(tree, node);
    }
}

/// The values that the opening gives a property, except for blank ones.
pub fn values<'a>(tree: &'a GameTree, name: &str) -> impl Iterator<Item = Property<'a>> {
    (opening(tree).flat_map(|node| tree.properties(node)))
        .filter(move |property| property.name == name && !property.text().trim().is_empty())
}

/// Whether stones are set out before the first move.
pub fn has_stones(tree: &GameTree) -> bool {
    opening(tree).any(|node| tree.has(node, |found| found.is_setup()))
}

/// Whether the options changed how `game` is counted, compared with what the tree alone says.
pub fn has_other_terms(game: &Game, tree: &GameTree, origin: Origin, options: &Options) -> bool {
    let Options { size, wrap, rules, komi, handicap, .. } = *options;
    if !wrap && size.is_none() && rules.is_none() && komi.is_none() && handicap.is_none() {
        return false;
    }
    let terms = |game: &Game| (game.shape(), game.rules.set, game.komi, game.handicap);
    let own = new_game(tree, origin, &Options::default(), &mut Vec::new());
    !own.is_ok_and(|own| terms(&own) == terms(game))
}

/// Starts a game on an empty board, and adds a note on whatever was doubtful.
pub fn new_game(
    tree: &GameTree,
    origin: Origin,
    options: &Options,
    notes: &mut Vec<String>,
) -> Result<Game> {
    let mut reader = Reader { tree, notes };
    if let Some(kind) = reader.stated("GM").filter(|kind| kind.value.trim() != "1") {
        let found = kind.value;
        return Err(kind.place.error(format!("GM[{found}] is another game; Go is GM[1]")));
    }
    let shape = reader.shape(options)?;
    let set = options.rules.or_else(|| reader.read("RU", RuleSet::named));
    let set = set.or_else(|| reader.rules_by_komi(origin)).unwrap_or_default();
    let mut rules = Rules::from(set);
    let stated_ko = if options.rules.is_some() { None } else { reader.ko()? };
    rules.ko = options.ko.or(stated_ko).unwrap_or(rules.ko);
    let stones = |text: &str| text.parse::<u16>().ok().map(usize::from);
    let handicap = options.handicap.or_else(|| reader.read("HA", stones)).unwrap_or(0);
    let komi = options.komi.or_else(|| reader.komi(set)).unwrap_or(set.usual_komi(handicap));
    let mut game = Game::new(shape, rules, komi);
    game.handicap = handicap;
    Ok(game)
}

struct Reader<'a> {
    tree: &'a GameTree,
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
        self.tree.properties(GameTree::ROOT).find_map(|property| {
            let (_, text) = fields::of(property).filter(|&(found, _)| found == key)?;
            Some((property, text.trim()))
        })
    }

    fn shape(&mut self, options: &Options) -> Result<BoardShape> {
        let topology = match self.field(fields::BOARD) {
            None if !options.wrap => Topology::Bounded,
            None | Some((_, fields::TORUS)) => Topology::Torus,
            Some((field, text)) => {
                return Err(field.place.error(format!("found '{text}'; expected 'torus'")));
            }
        };
        let Some(stated) = self.stated("SZ") else {
            return BoardShape::new(options.size.unwrap_or(Size::new(19, 19)), topology);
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
        BoardShape::new(size, topology).with_context(|| stated.place)
    }

    fn ko(&self) -> Result<Option<Ko>> {
        let Some((field, text)) = self.field(fields::KO_RULE) else { return Ok(None) };
        let all = [Ko::Simple, Ko::Positional, Ko::Situational];
        all.into_iter().find(|ko| ko.to_string() == text).map(Some).ok_or_else(|| {
            field.place.error(format!("found '{text}'; expected simple, positional or situational"))
        })
    }

    fn rules_by_komi(&mut self, origin: Origin) -> Option<RuleSet> {
        let names_rules = values(self.tree, "RU").next().is_some();
        if origin == Origin::Typed || names_rules || was_written_here(self.tree) {
            return None;
        }
        let stated = stated_komi(self.tree)?;
        let komi = meant_komi(self.tree, stated.value.trim(), RuleSet::Japanese)?;
        is_japanese_komi(komi).then(|| {
            self.note(stated, "with no RU was taken to mean Japanese rules");
            RuleSet::Japanese
        })
    }

    fn komi(&mut self, set: RuleSet) -> Option<Score> {
        let stated = stated_komi(self.tree)?;
        let written = self.read(stated.name, parse_komi)?;
        let meant = meant_komi(self.tree, stated.value.trim(), set).unwrap_or(written);
        if meant != written || stated.name != "KM" {
            self.note(stated, &format!("was read as a komi of {meant}"));
        }
        Some(meant)
    }
}

fn parse_komi(text: &str) -> Option<Score> {
    text.trim().replace(',', ".").parse().ok()
}

/// Whether this komi is usual under a territory count, and under no other.
pub fn is_japanese_komi(komi: Score) -> bool {
    matches!(komi, Score(550 | 650))
}

/// Sina puts the komi in `KO`, which in the standard has no value.
pub fn stated_komi(tree: &GameTree) -> Option<Property<'_>> {
    let sina = || values(tree, "KO").find(|found| parse_komi(found.value).is_some());
    values(tree, "KM").next().or_else(sina)
}

/// The komi in points that this text stands for in this record. Some servers write it in
/// hundredths, and some in Chinese stones, which are two points each. Fox writes 0 for its
/// usual komi.
pub fn meant_komi(tree: &GameTree, text: &str, set: RuleSet) -> Option<Score> {
    let Score(written) = parse_komi(text)?;
    let by_area = set.terms().counting == Counting::Area;
    if text == "0" && is_from_fox(tree) && is_even_game(tree) {
        return Some(set.usual_komi(0));
    }
    let (komi, is_in_stones) = match text.split_once(['.', ',']) {
        None if looks_scaled(Score(written)) => {
            let komi = written / 100;
            (komi, komi % 50 != 0 || komi.abs() <= 400 && by_area && is_from_fox(tree))
        }
        Some((_, "25" | "75")) => {
            (written, (175..=425).contains(&written) && by_area && !was_written_here(tree))
        }
        _ => (written, false),
    };
    Some(Score(if is_in_stones { 2 * komi } else { komi }))
}

fn looks_scaled(Score(komi): Score) -> bool {
    komi % 2500 == 0 && (150..=1000).contains(&(komi / 100).abs())
}

pub fn is_from_fox(tree: &GameTree) -> bool {
    let is_fox = |program: &str| program.starts_with("foxwq") || program.starts_with("YuanYu");
    values(tree, "AP").any(|program| is_fox(program.value))
}

/// Fox writes `HA[1]` for a game in which Black only goes first, with no komi.
fn is_even_game(tree: &GameTree) -> bool {
    !has_stones(tree) && values(tree, "HA").all(|handicap| handicap.value.trim() == "0")
}

/// Whether this program wrote the root node. If so, the komi is in points and implies no rules.
fn was_written_here(tree: &GameTree) -> bool {
    const OURS: &str = "GM FF CA SZ KM RU HA PB PW RE PL AB AW TB TW LIFE";
    let names = || tree.properties(GameTree::ROOT).map(|found| found.name);
    names().take(4).eq(["GM", "FF", "CA", "SZ"])
        && names().all(|name| OURS.split(' ').any(|ours| ours == name))
}

/// A komi that would be taken for hundredths or for stones gets another digit.
pub fn komi_value(komi: Score) -> String {
    match komi {
        _ if looks_scaled(komi) => format!("{komi}.0"),
        Score(175..=425) if komi.0 % 50 == 25 => format!("{komi}0"),
        _ => komi.to_string(),
    }
}

fn parse_size(text: &str) -> Option<Size> {
    let (width, height) = text.split_once([':', 'x']).unwrap_or((text, text));
    Some(Size::new(width.trim().parse().ok()?, height.trim().parse().ok()?))
}

pub fn size_value(Size { width, height }: Size) -> String {
    if width == height { width.to_string() } else { format!("{width}:{height}") }
}
