// Building a chart in its drawing, by mouse, by keyboard and by touch.

import assert from "node:assert/strict";
import { eventually } from "./user.js";

const steps = (...lines) => `steps:\n${lines.map((line) => `  ${line}\n`).join("")}`;

const ABC = steps("- set: a = 1 # first", "# about b", "- set: b = a + 1", "- output: b");

async function centre(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Inserts at the gap that has the focus, with keys alone. */
async function typeBlock(user, gap, kind, field, code) {
  await user.isAt(`Insert ${gap}`);
  await user.keys("Enter");
  await user.page.keyboard.type(kind);
  await user.keys("Enter");
  await user.isAt(field);
  await user.page.keyboard.type(code);
  await user.keys("Enter");
}

async function keyTo(user, key, name) {
  const target = user.page.getByRole("button", { name, exact: true });
  for (let presses = 0; !(await target.evaluate((it) => it.matches(":focus"))); presses++) {
    assert.ok(presses < 40, `${key} does not lead to ${name}`);
    await user.keys(key);
  }
}

export default {
  async "the guessing game is built from nothing by clicking, and played"(user) {
    await user.insert("after Start", "Random", { Variable: "secret", "Number of digits": "4" });
    await user.insert("after INPUT rand(secret)", "Set", { Assignment: "tries = 0" });
    await user.insert("after tries = 0", "Repeat", { "Repeat until": "guess == secret" });
    await user.insert("in the loop guess == secret?", "Input", {
      Variable: "guess",
      Prompt: "Your guess:",
      Type: "Whole number",
      Minimum: "1000",
      Maximum: "9999",
    });
    await user.insert("after INPUT guess", "Set", { Assignment: "tries = tries + 1" });
    await user.insert("after tries = tries + 1", "Set", { Assignment: "plus = 0; minus = 0" });
    await user.press(/^Insert after plus = 0/);
    await user.choose("For");
    await user.fillIn({ Count: "i = 0 to 3" });
    await user.insert("in the loop for i = 0 to 3", "If", {
      Condition: "text(guess)[i] == text(secret)[i]",
    });
    const [same, elsewhere] = [
      "text(guess)[i] == text(secret)[i]",
      "text(guess)[i] in text(secret)",
    ];
    await user.insert(`on Yes of ${same}?`, "Set", { Assignment: "plus = plus + 1" });
    await user.insert(`on No of ${same}?`, "Else if", { Condition: elsewhere });
    await user.insert(`on Yes of ${elsewhere}?`, "Set", { Assignment: "minus = minus + 1" });
    await user.insert("after the end of For i = 0 to 3", "Output", {
      Show: '"Plus:", plus, "minus:", minus',
    });
    await user.insert("after the end of Repeat guess == secret?", "Output", {
      Show: '"Tries:", tries',
    });
    assert.ok(await user.page.locator("#source").isHidden());
    assert.equal(await user.text("#problem-count"), "No problems");
    assert.match(
      await user.source(),
      /^ {6}- input: guess\n {8}prompt: "Your guess: "\n {8}as: int\n/m,
    );

    await user.press("Watch");
    await user.playAtFullSpeed();
    await user.sees("#prompt", /Your guess/);
    const secret = await user.variable("secret");
    await user.answer(/guess/, "7");
    await user.answer(/guess/, (secret[0] === "1" ? "2" : "1") + secret.slice(1));
    await user.answer(/guess/, secret);
    assert.ok(await user.hasEnded());
    assert.match(
      await user.text("#transcript"),
      /1000[^]*Plus: 3 [^]*Plus: 4 minus: 0\nTries: 2\n$/,
    );
  },

  async "a loop and a function are built by keyboard alone"(user) {
    await keyTo(user, "Tab", "New function");
    await user.keys("Enter");
    await user.page.keyboard.type("square(n)");
    await user.keys("Enter");
    await user.isAt("square(n)");
    await user.keys("ArrowDown");
    await typeBlock(user, "after square(n)", "ret", "Result", "n * n");
    await user.isAt("Insert after square(n)");
    await keyTo(user, "Shift+Tab", "main");
    await user.keys("Enter");
    await keyTo(user, "Tab", "Insert after Start");
    await typeBlock(user, "after Start", "for", "Count", "i = 1 to 3");
    await typeBlock(user, "in the loop for i = 1 to 3", "o", "Show", "i, square(i)");
    await user.has(`steps:
  - for: i = 1 to 3
    do:
      - output: i, square(i)

functions:
  square(n):
    - return: n * n
`);
    await user.isAt("Insert after OUTPUT i, square(i)");
    await user.keys("Escape", "Enter");
    await user.sees("#transcript", /^1 1\n/);
  },

  async "keys that are typed without waiting go where they were meant"(user) {
    await user.step("Insert after Start").focus();
    await user.page.keyboard.type("\ninp\nn");
    await user.keys("Tab");
    await user.page.keyboard.type("How many?\n\nset\ntotal = 1");
    await user.keys("Backspace");
    await user.page.keyboard.type('0\n\nfor\ni = 1 to n\n\nout\n"Sum:", total + i\n');
    await user.has(`steps:
  - input: n
    prompt: "How many? "
  - set: total = 0
  - for: i = 1 to n
    do:
      - output: ["Sum:", total + i]
`);
  },

  async "a mistake is kept as a draft, and its fix is a button"(user) {
    await user.press("Insert after Start");
    await user.choose("Output");
    await user.field("Show").fill('"Hello');
    await user.keys("Enter");
    await user.sees("#field-output-remark", /Change to"Hello"/);
    await user.keys("Enter");
    await user.isAt('Insert after OUTPUT "Hello …');
    await user.reload();
    await user.press(/"Hello …, not finished$/);
    await user.press(/^Change to/);
    await user.press("Done");
    await user.has(steps('- output: "Hello"'));
  },

  async "without the YAML, mistakes are told by block and field, with errors first"(user) {
    await user.edit(steps("- set: a = (1", "  draft: true", "- set: b = 1", "- output: bb + b"));
    await user.sees("#problems", /^Error in OUTPUT bb \+ b: .*Warning in a = \(1 …: .*Press here/);
    await user.page.locator("#problems .warning").click();
    await user.sees("#field-set-remark", /never closed/);
    await user.keys("Escape");

    await user.edit(steps("- input: mark", "- output: 1 + mark"));
    await user.playAtFullSpeed();
    await user.answer(/mark/, "7O");
    await user.sees("#ending", /Input mark: .*the Type “Whole number”/);
    assert.doesNotMatch(await user.text("#ending"), /line|as:/i);
  },

  async "a run leaves nothing selected, and Space in a box of fields starts none"(user) {
    await user.edit(ABC);
    await user.step("a = 1").dblclick();
    await user.page.locator("#fields-help").click();
    await user.keys(" ", "Escape");
    await user.isAt("a = 1");
    assert.equal(await user.text("#play-label"), "Play");
    await user.playAtFullSpeed();
    await user.sees("#transcript", /^2\n$/);
    assert.ok(await user.page.locator("#delete").isHidden());
  },

  async "a misspelt name is pointed out before its block closes"(user) {
    await user.insert("after Start", "Input", { Variable: "height" });
    await user.press("Insert after INPUT height");
    await user.choose("Output");
    await user.field("Show").fill("hieght");
    await user.keys("Enter");
    await user.press(/^Change to ?height/);
    await user.keys("Enter");
    await user.has(steps("- input: height", "- output: height"));
  },

  async "names are completed, and Escape cancels"(user) {
    const before = steps("- input: total", "- output: total");
    await user.edit(before);
    await user.step("OUTPUT total").dblclick();
    await user.isAt("Show");
    await user.page.keyboard.type("sq");
    await user.sees("#fields [role=listbox]", /sqrt\(\w+\).*square root/);
    await user.keys("Tab");
    await user.page.keyboard.type("to");
    await user.keys("ArrowDown", "Enter", ")");
    await user.has(steps("- input: total", "- output: sqrt(total)"));
    await user.keys("Escape");
    await user.has(before);
    await user.isAt("OUTPUT total");
  },

  async "blocks are cut, pasted, wrapped and deleted, with their comments"(user) {
    await user.edit(ABC);
    await user.step("a = 1").click();
    await user.step("b = a + 1").click({ modifiers: ["Shift"] });
    await user.keys("Control+x");
    await user.has(steps("- output: b"));
    assert.equal(
      await user.page.evaluate(() => navigator.clipboard.readText()),
      "- set: a = 1 # first\n# about b\n- set: b = a + 1\n",
    );
    await user.isAt("Insert after Start");
    await user.keys("Control+v");
    await user.has(ABC);

    await user.press("More actions");
    await user.choose("Put inside a decision or loop");
    await user.choose("While");
    await user.fillIn({ "Repeat while": "false" });
    assert.match(
      await user.source(),
      /while: false\n {4}do:\n {6}- set: a = 1 # first\n {6}# about b/,
    );
    await user.step("false?").click();
    await user.press("Delete");
    await user.sees("#toasts", /^Deleted While and 2 more blocks\.$/);
    await user.has(steps("- output: b"));
    await user.keys("Control+z", "Control+z");
    await user.has(ABC);
  },

  async "a block is dragged to another arrow, or moved by keys"(user) {
    await user.edit(ABC);
    await user.step("b = a + 1").dragTo(user.step("Insert after Start"), { steps: 4 });
    await user.has(steps("# about b", "- set: b = a + 1", "- set: a = 1 # first", "- output: b"));
    await user.isAt("b = a + 1");
    await user.keys("Alt+ArrowDown");
    await user.has(ABC);
  },

  async "a variable is renamed, and blocks and a todo become functions"(user) {
    await user.edit(steps("- input: a", "- set: b = a + 1", "- output: b", "- todo: Say goodbye"));
    await user.step("b = a + 1").click({ button: "right" });
    await user.choose("Rename a");
    await user.field("New name").fill("b");
    await user.keys("Enter");
    await user.sees("#field-name-remark", /already used/);
    await user.fillIn({ "New name": "age" });
    await user.press("More actions");
    await user.choose("Make a function");
    await user.fillIn({ Name: "older" });
    await user.press("Say goodbye");
    await user.press("More actions");
    await user.choose("Make a function");
    await user.press("Done");
    await user.sees("#flows [aria-current=true]", /say_goodbye/);
    await user.step("say_goodbye()").dblclick();
    await user.fillIn({ Name: "bye" });
    await user.has(`steps:
  - input: age
  - set: b = older(age)
  - output: b
  - call: bye()

functions:
  older(age):
    - set: b = age + 1
    - return: b

  bye():
    - todo: Say goodbye
`);
    await user.press("Delete function");
    await user.sees("#flows", /^mainolder$/);
  },

  async "an edit far down a chart leaves the view where it is"(user) {
    await user.edit(steps(...Array.from({ length: 60 }, (_, n) => `- output: ${n}`)));
    await user.step("OUTPUT 30").evaluate((it) => it.scrollIntoView({ block: "start" }));
    await user.page.locator("#viewport").evaluate((it) => it.scrollBy(0, -20));
    const before = await centre(user.step("OUTPUT 30"));
    await user.insert("after OUTPUT 30", "While", { "Repeat while": "1 + 1 == 2 and 2 > 1" });
    await user.insert("in the loop 1 + 1 == 2 and 2 > 1?", "Break");
    await user.step("break").waitFor();
    await user.step("OUTPUT 30").click();
    await user.press("Change");
    await user.fillIn({ Show: "30 + 0" });
    await user.press("Undo");
    await user.step("OUTPUT 30").waitFor();
    const after = await centre(user.step("OUTPUT 30"));
    assert.ok(Math.hypot(after.x - before.x, after.y - before.y) < 2, JSON.stringify(after));
  },

  async "the YAML and the drawing follow each other's selection"(user) {
    await user.edit(ABC);
    await user.press("YAML");
    await user.step("b = a + 1").click();
    await user.sees(".row.selected .number", /^4$/);
    await user.page.locator("#source").click({ position: { x: 200, y: 4.5 * 22 + 4 } });
    await user.sees(".block.selected", /OUTPUT b/);
  },

  async "on a phone, a chart is built, rearranged and run by touch"(user) {
    await user.insert("after Start", "Output", { Show: '"Hello", name' });
    await user.press(/^Insert after OUTPUT/);
    await user.choose("Input");
    await user.fillIn({ Variable: "name" });

    await user.step("INPUT name").tap();
    const stops = [user.step("INPUT name"), user.step("Insert after Start")];
    const [from, to] = await Promise.all(stops.map(centre));
    const screen = await user.page.context().newCDPSession(user.page);
    const touch = (type, ...touchPoints) =>
      screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", from);
    for (const y of [from.y - 30, to.y + 10, to.y]) await touch("touchMove", { x: to.x, y });
    await touch("touchEnd");
    await eventually(async () => assert.match(await user.source(), /input: name\n.*output/));
    await user.settled();

    await user.press("Just play");
    await user.answer(/name/, "Ada");
    await user.sees("#transcript", /Hello Ada\n$/);
    assert.equal(await user.page.locator("html").evaluate((it) => it.scrollWidth), 390);
  },
};
