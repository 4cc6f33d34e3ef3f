//! The memory a run may use, checked before it is asked for.

use std::fmt::{self, Display};

use anyhow::{Result, anyhow, ensure};

/// A limit in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget(pub u64);

impl Budget {
    /// The limit unless the user or the machine sets another.
    pub const DEFAULT: Self = Self(4 << 30);

    /// Refuses `what` if it takes more than the limit.
    pub fn check(self, bytes: u128, what: impl Display) -> Result<()> {
        ensure!(
            bytes <= u128::from(self.0),
            "{what} needs {} of memory and the budget allows it {self}; raise --max-memory or use a smaller grid",
            Bytes(bytes),
        );
        Ok(())
    }

    /// Makes room for `items` to hold `total` in all, or says why it cannot.
    pub fn reserve<T>(self, items: &mut Vec<T>, total: u128, what: impl Display) -> Result<()> {
        let bytes = total.saturating_mul(size_of::<T>() as u128);
        self.check(bytes, &what)?;
        let total = usize::try_from(total).unwrap_or(usize::MAX);
        items.try_reserve_exact(total.saturating_sub(items.len())).map_err(|_| {
            anyhow!(
                "{what} needs {} of memory, which the system refused; free some or use a smaller grid",
                Bytes(bytes),
            )
        })
    }

    /// `count` copies of `value`, or the reason there is no room for them.
    pub fn filled<T: Clone>(self, value: T, count: u128, what: impl Display) -> Result<Vec<T>> {
        let mut items = Vec::new();
        self.reserve(&mut items, count, what)?;
        items.resize(count as usize, value);
        Ok(items)
    }
}

impl Display for Budget {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Bytes(self.0.into()).fmt(f)
    }
}

/// An amount of memory in the units of `--max-memory`, rounded up to a tenth.
struct Bytes(u128);

impl Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const UNITS: [&str; 7] = [" bytes", "K", "M", "G", "T", "P", "E"];
        let power = (self.0.max(1).ilog2() as usize / 10).min(UNITS.len() - 1);
        let tenths = self.0.saturating_mul(10).div_ceil(1 << (10 * power));
        match tenths % 10 {
            0 => write!(f, "{}{}", tenths / 10, UNITS[power]),
            tenth => write!(f, "{}.{tenth}{}", tenths / 10, UNITS[power]),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_names_the_need_and_the_limit() {
        assert!(Budget(1 << 20).check(1 << 20, "a grid").is_ok());
        let refusal = Budget(1 << 20).check((1 << 20) + 1, "a grid").unwrap_err();
        let start = "a grid needs 1.1M of memory and the budget allows it 1M;";
        assert!(refusal.to_string().starts_with(start), "{refusal}");
    }

    #[test]
    fn an_allocation_the_system_refuses_is_a_message() {
        let refusal = Budget(u64::MAX).filled(0u64, 1 << 59, "a grid").unwrap_err();
        assert!(refusal.to_string().contains("4E of memory, which the system refused"));
    }
}
