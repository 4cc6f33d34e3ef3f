//! Turns the bytes of a value into UTF-8, going by the charset that the record's `CA` names.
//!
//! UTF-8 and Latin-1 need only `std`. Every other charset is decoded by `encoding_rs`.

use std::ops::RangeInclusive;

use anyhow::Result;

/// The first bytes of each charset's everyday characters: punctuation, Hangul or kana, and the first
/// level of Chinese characters.
const COMMON_LEADS: [(&str, RangeInclusive<u8>); 5] = [
    ("EUC-KR", 0xa1..=0xc8),
    ("GBK", 0xa1..=0xd7),
    ("Shift_JIS", 0x81..=0x98),
    ("Big5", 0xa1..=0xc6),
    ("EUC-JP", 0xa1..=0xcf),
];

#[derive(Clone, Copy)]
pub enum Charset {
    /// `CA` is often absent or untrue, so a value is read as UTF-8 if it can be, and else as Latin-1.
    Utf8OrLatin1 { says_utf8: bool },
    #[cfg(feature = "extras")]
    Other(&'static encoding_rs::Encoding),
}

impl Charset {
    pub const UNDECLARED: Self = Self::Utf8OrLatin1 { says_utf8: false };

    /// Gives `None` for a name that no charset has.
    pub fn named(label: &str) -> Result<Option<Self>> {
        let normalised = label.to_ascii_lowercase().replace(['-', '_', ' '], "");
        match normalised.as_str() {
            "utf8" => Ok(Some(Self::Utf8OrLatin1 { says_utf8: true })),
            "" | "iso88591" | "latin1" | "ascii" | "usascii" => Ok(Some(Self::UNDECLARED)),
            _ => Self::other(label, &normalised),
        }
    }

    /// Guesses the charset of a file that names none. It picks UTF-8 if the file is valid as that,
    /// and else the East Asian charset that yields the most common characters, with a bias towards
    /// `likely`.
    pub fn guess(bytes: &[u8], likely: &str) -> Result<Self> {
        if str::from_utf8(bytes).is_ok() {
            return Ok(Self::UNDECLARED);
        }
        let mut best = (0, Self::UNDECLARED);
        for (label, common_leads) in COMMON_LEADS {
            let Some(charset) = Self::named(label)? else { continue };
            let lowest_second = if matches!(label, "Shift_JIS" | "Big5") { 0x40 } else { 0xa1 };
            let mut characters = 0;
            let mut common = 0;
            let mut rest = bytes.iter();
            while let Some(lead) = rest.find(|byte| !byte.is_ascii()) {
                let second = rest.next().copied().unwrap_or(0);
                characters += 1;
                common += u64::from(common_leads.contains(lead) && second >= lowest_second);
            }
            let is_whole = charset.decode(bytes).1.is_none();
            let score = 100 * common / characters
                + if is_whole { 50 } else { 0 }
                + if label == likely { 10 } else { 0 };
            if score > best.0 {
                best = (score, charset);
            }
        }
        Ok(best.1)
    }

    #[cfg(feature = "extras")]
    fn other(label: &str, normalised: &str) -> Result<Option<Self>> {
        let label = match normalised {
            "cp932" | "shiftjis" => "shift_jis",
            "cp936" => "gbk",
            "cp949" | "uhc" | "euckr" => "euc-kr",
            "cp950" => "big5",
            _ => label,
        };
        let encoding = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        // A record in UTF-16 was made UTF-8 when its file was read.
        Ok(encoding.filter(|encoding| !encoding.name().starts_with("UTF")).map(Self::Other))
    }

    #[cfg(not(feature = "extras"))]
    fn other(label: &str, _: &str) -> Result<Option<Self>> {
        anyhow::bail!(
            "text in {label} needs the feature 'extras', which this build lacks; \
             convert the file to UTF-8, or build with it"
        )
    }

    /// Whether the byte after this one is part of its character, even if it looks like `\` or `]`.
    pub fn is_lead(self, byte: u8) -> bool {
        match self.name() {
            "Shift_JIS" => matches!(byte, 0x81..=0x9f | 0xe0..=0xfc),
            "GBK" | "gb18030" | "Big5" | "EUC-KR" => matches!(byte, 0x81..=0xfe),
            _ => false,
        }
    }

    /// Whether an escape sequence makes characters of the ASCII bytes that follow it.
    pub fn has_shifts(self) -> bool {
        self.name() == "ISO-2022-JP"
    }

    fn name(self) -> &'static str {
        match self {
            Self::Utf8OrLatin1 { says_utf8: true } => "UTF-8",
            Self::Utf8OrLatin1 { says_utf8: false } => "Latin-1",
            #[cfg(feature = "extras")]
            Self::Other(encoding) => encoding.name(),
        }
    }

    /// Gives the text, and a warning if it may have been read wrongly.
    pub fn decode(self, bytes: &[u8]) -> (String, Option<String>) {
        match self {
            Self::Utf8OrLatin1 { says_utf8 } => decode_utf8_or_latin1(bytes, says_utf8),
            #[cfg(feature = "extras")]
            Self::Other(encoding) => {
                let (text, is_broken) = encoding.decode_without_bom_handling(bytes);
                let warning =
                    || format!("text that is not all {}; the rest is marked", self.name());
                (text.into(), is_broken.then(warning))
            }
        }
    }
}

fn decode_utf8_or_latin1(bytes: &[u8], says_utf8: bool) -> (String, Option<String>) {
    let error = match str::from_utf8(bytes) {
        Ok(text) => return (text.into(), None),
        Err(error) => error,
    };
    let has_multibyte = !bytes[..error.valid_up_to()].is_ascii();
    if has_multibyte && says_utf8 || error.error_len().is_none() && (says_utf8 || has_multibyte) {
        let warning = "text with a broken UTF-8 character, which is marked";
        return (String::from_utf8_lossy(bytes).into(), Some(warning.into()));
    }
    let looks_like_another = bytes.iter().any(|byte| (0x80..0xa0).contains(byte))
        || bytes.windows(3).any(|run| run.iter().all(|byte| !byte.is_ascii()));
    let warning = "text in an unknown charset was read as Latin-1; name the right one in CA[]";
    let text = bytes.iter().copied().map(char::from).collect();
    (text, (says_utf8 || looks_like_another).then(|| warning.into()))
}
