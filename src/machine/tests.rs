//! What the machine promises besides its output: steps, pauses, clones, memory and draws.

use super::interpret::Event;
use super::{Chance, Machine, Program, Script};
use crate::base::Limits;
use crate::syntax::Test;
use crate::tests::common::chart;

fn start(yaml: &str, limits: Limits) -> Machine {
    Machine::new(Program::compile(chart(yaml)), limits)
}

/// What the rest of a run prints.
#[track_caller]
fn finish(machine: &mut Machine, input: &[&str], seed: u64) -> String {
    let mut script = Script::new(input.iter().copied());
    machine.play(&mut script, &mut Chance::seeded(seed)).unwrap();
    script.output
}

#[test]
fn a_step_is_a_block_entered() {
    let functions = "functions:
  idle(): [pass]
  yes(): [{return: true}]
  down(n): [{if: n > 0, then: {call: down(n - 1)}}]";
    // Each count is Start, the blocks of the steps, and End.
    let cases = [
        ("pass", 1 + 1 + 1),
        ("{set: a = 1; b = 2}, {assert: a < b}, {output: a}", 1 + 3 + 1),
        ("{if: true, then: stop}, pass", 1 + 2),
        ("{if: false, then: pass}, {elif: false, then: pass}, {else: pass}", 1 + 3 + 1),
        ("{for: i = 1 to 3, do: pass}", 1 + (1 + 4 + 3 + 3) + 1),
        ("{for: i = 1 to 0, do: pass}", 1 + 2 + 1),
        (
            "{for: i = 1 to 3, do: {if: i < 3, then: continue, else: break}}",
            1 + (1 + 3 + 3 + 2) + 1,
        ),
        ("{for: x in 'añ', do: {for: y in 'b', do: pass}}", 1 + (3 + 2 * 3) + 1),
        ("{set: i = 0}, {while: i < 2 and not i < 0, do: {set: i += 1}}", 1 + (1 + 3 + 2) + 1),
        ("{set: i = 0}, {repeat: {set: i += 1}, until: i == 3}", 1 + (1 + 3 * 2) + 1),
        ("{set: i = 0}, {label: up, set: i += 1}, {if: i < 3, then: goto up}", 1 + (1 + 3 * 2) + 1),
        ("{if: true, then: goto out}, pass, pass, {label: out, output: 1}", 1 + 2 + 1),
        ("{call: idle()}", 1 + (1 + 3) + 1),
        ("{set: x = yes() or yes()}", 1 + (1 + 2) + 1),
        ("{if: yes() and yes(), then: pass}", 1 + (1 + 2 * 2 + 1) + 1),
        ("{call: down(2)}", 1 + (1 + 4 + 4 + 3) + 1),
        ("{input: rand(x), min: 1, max: 2}, {input: typed, as: int}", 1 + 2 + 1),
    ];
    for (steps, expected) in cases {
        let mut machine = start(&format!("steps: [{steps}]\n{functions}"), Limits::default());
        finish(&mut machine, &["refused", "1"], 0);
        assert_eq!(machine.steps(), expected, "{steps}");
    }
}

#[test]
fn pausing_and_cloning_anywhere_gives_the_same_run() {
    for (name, yaml) in crate::tests::common::language_charts() {
        // The header leaves out a test that has files.
        let Some(Test { input, .. }) = chart(&yaml).header.tests.into_iter().next() else {
            continue;
        };
        let input: Vec<&str> = input.iter().map(String::as_str).collect();
        let mut whole = start(&yaml, Limits::default());
        let expected = (finish(&mut whole, &input, 0), whole.steps());
        for fuel in 0..8 {
            let run = in_stages(start(&yaml, Limits::default()), &input, fuel);
            assert_eq!(run, expected, "{name}, {fuel} steps at a time");
        }
    }
}

/// The output and the steps of a run that is handed to a clone after every event.
fn in_stages(mut machine: Machine, input: &[&str], fuel: u64) -> (String, u64) {
    let (mut output, mut lines, mut chance) = (String::new(), input.iter(), Chance::seeded(0));
    for _ in 0..100_000 {
        let mut answer = None;
        match machine.resume(fuel) {
            Event::Print(text) => output += text,
            Event::Input(request) if request.is_random() => {
                answer = Some(chance.draw(&request).unwrap())
            }
            Event::Input(request) => answer = request.read(lines.next().unwrap()).ok(),
            Event::Paused | Event::Trace(_) => {}
            Event::Finished => return (output, machine.steps()),
            Event::Failed(fault) => panic!("{fault:?}"),
        }
        machine = machine.clone();
        answer.into_iter().for_each(|answer| machine.answer(answer));
    }
    panic!("it makes no progress");
}

#[test]
fn a_clone_is_independent_keeps_sharing_and_may_change_thread() {
    let yaml = "steps:
- set: a = [0]; b = a; word = 'é' & 1
- input: a[0]
- output: b, word & b[0]";
    let mut original = start(yaml, Limits::default());
    assert!(matches!(original.resume(100), Event::Input(request) if !request.is_random()));
    let mut clone = original.clone();
    let elsewhere = std::thread::spawn(move || finish(&mut clone, &["7"], 0));
    assert_eq!(elsewhere.join().unwrap(), "[7] é17\n");
    assert_eq!(finish(&mut original, &["8"], 0), "[8] é18\n");
}

#[test]
fn collecting_garbage_keeps_what_is_live() {
    let yaml = "steps:
- set: kept = []; word = ''; ring = [0, 'é' & 1]; ring[0] = ring
- for: i = 1 to 300
  do:
  - set: word = word & chr(97 + i div 150 * 900 + i mod 7); longer = word & 'çöp' * (i mod 3)
  - set: longer = 0
  - for: part in [i & 'ü', litter(3) & i]
    do:
    - set: ring[0][0][1] = ring[1] & ''; last = litter(2) & part
  - if: i mod 50 == 0
    then:
    - call: append(kept, [word, last])
- for: pair in kept
  do:
  - output: pair[0], pair[0][len(pair[0]) - 1], pair[1]
- output: ring[0][0][0][1]
functions:
  litter(n):
  - set: cycle = fill(20, 'ж' * 30); cycle[0] = cycle
  - if: n == 0
    then: {return: text(n)}
  - return: ('ж' & n) & litter(n - 1)";
    let letter = |i: u32| char::from_u32(97 + i / 150 * 900 + i % 7).unwrap();
    let line =
        |i| format!("{} {} ж2ж10ж3ж2ж10{i}\n", String::from_iter((1..=i).map(letter)), letter(i));
    let expected = String::from_iter((50..=300).step_by(50).map(line)) + "é1\n";
    for memory in (12_000..20_000).step_by(997).chain([usize::MAX]) {
        let mut machine = start(yaml, Limits { memory, ..Limits::default() });
        assert_eq!(finish(&mut machine, &[], 0), expected, "within {memory} bytes");
        let held = machine.state.heap.held();
        assert!(held <= memory.min(1 << 20), "{held} bytes are held");
    }
}

/// Users keep seeds, so these may never change. They were worked out with a separate ChaCha8.
#[test]
fn a_seed_always_draws_the_same() {
    let yaml = "steps:
- {input: rand(a), min: -50, max: 50}
- {input: rand(b), min: 1, max: 2, as: real}
- {input: rand(c), digits: 5}
- {input: rand(d), digits: 4, distinct: true}
- {input: rand(e), digits: 3, as: text}
- {input: rand(f), from: 'abcde'}
- {input: rand(g), shuffle: [1, 2, 3, 4, 5]}
- {input: rand(h), shuffle: 'çay'}
- output: a, b, c, d, e, f, g, h, random(1, 1000)";
    let drawn = |seed| finish(&mut start(yaml, Limits::default()), &[], seed);
    assert_eq!(drawn(1), "29 1.01116320087036 28624 8396 179 b [3, 4, 1, 2, 5] çya 818\n");
    assert_eq!(drawn(u64::MAX), "21 1.82360917435772 88592 2387 396 a [2, 3, 5, 4, 1] çay 292\n");
}
