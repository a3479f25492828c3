// Running in front of a class or on a phone: the focus, the keys, and what is in view.

import assert from "node:assert/strict";
import { eventually } from "./user.js";

const THREE_INPUTS = "steps:\n  - input: a\n  - input: b\n  - input: c\n  - output: a, b, c\n";
const SECRET = "steps:\n  - input: rand(n)\n    digits: 15\n  - input: guess\n  - output: n\n";

const step = async (user) => Number((await user.text("#position")).match(/\d+/)[0]);

async function stepTo(user, explanation) {
  while (!explanation.test(await user.text("#explanation"))) {
    const before = await step(user);
    await user.keys("PageDown");
    await eventually(async () => assert.equal(await step(user), before + 1));
  }
}

export default {
  async "what is typed after Undo input goes to the chart"(user) {
    await user.write(THREE_INPUTS);
    await user.press("Watch");
    await user.playAtFullSpeed();
    await user.answer(/a/, "1");
    await user.answer(/b/, "2");
    await user.sees("#prompt", /c/);
    await user.press("Undo input");
    await user.sees("#prompt", /b/);
    await user.page.keyboard.type("7\n");
    await user.sees("#transcript", /^1\n7\n$/);
  },

  async "in Just play every line is answered, and no key wipes the game"(user) {
    await user.write(THREE_INPUTS);
    await user.press("Just play");
    await user.sees("#prompt", /a/);
    await user.press("Pause");
    for (const prompt of [/a/, /b/, /c/]) {
      await user.sees("#prompt", prompt);
      await user.page.keyboard.type("5\n");
    }
    await user.sees("#transcript", /5 5 5\n$/);
    await user.page.keyboard.type("6\n");
    await user.sees("#toasts", /has ended/);
    await user.page.locator("#line").blur();
    await user.keys("Space", "Enter");
    await user.press("Watch");
    await user.press("Just play");
    await user.sees("#play", /Again/);
    assert.match(await user.text("#screen"), /5 5 5\n\s*The run has ended/);
  },

  async "a secret that has been watched is not the one to guess"(user) {
    await user.write(SECRET);
    await user.press("Watch");
    const watched = async () => {
      await user.playAtFullSpeed();
      await user.sees("#prompt", /guess/);
      return user.variable("n");
    };
    const played = async () => {
      await user.answer(/guess/, "0");
      assert.ok(await user.hasEnded());
      return (await user.text("#transcript")).split("\n")[1];
    };
    const first = await watched();
    await user.press("Just play");
    await user.press("New game");
    await user.sees("#position", /Step 2 of 2/);
    assert.notEqual(await played(), first);

    await user.press("Watch");
    await user.press("New draws");
    const second = await watched();
    await user.press("Restart");
    await user.press("Just play");
    assert.notEqual(await played(), second);
  },

  async "an endless loop in Just play says where it is"(user) {
    await user.write("steps:\n  - set: n = 0\n  - while: n >= 0\n    do:\n      - set: n += 1\n");
    await user.press("Just play");
    await user.sees("#ending", /^Still running after [\d,]+ steps, at n (>=|\+=|=)/);
    await user.press("Pause");
    await user.sees("#ending", /^Paused after/);
  },

  async "a clicker steps, whatever was touched last"(user) {
    await user.write("steps:\n  - set: n = 0\n  - while: n >= 0\n    do: pass\n");
    await user.press("Watch");
    const speed = user.page.getByRole("slider", { name: "Speed" });
    await speed.click({ position: { x: 2, y: 8 } });
    await user.keys("PageDown");
    await user.sees("#position", /Step 2 of/);
    await speed.focus();
    await user.keys("PageDown");
    await user.sees("#position", /Step 3 of/);
    assert.equal(await user.text("#speed-name"), "Slowest");
    await user.press("Zoom in");
    await user.keys("Space");
    await user.sees("#play", /Pause/);
    await user.press("Restart");
    await user.keys("Space");
    await user.sees("#position", /Step 2 of 2/);
  },

  async "a breakpoint stops at Start, and at a call before it is made"(user) {
    await user.write(
      "steps:\n  - output: twice(2)\nfunctions:\n  twice(n):\n    - return: 2 * n\n",
    );
    await user.press("Watch");
    await user.block("Start").click();
    await user.block("OUTPUT twice(2)").click();
    await user.playAtFullSpeed();
    await user.sees("#explanation", /^Breakpoint. Start/);
    await user.press("Play");
    await user.sees("#explanation", /^Breakpoint.*calls twice\(2\)/);
    await user.press("Step forward");
    await user.sees("#flows [aria-current=true]", /twice/);
    await user.press("Play");
    await user.sees("#ending", /has ended/);
  },

  async "the table lights what the step has changed"(user) {
    await user.write("steps:\n  - for: i = 1 to 2\n    do:\n      - set: n = 7 * i\n");
    await user.press("Watch");
    const lit = (values) =>
      eventually(async () =>
        assert.deepEqual(await user.page.locator("#trace .lit").allTextContents(), values),
      );
    await stepTo(user, /^i = i \+ 1/);
    await lit(["2"]);
    await stepTo(user, /^n = /);
    await lit(["14"]);
    await stepTo(user, /^i = i \+ 1/);
    await lit(["3"]);
    await stepTo(user, /No$/);
    await lit([]);
  },

  async "on a projector, what changed and the calls are in view, and panes are resized"(user) {
    await user.page.setViewportSize({ width: 1280, height: 720 });
    await user.write(`steps:
  - call: down(6)
functions:
  down(n):
    - set: a = 1; b = 2; c = 3; d = 4; e = 5; f = 6; g = 7; h = 8; i = 9; j = 10; k = 11
    - if: n > 0
      then: {call: down(n - 1)}
    - set: last = n
`);
    await user.press("Watch");
    await stepTo(user, /^last = /);
    await user.isInView("#variables .changed");
    await user.isInView("#calls li:last-child");

    const width = async () => (await user.page.locator("#side").boundingBox()).width;
    const [before, handle] = [await width(), user.page.getByLabel("Width of the console")];
    const { x, y } = await handle.boundingBox();
    await user.page.mouse.move(x + 4, y + 100);
    await user.page.mouse.down();
    await user.page.mouse.move(x - 96, y + 100);
    await user.page.mouse.up();
    await user.reload();
    await user.press("Watch");
    assert.equal(Math.round((await width()) - before), 100);
    await handle.dblclick();
    assert.equal(await width(), before);
  },

  async "on a phone, the field and a whole sum are in view"(user) {
    await user.open("Addition puzzle for one");
    await user.press("Watch");
    await user.playAtFullSpeed();
    await user.sees("#prompt", /letter/);
    await user.isInView("#line");
    await user.press("Just play");
    await user.press("Carry on");
    await user.isInView("#line");
    const lines = await user.page.evaluate(() => {
      const { lineHeight } = getComputedStyle(document.querySelector("#transcript"));
      return document.querySelector("#screen").clientHeight / parseFloat(lineHeight);
    });
    assert.ok(lines > 10, `${lines} lines`);
  },
};
