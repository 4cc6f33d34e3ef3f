//! The names of rule sets in SGF's `RU`, as the standard, servers and engines spell them.

use std::fmt::{self, Display};

use super::rules::{Compensation, Counting, Ko, RuleSet, Tax, Terms};

// These are the words of KataGo's form, such as `koSIMPLEscoreTERRITORYtaxSEKIsui0`.
const KO: [(&str, Ko); 3] = [
    ("koSIMPLE", Ko::Simple),
    ("koPOSITIONAL", Ko::Positional),
    ("koSITUATIONAL", Ko::Situational),
];
const COUNTING: [(&str, Counting); 2] =
    [("scoreAREA", Counting::Area), ("scoreTERRITORY", Counting::Territory)];
const TAX: [(&str, Tax); 3] =
    [("taxNONE", Tax::None), ("taxSEKI", Tax::Seki), ("taxALL", Tax::Groups)];
const SUICIDE: [(&str, bool); 2] = [("sui0", false), ("sui1", true)];
const COMPENSATION: [(&str, Compensation); 3] = [
    ("whbN-1", Compensation::AllButOne),
    ("whbN", Compensation::EachStone),
    ("whb0", Compensation::None),
];
const BUTTON: [(&str, bool); 2] = [("button1", true), ("button0", false)];
/// "Friendly pass" only tells the engine when to pass.
const IGNORED: [(&str, ()); 2] = [("fpok0", ()), ("fpok1", ())];

impl RuleSet {
    pub fn named(text: &str) -> Option<Self> {
        let name = text.to_lowercase().replace([' ', '-', '_'], "");
        Some(match name.trim_end_matches("rules") {
            "chinese" | "china" | "cn" | "chn" | "zh" | "中国" | "中国规则" => Self::Chinese,
            "chineseogs" | "chinesekgs" => Self::Chinese,
            "japanese" | "japan" | "jp" | "jpn" | "ja" | "日本" => Self::Japanese,
            "korean" | "korea" | "kr" | "kor" => Self::Japanese,
            "aga" | "american" | "bga" | "french" => Self::Aga,
            "nz" | "newzealand" => Self::NewZealand,
            "tromptaylor" | "tt" => Self::TrompTaylor,
            "goe" | "ing" | "inggoe" | "sst" => Self::Ing,
            _ => {
                let terms = spelt_out(text)?;
                let mut known =
                    [Self::Chinese, Self::Japanese, Self::Aga, Self::NewZealand].into_iter();
                known.find(|set| set.terms() == terms).unwrap_or(Self::SpeltOut(terms))
            }
        })
    }
}

/// Takes one of these words from the front of `rest`.
fn take<T: Copy>(rest: &mut &str, words: &[(&str, T)]) -> Option<T> {
    let starts =
        |word: &str| rest.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word));
    let &(word, meaning) = words.iter().find(|(word, _)| starts(word))?;
    *rest = &rest[word.len()..];
    Some(meaning)
}

fn spelt_out(mut rest: &str) -> Option<Terms> {
    let rest = &mut rest;
    let ko = take(rest, &KO)?;
    let counting = take(rest, &COUNTING)?;
    // Old versions have no tax, and leave seki out of a territory count.
    let usual_tax = if counting == Counting::Area { Tax::None } else { Tax::Seki };
    let tax = take(rest, &TAX).unwrap_or(usual_tax);
    let allows_suicide = take(rest, &SUICIDE)?;
    let has_button = take(rest, &BUTTON).unwrap_or(false);
    let compensation = take(rest, &COMPENSATION).unwrap_or(Compensation::None);
    take(rest, &IGNORED);
    rest.is_empty().then_some(Terms { ko, counting, tax, allows_suicide, compensation, has_button })
}

impl Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fn word<T: PartialEq>(words: &[(&'static str, T)], meaning: T) -> &'static str {
            words.iter().find(|(_, it)| *it == meaning).map_or("", |(word, _)| word)
        }
        let last = match *self {
            Self::Chinese => "Chinese",
            Self::Japanese => "Japanese",
            Self::Aga => "AGA",
            Self::NewZealand => "NZ",
            Self::TrompTaylor => "Tromp-Taylor",
            Self::Ing => "GOE",
            Self::SpeltOut(Terms {
                ko,
                counting,
                tax,
                allows_suicide,
                compensation,
                has_button,
            }) => {
                let front = [word(&KO, ko), word(&COUNTING, counting), word(&TAX, tax)];
                write!(f, "{}{}", front.concat(), word(&SUICIDE, allows_suicide))?;
                f.write_str(word(&BUTTON[..1], has_button))?;
                word(&COMPENSATION[..2], compensation)
            }
        };
        f.write_str(last)
    }
}
