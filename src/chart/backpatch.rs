//! Backpatching, for arrows whose targets are not known yet.
//!
//! While steps are lowered, an arrow points at a *place* between steps. A place is later found to
//! be a block, or the same as another place. Labels, jumps and the joins after arms are all places,
//! so none of them needs a block of its own.

use super::BlockId;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Place(usize);

/// The block that a place resolves to.
#[derive(Debug, Clone, Copy)]
pub(super) struct Destination {
    pub block: BlockId,
    /// As in [`Arrow`](super::Arrow).
    pub resumes: bool,
}

#[derive(Debug, Clone, Copy)]
enum Meaning {
    Open,
    Same(Place),
    Lands(Destination),
}

#[derive(Debug, Default)]
pub(super) struct Backpatcher {
    places: Vec<Meaning>,
}

impl Backpatcher {
    pub fn place(&mut self) -> Place {
        self.places.push(Meaning::Open);
        Place(self.places.len() - 1)
    }

    pub fn land(&mut self, place: Place, landing: Destination) {
        self.places[place.0] = Meaning::Lands(landing);
    }

    pub fn lead(&mut self, from: Place, to: Place) {
        self.places[from.0] = Meaning::Same(to);
    }

    /// Follows a place to its block. There is none for a missing label or a circle of jumps.
    pub fn resolve(&mut self, place: Place) -> Option<Destination> {
        let mut passed = Vec::new();
        let mut at = place;
        // Each place is cleared as it is passed, so a cycle of jumps ends at an open place.
        while let Meaning::Same(next) = self.places[at.0] {
            self.places[at.0] = Meaning::Open;
            passed.push(at);
            at = next;
        }
        let Meaning::Lands(landing) = self.places[at.0] else { return None };
        passed.into_iter().for_each(|place| self.land(place, landing));
        Some(landing)
    }
}
