//! The slow path: what each instruction means for any values, and how it fails.

use crate::base::{Code, words};
use crate::lang::{Fault, Result, Types, type_errors};
use crate::machine::builtins::Call;
use crate::machine::bytecode::{
    Blank, DROPPED, FileOperand, Function, Instruction, Operation, Program, Register, Target,
};
use crate::machine::debug::TraceEvent;
use crate::machine::heap::Heap;
use crate::machine::input::{Domain, InputSpec};
use crate::machine::value::Value;
use crate::machine::{Caller, State, number, operators};
use crate::syntax::FormatSpec;

/// Why the machine must return to its caller.
pub enum Pause<'a> {
    Rest,
    Print,
    Trace(&'a Instruction, TraceEvent),
    /// The second domain is the one under `try`.
    Input(&'a InputSpec, Domain, Option<Domain>),
    Stop,
}

/// The result of an instruction.
enum Effect<'a> {
    Value(Value),
    Nothing,
    Jump(Target),
    /// Run the same instruction again after a pause.
    Again(Pause<'a>),
    Pause(Pause<'a>),
}

impl State {
    /// Carries out the next instruction. If it fails, nothing that a chart can see has changed.
    pub fn execute<'a>(&mut self, program: &'a Program) -> Result<Option<Pause<'a>>> {
        let instruction = &program.instructions[self.next];
        // A free instruction must not collect, because that would change what later work costs.
        if instruction.fee.is_some() && self.heap.wants_collection() {
            self.collect(program);
        }
        let effect = match self.attempt(program, instruction) {
            Err(fault) if fault.code() == Code::MemoryLimit => {
                self.collect(program);
                let effect = self.attempt(program, instruction);
                self.heap.count_collection();
                effect?
            }
            effect => effect?,
        };
        if let Effect::Again(pause) = effect {
            return Ok(Some(pause));
        }
        if let Some(fee) = instruction.fee {
            self.steps_carried += self.meter.charge(u64::from(fee) + self.heap.ticks()) as i64;
        }
        self.next += 1;
        match effect {
            Effect::Value(value) => *self.register(instruction.to) = value,
            Effect::Jump(target) => {
                self.next = target.instruction as usize;
                self.steps_carried += i64::from(instruction.entered - target.entered);
            }
            Effect::Pause(pause) => return Ok(Some(pause)),
            Effect::Nothing | Effect::Again(_) => {}
        }
        Ok(None)
    }

    fn attempt<'a>(
        &mut self,
        program: &'a Program,
        instruction: &'a Instruction,
    ) -> Result<Effect<'a>> {
        let allowed = self.meter.begin(self.steps(program), self.heap.limits.steps);
        self.heap.begin_work(allowed);
        let mut operands = std::mem::take(&mut self.operands);
        operands.clear();
        for operand in &instruction.operands {
            operands.push(self.value_of(operand));
        }
        // A `ref` argument may have no value, and every other argument has been checked already.
        let is_call = matches!(
            instruction.operation,
            Operation::Call { .. } | Operation::Trace(TraceEvent::Calling(_))
        );
        let effect = match operands
            .iter()
            .position(|&operand| matches!(operand, Value::Unset) && !is_call)
        {
            Some(unset) => Err(self.unset(program, instruction, unset)),
            None => self.effect(program, instruction, &operands),
        };
        self.operands = operands;
        effect
    }

    fn effect<'a>(
        &mut self,
        program: &'a Program,
        instruction: &'a Instruction,
        operands: &[Value],
    ) -> Result<Effect<'a>> {
        let (heap, first_index) = (&mut self.heap, program.chart.header.first_index);
        Ok(match instruction.operation {
            Operation::Move => Effect::Value(operands[0]),
            Operation::Carry(from) => Effect::Value(*self.register(from)),
            Operation::LoadGlobal(global) => Effect::Value(self.globals[global as usize]),
            Operation::StoreGlobal(global) => {
                self.globals[global as usize] = *self.register(instruction.to);
                Effect::Nothing
            }
            Operation::Blank(item) => Effect::Value(blank(heap, item, operands)?),
            Operation::Unary(operator) => Effect::Value(operators::unary(operator, operands[0])?),
            Operation::Binary(operator) => {
                Effect::Value(operators::binary(heap, operator, operands[0], operands[1])?)
            }
            Operation::Round(digits) => Effect::Value(match operands[0] {
                Value::Real(real) => operators::finite(number::significant(real.get(), digits))?,
                other => other,
            }),
            Operation::Index => {
                Effect::Value(operators::index(heap, operands[0], operands[1], first_index)?)
            }
            Operation::Store => {
                operators::store(heap, operands[0], operands[1], operands[2], first_index)?;
                Effect::Nothing
            }
            Operation::Field { may_be_unset } => match heap.field(operands[0], operands[1])? {
                Value::Unset if !may_be_unset => return Err(heap.unset_field(operands[1])),
                value => Effect::Value(value),
            },
            Operation::StoreField => {
                heap.set_field(operands[0], operands[1], operands[2]).map(|()| Effect::Nothing)?
            }
            Operation::Record(kind) => Effect::Value(heap.new_record(kind, operands)?),
            Operation::List => {
                Effect::Value(heap.new_list(operands.len(), |_| Ok(operands.to_vec()))?)
            }
            Operation::Concatenate(ref formats) => {
                Effect::Value(heap.concatenate(operands, formats)?)
            }
            Operation::Builtin(builtin, run) => {
                let (files, turtle) = (&self.files, &mut self.turtle);
                Effect::Value(run(&mut Call {
                    builtin,
                    heap,
                    arguments: operands,
                    first_index,
                    files,
                    turtle,
                })?)
            }
            Operation::Jump(target) => Effect::Jump(target),
            Operation::JumpIfUnset(register, target) => match self.register(register) {
                Value::Unset => Effect::Jump(target),
                _ => Effect::Nothing,
            },
            Operation::Branch { comparison, when, is_lenient, target } => {
                let condition = match comparison {
                    Some(_)
                        if is_lenient
                            && operands[0].kind().or(operands[1].kind())
                                == Types::NUMBER.or(Types::TEXT) =>
                    {
                        Value::False
                    }
                    Some(comparison) => {
                        operators::binary(heap, comparison, operands[0], operands[1])?
                    }
                    None => operands[0],
                };
                let is_taken = operators::condition(condition)? == when;
                if is_taken { Effect::Jump(target) } else { Effect::Nothing }
            }
            Operation::CheckStep { positive } => {
                check_step(operands[0], positive).map(|()| Effect::Nothing)?
            }
            Operation::BeginEach => self.begin_each(operands[0], instruction.to)?,
            Operation::NextItem { from, done } => self.next_item(from, done)?,
            Operation::Call { function, base } => {
                self.call(instruction, &program.functions[function], base)?
            }
            Operation::Return => self.leave(program, instruction, operands.first().copied())?,
            Operation::Print { newline, ref formats, file } => {
                self.print(operands, formats.as_deref(), newline, file)?
            }
            Operation::Read(ref spec, file) => {
                let (bounds, name) = file.split(operands);
                Effect::Value(self.read(spec, bounds, name)?)
            }
            Operation::Open(mode) => self.open(operands[0], mode).map(|()| Effect::Nothing)?,
            Operation::Close(mode) => {
                self.close(operands.first().copied(), mode).map(|()| Effect::Nothing)?
            }
            Operation::Input(ref spec) => self.input(spec, operands)?,
            Operation::Stop => Effect::Again(Pause::Stop),
            Operation::Trace(event) => Effect::Pause(Pause::Trace(instruction, event)),
            Operation::Fail(ref fault) => return Err(fault.clone()),
        })
    }

    fn begin_each(&mut self, source: Value, state: Register) -> Result<Effect<'static>> {
        let items = match source {
            Value::List(list) => self.heap.shallow_copy(list)?,
            Value::Text(_) => source,
            _ => return Err(type_errors::not_iterable(source.types())),
        };
        *self.register(state + 1) = Value::Int(0);
        Ok(Effect::Value(items))
    }

    fn next_item(&mut self, state: Register, done: Target) -> Result<Effect<'static>> {
        let (items, position) = (*self.register(state), *self.register(state + 1));
        match (self.heap.length(items), position) {
            (Some(length), Value::Int(position)) if (position as usize) < length => {
                let item = self.heap.item(items, position as usize)?;
                *self.register(state + 1) = Value::Int(position + 1);
                Ok(Effect::Value(item))
            }
            _ => {
                *self.register(state) = Value::Unset;
                Ok(Effect::Jump(done))
            }
        }
    }

    fn call(
        &mut self,
        at: &Instruction,
        function: &Function,
        base: Register,
    ) -> Result<Effect<'static>> {
        if self.callers.len() >= self.heap.limits.calls {
            let limit = words::plural(self.heap.limits.calls, "call");
            return Err(Fault::new(Code::CallLimit, format!("this would pass the limit of {limit} in progress"))
                .hint("a function that calls itself needs a case in which it does not, and each call must come closer to it"));
        }
        let base = self.base + base as usize;
        let length = self.stack.len().max(base + function.room());
        self.heap.charge((length - self.stack.len()) * size_of::<Value>())?;
        self.stack.resize(length, Value::Unset);
        self.stack[base..][function.parameters..function.locals].fill(Value::Unset);
        self.callers.push(Caller {
            call: self.next,
            base: self.base,
            to: at.to,
            entered: at.entered,
        });
        self.base = base;
        Ok(Effect::Jump(function.entry))
    }

    fn leave(
        &mut self,
        program: &Program,
        at: &Instruction,
        result: Option<Value>,
    ) -> Result<Effect<'static>> {
        let caller = self.callers.pop_if(|caller| result.is_some() || caller.to == DROPPED);
        let Caller { call, base, to, entered } =
            caller.ok_or_else(|| missing_result(program, at))?;
        self.base = base;
        if let Some(result) = result.filter(|_| to != DROPPED) {
            *self.register(to) = result;
        }
        Ok(Effect::Jump(Target { instruction: call as u32 + 1, entered }))
    }

    fn print(
        &mut self,
        operands: &[Value],
        formats: Option<&[Option<FormatSpec>]>,
        newline: bool,
        file: Option<FileOperand>,
    ) -> Result<Effect<'static>> {
        let (values, name) = file.map_or((operands, None), |file| file.split(operands));
        self.printed.clear();
        for (position, &value) in values.iter().enumerate() {
            if position > 0 && formats.is_none() {
                self.printed.push(' ');
            }
            let format = formats.and_then(|formats| formats[position]);
            self.heap.show_piece(value, format, &mut self.printed)?;
        }
        self.printed.push_str(if newline { "\n" } else { "" });
        let total = self.bytes_printed.saturating_add(self.printed.len());
        if total > self.heap.limits.output {
            let limit = words::bytes(self.heap.limits.output);
            let message = format!("this would pass the limit of {limit} of output");
            let hint = "is it in a loop that never ends?";
            return Err(Fault::new(Code::OutputLimit, message).hint(hint));
        }
        if file.is_some() {
            self.write(name)?;
        }
        self.bytes_printed = total;
        Ok(if file.is_some() { Effect::Nothing } else { Effect::Pause(Pause::Print) })
    }

    fn input<'a>(&mut self, spec: &'a InputSpec, operands: &[Value]) -> Result<Effect<'a>> {
        let (prompt, bounds) = operands.split_at(usize::from(spec.has_prompt));
        let (domain, trial) = spec.domains(&mut self.heap, bounds)?;
        // Asking may be repeated, so only the attempt that has an answer is charged, prompt and all.
        self.printed.clear();
        prompt.iter().try_for_each(|&prompt| self.heap.show(prompt, &mut self.printed))?;
        if let Some(answer) = &self.answer
            && let Some(value) = answer.value(domain, &mut self.heap)?
        {
            self.heap.spend(spec.price(domain, &self.heap))?;
            self.answer = None;
            return Ok(Effect::Value(value));
        }
        Ok(Effect::Again(Pause::Input(spec, domain, trial)))
    }

    fn unset(&self, program: &Program, instruction: &Instruction, operand: usize) -> Fault {
        let variables = &program.functions[instruction.flow].variables;
        let register = instruction.operands[operand].register();
        let name =
            register.and_then(|it| variables.get(it as usize)).map_or("this", String::as_str);
        let hint =
            format!("give it one earlier on this path, with `set: {name} = …` or `input: {name}`");
        Fault::new(Code::UnsetVariable, format!("`{name}` has no value yet"))
            .hint(hint)
            .blame(operand)
    }
}

fn blank(heap: &mut Heap, item: Blank, sizes: &[Value]) -> Result<Value> {
    let item = match item {
        Blank::Value(value) => value,
        Blank::Record(kind) => heap.new_record(kind, &[])?,
    };
    sizes.iter().enumerate().try_rfold(item, |item, (operand, &size)| match size {
        Value::Int(size @ 0..) => heap.fill(operators::to_count(size), item),
        Value::Int(_) => {
            Err(Fault::bad_value("the size of an array cannot be negative").blame(operand))
        }
        _ => Err(type_errors::size(size.types()).blame(operand)),
    })
}

fn check_step(amount: Value, positive: bool) -> Result<()> {
    let Some(amount) = amount.number() else {
        let message = format!("a loop's step must be a number, and this is {}", amount.kind());
        return Err(Fault::wrong_type(message));
    };
    Fault::bad_step(amount, positive).map_or(Ok(()), Err)
}

fn missing_result(program: &Program, instruction: &Instruction) -> Fault {
    let name = program.chart.flows[instruction.flow].name();
    let message = format!("`{name}` ends here with no value, but its caller needs one");
    let hint = format!(
        "add a `return: …` on this path, or use it as a step of its own: `call: {name}(…)`"
    );
    Fault::new(Code::MissingReturn, message).hint(hint)
}
