//! A copy of the cells as they lie in the bands, to tell when they come back.

use anyhow::Result;

use super::{Dense, Station, lock};
use crate::system::memory;

pub struct BandMark {
    /// For each word of a column, all ones if it is of the band's own rows.
    own: Vec<u64>,
    /// Column after column, from the west.
    words: Vec<u64>,
}

impl BandMark {
    fn new(station: &Station) -> Result<Self> {
        let layout = lock(&station.band).layout;
        let own = layout.mask_of(station.rows.owned());
        let mut words = Vec::new();
        memory::reserve(&mut words, (own.len() * layout.across.length) as u128, "the engine")?;
        Ok(Self { own, words })
    }
}

impl Dense {
    /// The memory that the bands take. A mark takes no more.
    pub fn bytes(&self) -> u128 {
        self.stations.iter().map(|station| 8 * lock(&station.band).layout.words() as u128).sum()
    }

    pub fn mark(&mut self) -> Result<()> {
        if self.marks.is_empty() {
            let marks = self.stations.iter().map(|station| BandMark::new(station));
            self.marks = marks.collect::<Result<_>>()?;
        }
        for (station, BandMark { words, .. }) in self.stations.iter().zip(&mut self.marks) {
            let band = lock(&station.band);
            words.clear();
            (0..band.layout.across.length).for_each(|x| words.extend_from_slice(band.column(x)));
        }
        Ok(())
    }

    pub fn drop_mark(&mut self) {
        self.marks.clear();
    }

    /// A column holds cells from all over its band, so on a busy grid the first one settles it.
    pub fn is_at_mark(&self) -> bool {
        let is_same = |(station, BandMark { own, words }): (&Station, &BandMark)| {
            let band = lock(&station.band);
            words.chunks_exact(own.len()).enumerate().all(|(x, marked)| {
                let pairs = band.column(x).iter().zip(marked).zip(own);
                let changed =
                    pairs.fold(0, |changed, ((now, then), own)| changed | (now ^ then) & own);
                changed & band.layout.cells_in(x) == 0
            })
        };
        !self.marks.is_empty() && self.stations.iter().zip(&self.marks).all(is_same)
    }
}
