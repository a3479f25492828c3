// The whole course, done by clicking.

import assert from "node:assert/strict";

/** Presses a To do, and puts a block in its place. */
async function refine(user, todo, kind, fields) {
  await user.page.locator(`.block.todo[aria-label^="${todo}"]`).click();
  await user.press("Replace");
  await user.choose(kind);
  await user.fillIn(fields);
}

/** Presses a block twice, and types over its fields. */
async function change(user, block, fields) {
  await user.step(block).click();
  await user.step(block).click();
  await user.fillIn(fields);
}

/** Presses a block, and then the + where it should go. */
async function move(user, block, place) {
  await user.step(block).click();
  await user.press(`Insert ${place}`);
  await user.settled();
}

async function writeTest(user, input, output) {
  await user.page.getByLabel("Input, with commas").fill(input);
  await user.page.getByLabel("What a right chart would print").fill(output);
}

const turnTo = (user, name) => user.page.locator("#flows").getByText(name, { exact: true }).click();

const show = (value) => ({ Show: value });
const set = (code) => ({ Assignment: code });

/** What solves each exercise, by its title and in order. */
export const SOLUTIONS = {
  "Say hello": (user) => refine(user, "say hello", "Output", show('"Hello", name')),

  async "Give change"(user) {
    await move(user, "INPUT price", "after Start");
    await move(user, 'OUTPUT "Your change is", change', "after change = paid - price");
  },

  async "Swap two cups"(user) {
    await user.insert("after INPUT blue", "Set", set("spare = red"));
    await change(user, "blue = red", set("blue = spare"));
  },

  async "Tall enough to ride"(user) {
    await refine(user, "say whether", "If", { Condition: "height >= 120" });
    await user.insert("on Yes of height >= 120?", "Output", show('"Get on"'));
    await user.insert("on No of height >= 120?", "Output", show('"Sorry"'));
  },

  async Medals(user) {
    await change(user, "score >= 70?", { Condition: "score >= 70 and score < 90" });
  },

  async "The larger number"(user) {
    await user.insert("after Start", "Input", { Variable: "a" });
    await user.insert("after INPUT a", "Input", { Variable: "b" });
    await user.insert("after INPUT b", "If", { Condition: "a > b" });
    await user.insert("on Yes of a > b?", "Output", show("a"));
    await user.insert("on No of a > b?", "Output", show('"The larger is", b'));
  },

  "Free delivery": (user) => writeTest(user, "50", "free"),

  async Countdown(user) {
    await move(user, "INPUT count", "after Start");
    await move(user, "OUTPUT count", "in the loop count > 0?");
    await move(user, "count = count - 1", "after OUTPUT count");
    await move(user, 'OUTPUT "Lift off!"', "after the end of While count > 0?");
  },

  async "A times table"(user) {
    await user.insert("after Start", "Input", { Variable: "n" });
    await user.insert("after INPUT n", "For", { Count: "i = 1 to 10" });
    await user.insert("in the loop for i = 1 to 10", "Output", show('i, "x", n, "=", i * n'));
  },

  async "Ask until it makes sense"(user) {
    const wrong = "month < 1 or month > 12";
    await refine(user, "while the month", "While", { "Repeat while": wrong });
    await user.insert(`in the loop ${wrong}?`, "Output", show('"Try again"'));
    await user.insert('after OUTPUT "Try again"', "Input", { Variable: "month" });
  },

  "Yes or no": (user) =>
    change(user, 'answer != "y" or answer != "n"?', {
      "Repeat while": 'answer != "y" and answer != "n"',
    }),

  async "At the till"(user) {
    await refine(user, "while the price", "While", { "Repeat while": "price != 0" });
    await user.insert("in the loop price != 0?", "Set", set("total = total + price"));
    await user.insert("after total = total + price", "Input", { Variable: "price" });
  },

  "The coldest night": (user) =>
    change(user, "degrees < coldest?", { Condition: "night == 1 or degrees < coldest" }),

  async "Hours and minutes"(user) {
    await user.insert("after Start", "Input", { Variable: "m" });
    await user.insert("after INPUT m", "Output", show('m div 60, "hours", m mod 60, "minutes"'));
  },

  async "Add up the digits"(user) {
    await move(user, "total = total + n mod 10", "in the loop n > 0?");
    await move(user, "total = 0", "after INPUT n");
    await move(user, "n = n div 10", "after total = total + n mod 10");
    await move(user, 'OUTPUT "The digits add up to", total', "after the end of While n > 0?");
  },

  async "Above the mean"(user) {
    await refine(user, "add 1 to above", "For each", { "For each": "mark in marks" });
    await user.press(/^Insert in the loop .*mark in marks/i);
    await user.choose("If");
    await user.fillIn({ Condition: "mark > mean" });
    await user.insert("on Yes of mark > mean?", "Set", set("above = above + 1"));
  },

  async "The guest list"(user) {
    await user.step("found = false").last().click();
    await user.press("Delete");
    await user.settled();
    await change(user, "for i = 1 to 3", { Count: "i = 0 to 3" });
  },

  async "Ticket prices"(user) {
    await turnTo(user, "price");
    await refine(user, "return the price", "If", { Condition: "age < 16" });
    await user.insert("on Yes of age < 16?", "Return", { Result: "4" });
    await user.insert("on No of age < 16?", "Return", { Result: "9" });
  },

  "A mean that breaks": (user) => writeTest(user, "-2, -3, -3, -1", "-2.67"),

  "Leap years": (user) => writeTest(user, "2000", "Leap"),

  async "The guessing game, from a sketch"(user) {
    const random = { Variable: "number", "Number of digits": "4", Digits: "All different" };
    await refine(user, "1. pick", "Random", random);
    await user.insert("after INPUT rand(number)", "Set", set("secret = text(number)"));
    await refine(user, "2. ask", "Repeat", { "Repeat until": "guess == secret" });
    await user.insert("in the loop guess == secret?", "Input", { Variable: "guess", Type: "Text" });
    await user.insert("after the end of Repeat guess == secret?", "Output", show('"You win"'));
    await user.insert("after secret = text(number)", "Set", set("tries = 0"));
    await user.insert("after INPUT guess", "Set", set("tries = tries + 1"));
    await refine(user, "3. say", "Output", show('"Guesses:", tries'));
  },

  async "The guessing game's hints"(user) {
    for (const [todo, count, condition] of [
      ["1. count", "plus", "secret[i] == guess[i]"],
      ["2. count", "minus", "secret[i] != guess[i] and secret[i] in guess"],
    ]) {
      await turnTo(user, `count_${count}`);
      await refine(user, todo, "For", { Count: "i = 0 to 3" });
      await user.insert("in the loop for i = 0 to 3", "If", { Condition: condition });
      await user.insert(`on Yes of ${condition}?`, "Set", set(`${count} = ${count} + 1`));
    }
    await turnTo(user, "give_hint");
    await refine(user, "3. print", "Output", show('"+{plus} -{minus}"'));
  },

  async "The addition puzzle, from a sketch"(user) {
    const range = { Minimum: "10", Maximum: "99" };
    await turnTo(user, "make_sum");
    await refine(user, "1. pick", "Random", { Variable: "a", ...range });
    await user.insert("after INPUT rand(a)", "Random", { Variable: "b", ...range });
    await user.insert("after INPUT rand(b)", "Return", { Result: '"{a} + {b} = {a + b}"' });
    await turnTo(user, "hide");
    await refine(user, "2. replace", "For", { Count: "d = 0 to 9" });
    const hidden = set("puzzle = replace(puzzle, text(d), letters[d])");
    await user.insert("in the loop for d = 0 to 9", "Set", hidden);
    await turnTo(user, "take_turn");
    await refine(user, "3. if", "If", { Condition: "letters[digit] == letter" });
    const uncovered = set("puzzle = replace(puzzle, letter, text(digit))");
    await user.insert("on Yes of letters[digit] == letter?", "Set", uncovered);
    await turnTo(user, "main");
    await refine(user, "4. say", "Output", show('"Solved:", answer'));
  },
};

export default {
  async "the whole course is done by clicking, and its progress is kept"(user) {
    await user.press(/Start the course/);
    for (const [position, [title, solve]] of Object.entries(SOLUTIONS).entries()) {
      if (position > 0) await user.press(`Next: ${title}`);
      await user.sees("#task-place", new RegExp(`^${position + 1} of`));
      await user.settled();
      assert.doesNotMatch(await user.check(), /Solved/, title);
      await solve(user);
      assert.match(await user.check(), /^Solved/, title);
    }
    await user.sees("#results", /That was the last exercise/);

    await user.downloaded(() => user.keys("Control+s"));
    await user.reload();
    await user.sees("#viewport", /Solved:/);
    await user.press("Course");
    const count = Object.keys(SOLUTIONS).length;
    await user.sees("#progress", new RegExp(`^${count} of ${count} solved`));
    await user.press(/Free delivery/);
    await user.sees("#title", /Free delivery/);
    assert.equal(await user.page.getByLabel("Input, with commas").inputValue(), "50");
    await user.press("Open");
    assert.ok(await user.page.locator("#unsaved").isHidden());
    await user.keys("Escape");

    await user.press("Course");
    await user.press("Start again…");
    await user.press("Start again");
    await user.sees("#viewport", /say hello/);
    await user.press("Course");
    await user.sees("#progress", /^0 of/);
  },
};
