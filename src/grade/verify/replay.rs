//! Running a failure again, to collect its input, its draws and its output.

use super::side::Side;
use super::{Counterexample, Flaw, Search};

/// How a chart got a value.
pub(in crate::grade) enum Origin {
    Typed,
    Drawn {
        name: String,
    },
    /// The chart had ended by then.
    Unread,
}

impl Search<'_> {
    pub(super) fn replay(&self, lines: &[String]) -> Option<Counterexample> {
        let mut run = self.root.keeping_output();
        let mut origins = Vec::new();
        for line in lines {
            origins.push((origin(&mut run.guide), run.follower.as_mut().map(origin)));
            run.feed(line);
        }

        let flaw = run.flaw()?;
        let blames_guide = matches!(flaw, Flaw::ReferenceFailed(_) | Flaw::NoDomain(_));
        let follower = run.follower.filter(|_| !blames_guide);
        let origins = origins.into_iter().map(|(guides, followers)| {
            match (guides, followers.filter(|_| !blames_guide)) {
                // A corrected chart will read it, so the test needs it.
                (Origin::Typed, Some(Origin::Unread)) => Origin::Typed,
                (origin, None) | (_, Some(origin)) => origin,
            }
        });
        let Values { input, rand } = Values::new(origins.zip(lines));
        Some(Counterexample {
            input,
            rand,
            output: follower.as_ref().unwrap_or(&run.guide).output().into(),
            expected: follower.map(|_| run.guide.output().into()),
            is_cut: run.guide.is_asking(),
            flaw,
        })
    }
}

/// The lines that a run reads, and the draws of each of its names.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct Values {
    pub input: Vec<String>,
    pub rand: Vec<(String, Vec<String>)>,
}

impl Values {
    pub(in crate::grade) fn new<'a>(lines: impl Iterator<Item = (Origin, &'a String)>) -> Self {
        let mut values = Self::default();
        for (origin, line) in lines {
            match origin {
                Origin::Typed => values.input.push(line.clone()),
                Origin::Drawn { name } => match values.rand.iter_mut().find(|it| it.0 == name) {
                    Some((_, draws)) => draws.push(line.clone()),
                    None => values.rand.push((name, vec![line.clone()])),
                },
                Origin::Unread => {}
            }
        }
        values
    }
}

pub(in crate::grade) fn origin(side: &mut Side) -> Origin {
    match side.request() {
        Some(request) if request.is_random() => Origin::Drawn { name: request.name().into() },
        Some(_) => Origin::Typed,
        None => Origin::Unread,
    }
}
