//! The notes and the hint that reading a grid may bring.

use std::path::Path;

use crate::cli::formats::ending;
use crate::cli::messages::{Audience, Messages};
use crate::cli::space::{Placement, SpaceKind};
use crate::format::{Document, Format};
use crate::world::Topology;

const NO_ROOM_HINT: &str = "the live cells touch every edge, so the pattern has no room to move; \
    give it some with --size WxH or --infinite, or keep the edges with --bounded";

/// What there is to say of how a grid was read, kept until its turn.
#[derive(Default)]
pub struct Remarks {
    pub(super) notes: Vec<String>,
    pub(super) no_room_hint: Option<Audience>,
}

impl Remarks {
    pub fn is_empty(&self) -> bool {
        self.notes.is_empty() && self.no_room_hint.is_none()
    }

    pub fn tell(self, messages: &Messages) {
        self.notes.iter().for_each(|note| messages.note(note));
        if let Some(audience) = self.no_room_hint {
            messages.hint(audience, NO_ROOM_HINT);
        }
    }
}

/// Collections publish a pattern cut to its live cells' box, and dead edges then wreck it.
pub fn audience_of_no_room_hint(
    document: &Document,
    path: &Path,
    placement: Placement,
) -> Option<Audience> {
    let Placement { kind, size, .. } = placement;
    let is_text = document.format == Format::Text;
    let has_chosen =
        size.is_some() || !matches!(kind, None | Some(SpaceKind::Finite(Topology::Torus)));
    if !is_text || has_chosen {
        return None;
    }
    let size = document.frame?.size;
    let looks_published = document.opens_with_comment || ending(path) == "cells";
    let audience = if looks_published && kind.is_none() {
        Audience::Anyone
    } else if size.width.max(size.height) < 10 {
        Audience::Terminal
    } else {
        return None;
    };
    (document.cells.summary().live_box?.size == size).then_some(audience)
}
