// Playing and watching.

import assert from "node:assert/strict";
import { eventually } from "./user.js";

const LIT = ".block[aria-current]";
const COUNT = `steps:
  - set: squares = [0, 0, 0]
  - for: i = 0 to 2
    do:
      - set: squares[i] = square(i + 1)
  - output: squares
functions:
  square(n):
    - return: n * n
`;

/** Reads each letter's digit off the cheat sheet. */
async function solvePuzzle(user) {
  await user.sees("#prompt", /letter/);
  const [, answer, rest] = (await user.text("#transcript")).split(/\*(?:End )?Cheat Sheet\*\n/);
  const digits = new Map(
    [...answer].flatMap((digit, at) => (/\d/.test(digit) ? [[rest[at], digit]] : [])),
  );
  for (const [letter, digit] of digits) {
    await user.answer(/letter/, letter);
    await user.answer(/digit/, digit);
  }
}

async function drawnSecret(user) {
  await user.press("Step forward");
  await user.sees("#position", /Step 2 of 2/);
  return user.variable("number");
}

export default {
  async "guess the number is played to its end"(user) {
    await user.open("Guess the number");
    await user.press("Watch");
    await user.playAtFullSpeed();
    await user.sees("#prompt", /guess/);
    const secret = await user.text("#trace tbody tr:first-child td:first-child");
    await user.answer(/guess/, [...secret].reverse().join(""));
    await user.answer(/guess/, secret);
    assert.ok(await user.hasEnded());
    assert.match(await user.text("#transcript"), /hint: -4\n.*\nCongrats.*: 2\n$/);
    assert.match(await user.text(LIT), /End/);
    await user.sees("#trace tbody tr:last-child", /Congrats/);
  },

  async "the puzzle for one is just played, with nothing given away"(user) {
    await user.open("Addition puzzle for one");
    await user.press("Watch");
    await user.block("INPUT rand(first)").locator(".words").click();
    await user.press("Just play");
    await solvePuzzle(user);
    assert.ok(await user.hasEnded());
    assert.match(await user.text("#transcript"), /Application ends\n$/);
    for (const part of ["#variables", "#calls", "#explanation", "#trace"]) {
      assert.ok(await user.page.locator(part).isHidden(), part);
    }
  },

  async "the puzzle for several is played to its end"(user) {
    await user.open("Addition puzzle");
    await user.press("Just play");
    for (const name of ["ann", "bob", ""]) await user.answer(/Player name/, name);
    await user.answer(/digits/, "7");
    await user.answer(/digits/, "2");
    await solvePuzzle(user);
    await user.answer(/play again/, "");
    assert.ok(await user.hasEnded());
    assert.match(
      await user.text("#transcript"),
      /wins this game[^]*Player Name {2}Points[^]*ends\n$/,
    );
  },

  async "a breakpoint stops the run, which then goes back and forth"(user) {
    await user.write(COUNT);
    await user.press("Watch");
    await user.block("squares[i] = square(i + 1)").click();
    await user.sees("#picked", /Line 5- set: squares\[i\]/);
    await user.write(COUNT.replace("steps:", "steps:\n  - pass"));
    await user.playAtFullSpeed();
    await user.sees("#explanation", /^Breakpoint/);
    assert.match(await user.text(LIT), /squares\[i\]/);
    for (let step = 0; step < 3; step++) await user.press("Step forward");
    await user.sees("#explanation", /^squares.*1$/);
    assert.equal(await user.count(".taken .head"), 1);

    await user.press("Step back");
    await user.sees("#flows [aria-current=true]", /square/);
    assert.deepEqual(await user.page.locator("#calls li").allTextContents(), ["square(1)", "main"]);
    await user.keys("ArrowRight");
    await user.sees("#flows [aria-current=true]", /main/);
    const values = (cells) => user.page.locator(`#variables ${cells} > .value`).allTextContents();
    assert.deepEqual(await values(".changed li"), ["1", "0", "0"]);

    await user.page.getByRole("slider", { name: "Step" }).fill("1");
    await user.sees(LIT, /Start/);
    assert.equal(await user.count("#variables div"), 0);
  },

  async "a restart keeps the draws or makes new ones, and input can be undone"(user) {
    await user.write(
      "steps:\n  - input: rand(number)\n    digits: 15\n  - input: x\n  - output: x\n",
    );
    const first = await drawnSecret(user);
    await user.press("Restart");
    assert.equal(await drawnSecret(user), first);
    await user.press("New draws");
    assert.notEqual(await drawnSecret(user), first);

    await user.playAtFullSpeed();
    await user.answer(/x/, "wrong");
    assert.ok(await user.hasEnded());
    await user.press("Undo input");
    await user.answer(/x/, "right");
    assert.equal(await user.text("#transcript"), "right\n");
  },

  async "an endless loop leaves the page working"(user) {
    await user.write("steps:\n  - set: n = 0\n  - while: n >= 0\n    do:\n      - output: n\n");
    await user.press("Watch");
    await user.playAtFullSpeed();
    await user.sees("#position", /Step \d+,\d{3}/);
    await user.sees("#trace-note", /only its start/);
    await user.press("Restart");
    await user.sees("#position", /Step 1 of 1$/);
    assert.equal(await user.text("#play"), "Play");
  },

  async "Space plays and pauses"(user) {
    await user.write("steps:\n  - set: n = 0\n  - while: n >= 0\n    do: pass\n");
    await user.page.locator("#viewport").focus();
    await user.keys("Space");
    await user.sees("#position", /Step [2-9]/);
    await user.keys("Space");
    await user.sees("#play", /Play/);
  },

  async "a fault is shown, and leads to its line"(user) {
    await user.write("steps:\n  - input: n\n  - output: 1 / n\n");
    await user.press("Just play");
    await user.answer(/n/, "0");
    await user.press(/^Error, line 3: .*zero.*n ?: this is the number 0/);
    await user.page.keyboard.type("@");
    assert.match((await user.source()).split("\n")[2], /@/);
  },

  async "the keyboard sets a breakpoint, and play is not talked over"(user) {
    await user.write(COUNT);
    await user.press("Watch");
    await user.block("Start").focus();
    await user.keys("ArrowDown", "ArrowDown", "ArrowDown", "Enter");
    assert.equal(await user.block("i <= 2?").getAttribute("aria-pressed"), "true");
    await user.page.evaluate(() => {
      const live = document.querySelector("[aria-live]");
      window.said = [];
      new MutationObserver(() => window.said.push(live.textContent)).observe(live, {
        childList: true,
      });
    });
    await user.page.getByRole("slider", { name: "Speed" }).fill("4");
    await user.press("Play");
    await user.sees("#explanation", /^Breakpoint/);
    await user.sees("#live", /^Breakpoint/);
    assert.equal((await user.page.evaluate(() => window.said)).length, 1);
  },

  async "the block that has the focus is kept in view"(user) {
    await user.write(`steps:\n${"  - output: 1\n".repeat(20)}`);
    await user.press("Watch");
    await user.block("Start").focus();
    await user.keys(...Array(16).fill("ArrowDown"));
    await user.isInView(".block:focus .words");
    await user.keys("Shift+Tab", "Tab");
    await user.isInView(".block:focus .words");
  },

  async "the drawing zooms, pans, and keeps the run in view"(user) {
    await user.open("Guess the number");
    await user.press("Watch");
    const start = () => user.block("Start").boundingBox();
    const small = await start();
    for (let notch = 0; notch < 4; notch++) await user.press("Zoom in");
    const large = await start();
    assert.ok(large.width > 2 * small.width);
    const { mouse } = user.page;
    await mouse.move(400, 300);
    await mouse.down();
    await mouse.move(400, 360, { steps: 3 });
    await mouse.up();
    assert.equal(Math.round((await start()).y - large.y), 60);
    assert.equal(await user.count(".breakpoint"), 0);

    await drawnSecret(user);
    const box = await user.page.locator("#viewport").boundingBox();
    await eventually(async () => {
      const { y, height } = await user.page.locator(LIT).boundingBox();
      assert.ok(y > box.y && y + height < box.y + box.height);
    });
  },

  async "every mode fits a laptop and a tablet"(user) {
    await user.open("Addition puzzle");
    for (const [width, height] of [
      [1366, 768],
      [1024, 768],
      [768, 1024],
    ]) {
      await user.page.setViewportSize({ width, height });
      for (const mode of ["Watch", "Edit", "Just play"]) {
        await user.press(mode);
        const size = await user.page
          .locator("html")
          .evaluate((it) => [it.scrollWidth, it.scrollHeight]);
        assert.deepEqual(size, [width, height], mode);
      }
    }
  },
};
