//! The values that an input may take, once its bounds have been evaluated.

use crate::base::{Code, words};
use crate::lang::{Fault, Result};
use crate::machine::heap::Heap;
use crate::machine::meter::Work;
use crate::machine::operators;
use crate::machine::value::Value;
use crate::syntax::{self, Input, InputKind, Target};

/// Some numbers of 19 digits are too large for an int.
const MAX_DIGITS: usize = 18;

/// What is known of an input before the run.
#[derive(Debug)]
pub struct InputSpec {
    pub name: String,
    /// As written: `a[i]`.
    pub target: String,
    pub random: bool,
    pub has_prompt: bool,
    kind: Option<InputKind>,
    shape: Shape,
    trial: Option<Shape>,
}

#[derive(Debug, Clone, Copy)]
enum Shape {
    Free,
    /// From 0 up to but not including 1.
    Fraction,
    Range {
        has_min: bool,
        has_max: bool,
    },
    Digits {
        distinct: bool,
    },
    From,
    Shuffle,
}

/// Never empty.
#[derive(Debug, Clone, Copy)]
pub enum Domain {
    /// Any line that reads as this.
    Free(Option<InputKind>),
    Ints {
        min: Option<i64>,
        max: Option<i64>,
    },
    Reals {
        min: Option<f64>,
        max: Option<f64>,
    },
    Digits {
        count: usize,
        distinct: bool,
        as_text: bool,
    },
    From(Value),
    Shuffle(Value),
}

impl Shape {
    fn of(domain: &syntax::Domain) -> Self {
        match domain {
            syntax::Domain::Range { min, max } => {
                Self::Range { has_min: min.is_some(), has_max: max.is_some() }
            }
            syntax::Domain::Digits { distinct, .. } => Self::Digits { distinct: *distinct },
            syntax::Domain::From(_) => Self::From,
            syntax::Domain::Shuffle(_) => Self::Shuffle,
        }
    }

    fn expressions(self) -> usize {
        match self {
            Self::Free | Self::Fraction => 0,
            Self::Range { has_min, has_max } => usize::from(has_min) + usize::from(has_max),
            Self::Digits { .. } | Self::From | Self::Shuffle => 1,
        }
    }
}

impl InputSpec {
    pub fn new(
        input: &Input,
        target: &Target,
        kind: Option<InputKind>,
        trial: Option<&syntax::Domain>,
    ) -> Self {
        Self {
            name: target.variable.text.clone(),
            target: target.to_string(),
            random: input.random,
            has_prompt: input.prompt.is_some(),
            kind,
            shape: input.domain.as_ref().map_or(Shape::Free, Shape::of),
            trial: trial.map(Shape::of),
        }
    }

    /// The draw that `random(low, high)` makes, or `random()`.
    pub fn random(has_bounds: bool) -> Self {
        let shape = if has_bounds {
            Shape::Range { has_min: true, has_max: true }
        } else {
            Shape::Fraction
        };
        let name = "random".to_owned();
        let target = name.clone();
        Self { name, target, random: true, has_prompt: false, kind: None, shape, trial: None }
    }

    /// The domain, and the one under `try`, given the values of all their expressions.
    pub fn domains(&self, heap: &mut Heap, bounds: &[Value]) -> Result<(Domain, Option<Domain>)> {
        let (own, tried) = bounds.split_at(self.shape.expressions());
        let domain = self.domain(self.shape, heap, own)?;
        let trial = self.trial.map(|shape| heap.unmetered(|heap| self.domain(shape, heap, tried)));
        Ok((domain, trial.transpose()?))
    }

    /// The work of asking for an answer and of drawing or reading it, which is done outside the
    /// machine and so cannot be counted as it happens.
    pub fn price(&self, domain: Domain, heap: &Heap) -> u64 {
        let length = |items| heap.length(items).unwrap_or(0);
        let choosing = match (domain, self.random) {
            (Domain::Digits { count, .. }, true) => {
                Work::Allocation.times(2) + Work::Piece.times(count)
            }
            (Domain::Shuffle(items), true) => {
                Work::Allocation.times(1) + Work::Piece.times(length(items))
            }
            // The items were printed once already to ask, and are again to match the line.
            (Domain::From(items), false) => {
                heap.ticks() + Work::Allocation.times(length(items) + 1)
            }
            (Domain::Shuffle(items), false) => {
                heap.ticks() + Work::Allocation.times(6 * length(items) + 2)
            }
            _ => 0,
        };
        Work::Operation.times(2) + choosing
    }

    fn domain(&self, shape: Shape, heap: &mut Heap, bounds: &[Value]) -> Result<Domain> {
        match shape {
            Shape::Free => Ok(Domain::Free(self.kind)),
            Shape::Fraction => Ok(Domain::Reals { min: Some(0.0), max: Some(1_f64.next_down()) }),
            Shape::Range { has_min, has_max } => {
                let (min, max) =
                    (bounds.first().filter(|_| has_min), bounds.last().filter(|_| has_max));
                self.range(min.copied(), max.copied())
            }
            Shape::Digits { distinct } => self.digits(heap, bounds[0], distinct),
            Shape::From => match self.items(heap, bounds[0], "from")? {
                0 => Err(empty("it has no items")),
                _ => Ok(Domain::From(bounds[0])),
            },
            Shape::Shuffle => {
                let length = self.items(heap, bounds[0], "shuffle")?;
                heap.afford(length.saturating_mul(size_of::<u32>()))
                    .map(|()| Domain::Shuffle(bounds[0]))
            }
        }
    }

    fn range(&self, min: Option<Value>, max: Option<Value>) -> Result<Domain> {
        let real = |bound: Value| {
            bound.number().ok_or_else(|| {
                Fault::wrong_type(format!("a bound must be a number, and this is {}", bound.kind()))
            })
        };
        let int = |bound: Value| match bound {
            Value::Int(int) => Ok(int),
            _ => {
                let given = bound.types();
                let fault = Fault::wrong_type(format!(
                    "these bounds must be whole numbers, and one is {given}"
                ));
                Err(fault.hint("`div` and `int(…)` give whole numbers; for reals, use an `input` with `as: real`"))
            }
        };
        let domain = match self.kind {
            None | Some(InputKind::Int) => {
                Domain::Ints { min: min.map(int).transpose()?, max: max.map(int).transpose()? }
            }
            Some(InputKind::Real) => {
                Domain::Reals { min: min.map(real).transpose()?, max: max.map(real).transpose()? }
            }
            Some(_) => {
                return Err(Fault::wrong_type("`min` and `max` go with `as: int` or `as: real`"));
            }
        };
        match domain {
            Domain::Ints { min: Some(min), max: Some(max) } if min > max => {}
            Domain::Reals { min: Some(min), max: Some(max) } if min > max => {}
            _ => return Ok(domain),
        }
        Err(empty("the lower bound is above the upper one"))
    }

    fn digits(&self, heap: &mut Heap, count: Value, distinct: bool) -> Result<Domain> {
        let Value::Int(count) = count else {
            let message = format!("`digits` must be a whole number, and this is {}", count.types());
            return Err(Fault::wrong_type(message));
        };
        let (count, as_text) = (operators::to_count(count), self.kind == Some(InputKind::Text));
        if count == 0 {
            return Err(empty("a number has one digit at least"));
        }
        if distinct && count > 10 {
            return Err(empty("there are only ten different digits"));
        }
        if !as_text && count > MAX_DIGITS {
            let message = format!("a whole number may not hold {}", words::plural(count, "digit"));
            return Err(Fault::new(Code::Overflow, message)
                .hint("add `as: text` to keep the digits as text"));
        }
        heap.afford(count).map(|()| Domain::Digits { count, distinct, as_text })
    }

    fn items(&self, heap: &mut Heap, items: Value, key: &str) -> Result<usize> {
        // A typed line is matched against the items as they print, so they must be printable.
        if !self.random {
            heap.shown(items)?;
        }
        let message = || format!("`{key}` needs a list or a text, and this is {}", items.kind());
        heap.length(items).ok_or_else(|| Fault::wrong_type(message()))
    }
}

fn empty(reason: &str) -> Fault {
    Fault::bad_value(format!("there is no value to choose here, since {reason}"))
}
