//! Running a failure again, to collect its input, its draws and its output.

use std::sync::Arc;

use super::side::Side;
use super::{Counterexample, Flaw, Search};

/// How a chart got a value.
enum Origin {
    Typed,
    Drawn {
        name: String,
    },
    /// The chart had ended by then.
    Unread,
}

impl Search<'_> {
    pub(super) fn replay(&self, lines: &[String]) -> Option<Counterexample> {
        let mut run = self.root.clone();
        // The search itself keeps no output unless there is a reference to compare it with.
        run.guide = Side::new(Arc::clone(run.guide.machine.program()), self.settings.limits, true);
        let mut origins = Vec::new();
        for line in lines {
            origins.push((origin(&mut run.guide), run.follower.as_mut().map(origin)));
            run.feed(line);
        }

        let flaw = run.flaw()?;
        let blames_guide = matches!(flaw, Flaw::ReferenceFailed(_) | Flaw::NoDomain(_));
        let follower = run.follower.filter(|_| !blames_guide);
        let mut found = Counterexample {
            input: Vec::new(),
            rand: Vec::new(),
            output: follower.as_ref().unwrap_or(&run.guide).output().into(),
            expected: follower.map(|_| run.guide.output().into()),
            is_cut: run.guide.is_asking(),
            flaw,
        };
        for (line, (guides, followers)) in lines.iter().zip(origins) {
            match (guides, followers.filter(|_| !blames_guide)) {
                // A corrected chart will read it, so the test needs it.
                (Origin::Typed, Some(Origin::Unread)) => found.add(Origin::Typed, line),
                (origin, None) | (_, Some(origin)) => found.add(origin, line),
            }
        }
        Some(found)
    }
}

impl Counterexample {
    fn add(&mut self, origin: Origin, line: &str) {
        match origin {
            Origin::Typed => self.input.push(line.into()),
            Origin::Drawn { name } => match self.rand.iter_mut().find(|(own, _)| *own == name) {
                Some((_, draws)) => draws.push(line.into()),
                None => self.rand.push((name, vec![line.into()])),
            },
            Origin::Unread => {}
        }
    }
}

fn origin(side: &mut Side) -> Origin {
    match side.request() {
        Some(request) if request.is_random() => Origin::Drawn { name: request.name().into() },
        Some(_) => Origin::Typed,
        None => Origin::Unread,
    }
}
