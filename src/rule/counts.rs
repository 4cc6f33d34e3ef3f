//! Rules written as the counts of live neighbours for birth and survival: `B3/S23`, `23/3`,
//! `B2/S34H`, `B2-a/S12`, `B2o/S2m34H`.

use anyhow::{Result, bail, ensure};

use super::{CENTRE, NEIGHBOURHOODS, Neighbours, Rule, RuleNotation};

/// A count and the letters after it, such as `3`, `2ac` or `2-a`.
struct Term<'a> {
    count: u32,
    /// Whether the letters list the arrangements to exclude. A bare count excludes none.
    except: bool,
    letters: &'a str,
}

/// Reads a rule in lower case and without blanks.
pub fn parse(text: &str) -> Result<Rule> {
    let (text, neighbours) = match (text.strip_suffix('h'), text.strip_suffix('v')) {
        (Some(rest), _) => (rest, Neighbours::Hexagonal),
        (_, Some(rest)) => (rest, Neighbours::VonNeumann),
        _ => (text, Neighbours::Moore),
    };
    let (birth, survival) = halves(text)?;
    let birth = terms(birth, neighbours)?;
    let survival = terms(survival, neighbours)?;
    Ok(Rule::tabulated(RuleNotation::Counts(neighbours), |cells| {
        let is_listed =
            |term: &&Term| neighbours.letter(cells).is_some_and(|it| term.letters.contains(it));
        let terms = if cells & CENTRE == 0 { &birth } else { &survival };
        let own = terms.iter().filter(|term| term.count == neighbours.alive_in(cells));
        // A count may come again. As in Golly, the last term that has the letter then decides, and
        // else the first term.
        let by_letter = own.clone().rfind(is_listed).map(|term| !term.except);
        by_letter.or(own.map(|term| term.except).next()).unwrap_or(false)
    }))
}

/// The birth half and the survival half, without their initials.
fn halves(text: &str) -> Result<(&str, &str)> {
    let second_initial = || text.rfind(['b', 's']).filter(|&at| at > 0);
    let (first, second) = match text.split_once(['/', '_']) {
        Some(halves) => halves,
        None if text.starts_with(['b', 's']) => {
            text.split_at(second_initial().unwrap_or(text.len()))
        }
        None => bail!("it does not say which counts are for birth; write it like B3/S23"),
    };
    // With no initials, survival comes first.
    let birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
    Ok((birth.strip_prefix('b').unwrap_or(birth), survival.strip_prefix('s').unwrap_or(survival)))
}

fn terms(mut half: &str, neighbours: Neighbours) -> Result<Vec<Term<'_>>> {
    let mut terms = Vec::new();
    while let Some(first) = half.chars().next() {
        let Some(count) = first.to_digit(10) else {
            bail!("found {first:?} where a count of neighbours belongs; write it like B3/S23");
        };
        let most = neighbours.count();
        ensure!(count <= most, "a cell cannot have {count} live neighbours; use 0 to {most}");
        let after = &half[1..];
        let end = after.find(|c: char| c.is_ascii_digit()).unwrap_or(after.len());
        let (letters, except) = match after[..end].strip_prefix('-') {
            Some(letters) => (letters, true),
            None => (&after[..end], end == 0),
        };
        letters.chars().try_for_each(|letter| check_letter(letter, count, neighbours))?;
        terms.push(Term { count, except, letters });
        half = &after[end..];
    }
    Ok(terms)
}

fn check_letter(letter: char, count: u32, neighbours: Neighbours) -> Result<()> {
    let is_of = |neighbours: Neighbours| neighbours.letters(4).contains(letter);
    match (neighbours, is_of(Neighbours::Moore), is_of(Neighbours::Hexagonal)) {
        (_, false, false) => bail!("found {letter:?}; write it like B3/S23"),
        (Neighbours::VonNeumann, ..) => bail!("letters do not go with V; use a MAP rule"),
        (Neighbours::Hexagonal, _, false) => bail!("found {letter:?}; H takes only o, m and p"),
        (Neighbours::Moore, false, _) => bail!("found {letter:?}, which needs H after the rule"),
        _ => {}
    }
    let known = neighbours.letters(count);
    ensure!(!known.is_empty(), "{count} neighbours have one arrangement; leave out the {letter:?}");
    ensure!(known.contains(letter), "there is no {count}{letter}; {count} takes any of {known}");
    Ok(())
}

pub fn spell(rule: Rule, neighbours: Neighbours) -> String {
    let half = |centre: usize| -> String {
        (0..=neighbours.count()).map(|count| spell_term(rule, neighbours, centre, count)).collect()
    };
    let suffix = match neighbours {
        Neighbours::Moore => "",
        Neighbours::Hexagonal => "H",
        Neighbours::VonNeumann => "V",
    };
    match rule.states() {
        2 => format!("B{}/S{}{suffix}", half(0), half(CENTRE)),
        states => format!("{}/{}/{states}{suffix}", half(CENTRE), half(0)),
    }
}

fn spell_term(rule: Rule, neighbours: Neighbours, centre: usize, count: u32) -> String {
    let (living, dying): (Vec<usize>, Vec<usize>) = (0..NEIGHBOURHOODS)
        .filter(|&cells| cells & CENTRE == centre && neighbours.alive_in(cells) == count)
        .partition(|&cells| rule.next(cells));
    if living.is_empty() {
        return String::new();
    }
    if dying.is_empty() {
        return count.to_string();
    }
    let (listed, left_out): (String, String) = (neighbours.letters(count))
        .chars()
        .partition(|&letter| living.iter().any(|&cells| neighbours.letter(cells) == Some(letter)));
    if listed.len() <= left_out.len() + 1 {
        format!("{count}{listed}")
    } else {
        format!("{count}-{left_out}")
    }
}
