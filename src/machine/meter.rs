//! What everything costs in steps, so that the step limit bounds time.
//!
//! Entering a block is one step. The compiler adds steps to a long block and to a call of a large
//! function, which costs the dispatch loop nothing. The slow path counts the rest as it runs: a fee
//! for each instruction, and the [`Work`] that it does. We chose this over a clock, which would
//! stop the same run at a different place each time.
//!
//! Prices follow measured times, and `cargo bench -- steps` checks them. A traced program costs the
//! same as an untraced one because it only adds trace events and jumps, which are both free.

use super::bytecode::Operation;
use super::interpret::Kind;
use crate::lang::{Binary, Builtin};

/// Prices are in ticks, so that a byte can cost much less than a step.
const TICKS_PER_STEP: u64 = 50;
/// Each block's own step pays for a step of work as well, and this much may be saved up. So a slow
/// instruction now and then costs nothing more, and a loop of little else pays in full.
const MAX_CREDIT: u64 = 100 * TICKS_PER_STEP;
/// Each run has some steps of work that do not count towards its limit: so many for each step of the
/// limit, up to a few milliseconds' worth. A small limit thus counts blocks, as a user expects.
const GRACE_PER_STEP: u64 = 100;
const MAX_GRACE: u64 = 1_000_000;
/// The [`weight`] of instructions that a block's own step pays for, and that each further step does.
const WEIGHT_INCLUDED: usize = 16;
const WEIGHT_PER_STEP: usize = 6;
/// The same for the variables of a function, which each call sets up.
const REGISTERS_INCLUDED: usize = 32;
const REGISTERS_PER_STEP: usize = 8;

/// A kind of work, with the price of one in ticks.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Work {
    /// A byte of text copied or compared in bulk.
    Byte = 1,
    /// An item of a list copied or moved in bulk.
    Item = 6,
    /// A byte of text that a search passes.
    Search = 7,
    /// A character or a digit that is handled on its own.
    Character = 22,
    /// An item of a list that is looked at on its own.
    Visit = 60,
    /// A piece that is printed, found, drawn or changed in case.
    Piece = 170,
    /// An instruction on the slow path, or a task of about that size.
    Operation = 400,
    /// A list, a text or a temporary buffer that is allocated, and in time freed.
    Allocation = 520,
    /// The decimal digits of a real.
    Decimal = 3400,
}

impl Work {
    #[inline]
    pub fn times(self, count: usize) -> u64 {
        (count as u64).saturating_mul(self as u64)
    }
}

/// The ticks that an instruction costs on the slow path before it does any work.
pub(super) fn fee(operation: &Operation, operands: usize) -> Option<u32> {
    let operands = match operation {
        Operation::Trace(_) => return None,
        // A call takes the slow path when the stack must grow, which is not the chart's doing.
        Operation::Call { .. } => return None,
        // It has more of them when its `try` is evaluated.
        Operation::Input(_) => 0,
        _ => operands,
    };
    Some((Work::Operation.times(1) + Work::Character.times(operands)) as u32)
}

/// What an instruction adds to the length of its block: roughly its time in the dispatch loop.
pub(super) fn weight(operation: &Operation, kind: Kind) -> usize {
    use Binary::{Div, Divide, Mod, Multiply, Power};
    use Builtin::{Atan, Cos, Exp, Ln, Sin};
    match operation {
        Operation::Builtin(Sin | Cos | Atan | Exp | Ln, _) => 18,
        _ if matches!(kind, Kind::IfLessText | Kind::IfEqualText) => 9,
        _ if kind == Kind::ApplyTwice => 5,
        // A traced program has more of these two, and must take the same steps.
        Operation::Trace(_) | Operation::Jump(_) => 0,
        Operation::Binary(Multiply | Divide | Div | Mod | Power) | Operation::Builtin(..) => 3,
        _ => 2,
    }
}

/// An opcode misses when it meets types that it did not expect, and then takes several times as long.
/// To charge for that, the misses of every thirteenth step take the slow path and pay its fee. The
/// credit that blocks earn covers one miss a block, so only a block with several costs more.
pub(super) fn charges_for_misses(step: i64) -> bool {
    // With a prime, few loops have a length that always picks the same block.
    step % 13 == 0
}

/// The further steps of a block whose instructions have this weight.
pub(super) fn steps_of_block(weight: usize) -> i32 {
    weight.saturating_sub(WEIGHT_INCLUDED).div_ceil(WEIGHT_PER_STEP) as i32
}

/// The further steps of a call that sets up so many registers.
pub(super) fn steps_of_call(registers: usize) -> i32 {
    registers.saturating_sub(REGISTERS_INCLUDED).div_ceil(REGISTERS_PER_STEP) as i32
}

/// Turns the ticks of a run's instructions into steps.
#[derive(Debug, Clone)]
pub(super) struct Meter {
    /// The steps charged so far, apart from those of blocks.
    pub charged: u64,
    /// The steps of work that were within the grace, and so were not charged.
    pub forgiven: u64,
    grace: u64,
    /// The count of steps after the last charge. Those taken since have earned credit.
    last_step: u64,
    /// Ticks that are paid for and not yet used.
    credit: u64,
}

impl Meter {
    pub fn new(limit: u64) -> Self {
        let grace = limit.saturating_mul(GRACE_PER_STEP).min(MAX_GRACE);
        Self { charged: 0, forgiven: 0, grace, last_step: 0, credit: MAX_CREDIT }
    }

    /// Starts an instruction after `taken` steps. Gives the ticks that it may use within the limit.
    #[inline]
    pub fn begin(&mut self, taken: u64, limit: u64) -> u64 {
        let earned = (taken - self.last_step).saturating_mul(TICKS_PER_STEP);
        (self.last_step, self.credit) = (taken, self.credit.saturating_add(earned).min(MAX_CREDIT));
        let left = (limit - taken).saturating_add(self.grace - self.forgiven);
        left.saturating_mul(TICKS_PER_STEP).saturating_add(self.credit)
    }

    /// Ends an instruction, and gives the further steps that its ticks cost.
    #[inline]
    pub fn charge(&mut self, ticks: u64) -> u64 {
        let steps = ticks.saturating_sub(self.credit).div_ceil(TICKS_PER_STEP);
        self.credit = self.credit + steps * TICKS_PER_STEP - ticks;
        let forgiven = steps.min(self.grace - self.forgiven);
        self.forgiven += forgiven;
        let steps = steps - forgiven;
        self.last_step += steps;
        self.charged += steps;
        steps
    }
}

#[cfg(test)]
mod tests {
    use crate::base::Limits;
    use crate::lang::{Builtin, Types};
    use crate::machine::{Chance, Machine, Options, Program, Script};
    use crate::tests::common::chart;

    const PASSES: u64 = 200;

    /// The steps of a chart, which must be the same when it is traced.
    fn steps(yaml: &str, limits: Limits) -> u64 {
        let [plain, traced] = [Options::default(), Options::WATCHED].map(|options| {
            let mut machine = Machine::new(Program::compile_with(chart(yaml), options), limits);
            let mut script = Script::new(["0"; PASSES as usize]);
            machine.play(&mut script, &mut Chance::seeded(0)).expect(yaml);
            machine.effort()
        });
        assert_eq!(plain, traced, "{yaml}");
        plain
    }

    /// The steps that a block costs on average in a loop, rounded up.
    fn cost(block: &str) -> u64 {
        let [with, without] = [block, "pass"].map(|block| {
            let yaml = format!(
                "steps:
- set: i = 7; x = 0.5; list = fill(50, 0); digits = '1' * 50; long = 'ab' * 50000
- set: queue = fill(50 + {PASSES}, 0)
- for: pass_number = 1 to {PASSES}
  do: [{block}]"
            );
            steps(&yaml, Limits::default())
        });
        1 + (with - without).div_ceil(PASSES)
    }

    #[test]
    fn an_ordinary_block_on_plain_numbers_is_one_step() {
        for code in [
            "y = i + 1; z = i * x - 2 / i",
            "y = sqrt((i - x) ^ 2 + (x - 1) ^ 2)",
            "y = 2 ^ i mod 10",
            "y = round(x * 3.3) + ceil(x) + sign(x)",
            "y = x == 0 or i <= 7.0",
            "list[i] = max(list[i - 1], len(list))",
        ] {
            assert_eq!(cost(&format!("{{set: '{code}'}}")), 1, "{code}");
        }
    }

    #[test]
    fn every_built_in_on_fifty_items_costs_more_than_a_plain_block() {
        // These take the same time at any size, or take only a character, a file or a colour.
        let exempt = [Builtin::Len, Builtin::Append, Builtin::Ord, Builtin::Eof, Builtin::Pen];
        for builtin in Builtin::all().filter(|builtin| !exempt.contains(builtin)) {
            let argument = |&(name, types): &(&str, Types)| match name {
                "list" if builtin == Builtin::RemoveAt => "queue",
                "position" | "start" => "1",
                _ if types.or(Types::LIST) == types => "list",
                _ if types.or(Types::TEXT) == types && types != Types::TEXT => {
                    "slice(digits, 0, 9)"
                }
                _ if types == Types::TEXT => "digits",
                _ => "50",
            };
            let arguments = Vec::from_iter(builtin.parameters.iter().map(argument));
            if builtin == Builtin::Fill || arguments.iter().any(|&it| it != "50") {
                let call = format!("{}({})", builtin.name, arguments.join(", "));
                assert!(cost(&format!("{{call: '{call}'}}")) > 1, "{call}");
            }
        }
    }

    #[test]
    fn other_small_work_costs_more_than_a_plain_block() {
        for block in [
            "{set: 'y = [i]'}",
            "{set: y = list + list}",
            "{set: y = list == list}",
            "{set: y = 1 in list}",
            "{set: y = i & digits}",
            "{set: y = tan(x)}",
            "{set: y = chr(955)}",
            "{set: 'y = random(1, 6)'}",
            "{for: y in list, do: break}",
            "{output: x}",
            "{output: '{i:5}'}",
            "{input: rand(y), shuffle: list}",
            "{input: rand(y), digits: 50, as: text}",
            "{input: y, from: list}",
        ] {
            assert!(cost(block) > 5, "{block}");
        }
    }

    #[test]
    fn a_block_that_is_full_of_unexpected_types_costs_more() {
        let sum = |terms| {
            let code = format!("i{}", " + i".repeat(terms));
            cost(&format!("{{if: x > 1, then: {{set: i = x}}}}, {{set: y = {code}}}"))
        };
        // Those are two blocks, and a sum of eight ints would fit in one step.
        assert_eq!(sum(1), 2);
        assert!(sum(8) > 3);
    }

    #[test]
    fn work_that_leaves_no_value_is_charged_too() {
        assert!(cost("{set: 'y = fill(0, queue)'}") > 50);
        assert!(cost("{input: y, prompt: '{long}'}") > 1000);
    }

    #[test]
    fn the_values_to_try_cost_nothing() {
        let yaml = "steps: [{for: i = 1 to 50, do: {input: y, try: {from: [0.1, sin(i)]}}}]";
        let [plain, trying] = [false, true].map(|trials| {
            let program = Program::compile_with(chart(yaml), Options { watched: false, trials });
            let mut machine = Machine::new(program, Limits::default());
            machine.play(&mut Script::new(["0"; 50]), &mut Chance::seeded(0)).unwrap();
            machine.effort()
        });
        assert_eq!(plain, trying);
    }

    #[test]
    fn work_that_stops_early_is_charged_only_so_far() {
        for code in ["find(long, \"b\")", "\"ba\" in long", "long < digits", "is_number(long)"] {
            assert!(cost(&format!("{{set: 'y = {code}'}}")) < 30, "{code}");
        }
    }

    #[test]
    fn a_long_block_costs_steps_for_the_part_that_runs() {
        let sum = format!("i{}", " + 1".repeat(308));
        assert_eq!(cost(&format!("{{set: y = {sum}}}")), 101);
        assert_eq!(cost(&format!("{{set: {}}}", ["y = i"; 308].join("; "))), 101);
        assert_eq!(cost(&format!("{{assert: i > 0 or {sum} > 0}}")), 1);
    }

    #[test]
    fn a_call_pays_for_the_variables_of_a_large_function() {
        let [small, large] = [2, 1000].map(|count| {
            let set = Vec::from_iter((0..count).map(|n| format!("y{n} = 0"))).join("; ");
            let function = format!("f(): [{{return: 0}}, {{set: {set}}}]");
            steps(&format!("steps: [{{call: f()}}]\nfunctions:\n  {function}"), Limits::default())
        });
        assert!(small == 5 && large > 100, "{small}, {large}");
    }

    /// Whether a text grows in place depends on when garbage was last collected.
    #[test]
    fn tracing_changes_no_cost_that_depends_on_collections() {
        let yaml = "steps:
- set: word = 'é' * 300; list = []
- for: i = 1 to 2000
  do:
  - set: longer = word & i; longer = 0; litter = fill(i mod 70, 0); litter = 0
  - call: insert(list, 0, word & 'x')
  - set: at = 0; at = remove_at(list, at)";
        for memory in [10_000, 300_000, usize::MAX] {
            steps(yaml, Limits { memory, ..Limits::default() });
        }
    }
}
