//! `bad-step`: a counting loop's step is zero, has the wrong sign, or is a fraction that binary
//! cannot hold, so that the counter drifts.

use crate::analysis::Report;
use crate::base::{Code, Diagnostic};
use crate::chart::{Loop, LoopKind, Stride};
use crate::check::FlowContext;
use crate::lang::Fault;

/// A loop is followed for this many passes, to see whether its counter drifts.
const MAX_PASSES: f64 = 10_000.0;

/// Numbers this near to each other were meant to be equal.
const TOLERANCE: f64 = 1e-9;

pub(super) fn check(cx: &FlowContext, report: &mut Report) {
    for it in &cx.flow.loops {
        if let LoopKind::Count { first, .. } = it.kind
            && let Some(stride) = cx.flow[first].counting.as_ref().and_then(|it| it.stride.as_ref())
            && let Some(amount) = cx.number(&stride.amount)
        {
            let failure = Fault::bad_step(amount, stride.positive).map(|fault| {
                let error = fault.at(stride.amount.span);
                Code::BadStep.warning(error.span, error.message).hint_if(error.hint)
            });
            let from = cx.number(cx.flow[first].expressions()[0]);
            let found = failure.or_else(|| drift(cx, it, from, stride, amount));
            found.into_iter().for_each(|warning| report.add(warning));
        }
    }
}

fn drift(
    cx: &FlowContext,
    it: &Loop,
    from: Option<f64>,
    stride: &Stride,
    amount: f64,
) -> Option<Diagnostic> {
    // Halves and quarters add up exactly, and `precision` rounds the drift away.
    if (amount * 1024.0).fract() == 0.0 || cx.chart.main.flow.precision.is_some() {
        return None;
    }
    let (counter, _, limit) = cx.flow[it.test].expressions()[0].as_binary()?;
    let step = if stride.subtracted { -amount } else { amount };
    let bounds = from.zip(cx.number(limit));
    let message = match bounds.filter(|(from, limit)| (limit - from) / step <= MAX_PASSES) {
        Some((from, limit)) => format!("this loop misses {}", missed(from, limit, step)?),
        None => "this loop may miss its last value".to_owned(),
    };
    let name = ["n", "k", "count"].into_iter().find(|name| cx.accesses.scope.local(name).is_none());
    let name = name.unwrap_or("whole");
    let (lead, range, scale) =
        match bounds.and_then(|(from, limit)| in_whole_numbers(from, limit, step)) {
            Some((range, scale)) => ("write", range, scale),
            None => ("for tenths from 1 to 2, write", "10 to 20".to_owned(), 10.0),
        };
    Some(
        Code::BadStep
            .warning(stride.amount.span, message)
            .note("a fraction such as 0.1 is not stored exactly, and the errors add up with each pass")
            .hint(format!(
                "count in whole numbers: {lead} `for: {name} = {range}`, and start its steps with `set: {counter} = {name} / {scale}`"
            )),
    )
}

/// The last value or the zero that a run would not quite meet.
fn missed(from: f64, limit: f64, step: f64) -> Option<f64> {
    let passes = (limit - from) / step;
    let mut counter = from;
    for pass in 1..=(passes + TOLERANCE) as u32 {
        counter += step;
        if counter != 0.0 && (counter / step).abs() < TOLERANCE {
            return Some(0.0);
        }
        if (passes - f64::from(pass)).abs() < TOLERANCE && (counter - limit) * step > 0.0 {
            return Some(limit);
        }
    }
    None
}

/// `10 to 20` for `1 to 2 step 0.1`, and the number to divide by.
fn in_whole_numbers(from: f64, limit: f64, step: f64) -> Option<(String, f64)> {
    let all = [from, limit, step.abs()];
    let is_whole = |number: f64| (number - number.round()).abs() < TOLERANCE && number.abs() < 1e15;
    let mut scales = [(1.0 / step.abs()).round().max(1.0), 10.0, 100.0, 1e3, 1e4].into_iter();
    let scale = scales.find(|scale| all.iter().all(|number| is_whole(number * scale)))?;
    let [from, limit, size] = all.map(|number| (number * scale).round() as i64);
    let direction = if step < 0.0 { "down to" } else { "to" };
    let stride = if size == 1 { String::new() } else { format!(" step {size}") };
    Some((format!("{from} {direction} {limit}{stride}"), scale))
}
