//! Going back through a run that has many checkpoints.

use proptest::prelude::*;
use proptest::sample::Index;

use crate::tests::common::random::Sample;
use crate::tests::common::{sample, seeded, snapshot, snapshots, timeline};

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_step_looks_the_same_however_it_is_reached(seed: u64, visits: [Index; 20]) {
        let Sample { yaml, input } = sample(seed);
        let mut timeline = timeline(&yaml, &input).with_spacing(7);
        let first = snapshots(&mut timeline, |_| {});
        for position in visits.map(|visit| visit.index(first.len())) {
            timeline.seek(position as u64 + 1);
            prop_assert_eq!(&snapshot(&timeline), &first[position]);
        }
    }
}
