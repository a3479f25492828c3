// Undo, unsaved work and links: no text is ever lost.

import assert from "node:assert/strict";

const titled = (title) => `title: ${title}\nsteps:\n  - output: 1\n`;

async function openUnsaved(user, title) {
  await user.press("Open");
  await user.page.locator("#unsaved .choice", { hasText: title }).click();
}

export default {
  async "one history covers clicks, typing and opening another chart"(user) {
    const texts = [await user.source()];
    await user.insert("after Start", "Output", { Show: "1" });
    texts.push(await user.source());
    await user.write(titled("Typed"));
    texts.push(await user.source());
    await user.open("Addition puzzle");
    await user.sees("#title", /^Addition puzzle$/);
    const opened = await user.source();
    for (const text of texts.toReversed()) {
      await user.keys("Control+z");
      await user.has(text);
    }
    for (const text of [...texts.slice(1), opened]) {
      await user.press("Redo");
      await user.has(text);
    }
  },

  async "typing is undone a phrase at a time, to the start"(user) {
    const start = await user.source();
    await user.showYaml();
    await user.page.locator("#source").press("Control+End");
    await user.page.keyboard.type(`#${" some words".repeat(100)}`);
    let presses = 0;
    for (; presses < 200 && (await user.source()) !== start; presses++)
      await user.keys("Control+z");
    assert.ok(presses > 10 && presses < 200, `${presses} presses`);
  },

  async "undo after a run with inputs undoes the edit"(user) {
    const before = "steps:\n  - input: a\n  - input: b\n";
    await user.write(before);
    await user.write(`${before}  - output: a + b\n`);
    await user.playAtFullSpeed();
    await user.answer(/a/, "1");
    await user.answer(/b/, "2");
    await user.page.locator("#source").click();
    await user.keys("Control+z");
    await user.has(before);
    await user.isAt("The chart in YAML");
  },

  async "unsaved work survives a reload and another chart, until it is discarded"(user) {
    await user.write(titled("Mine"));
    await user.reload();
    await user.has(titled("Mine"));
    await user.open("Addition puzzle");
    await user.reload();
    await openUnsaved(user, "Mine");
    await user.has(titled("Mine"));

    await user.open("Addition puzzle");
    await user.press("Open");
    await user.press(/^Discard .*Mine/);
    await user.press("Discard");
    await user.page.locator("#opening").waitFor();
    assert.ok(await user.page.locator("#unsaved").isHidden());
  },

  async "no tab writes over another's work"(user) {
    await user.write(titled("Shared"));
    const [second, third] = [await user.anotherTab(), await user.anotherTab()];
    await user.write(titled("First"));
    await user.page.close();
    await second.write(titled("Second"));
    await second.open("Addition puzzle");
    await third.reload();
    for (const title of ["First", "Second", "Shared"]) {
      await openUnsaved(third, title);
      await third.has(titled(title));
    }
  },

  async "it works where storage is refused, and warns before work is lost"(user) {
    await user.page.addInitScript(() => {
      Object.defineProperty(window, "localStorage", {
        get: () => {
          throw new DOMException("no", "SecurityError");
        },
      });
    });
    await user.reload();
    await user.write(titled("Mine"));
    await user.sees("#banners", /cannot keep your edits/);
    await user.open("Addition puzzle");
    const [, rescued] = await user.downloaded(() => user.press("Download, then open"));
    assert.equal(rescued, titled("Mine"));
    await user.write(titled("More"));
    await user.reload();
    assert.deepEqual(user.mishaps.splice(0), ["a dialog: beforeunload"]);
  },

  async "a link carries the chart, even at the end of a sentence"(user) {
    const chart = titled("Grüße 字");
    await user.write(chart);
    await user.press("Copy link");
    await user.sees("#live", /Link copied/);
    const link = await user.page.evaluate(() => navigator.clipboard.readText());
    for (const after of ["", ".", ")."]) {
      await user.open("Addition puzzle");
      await user.sees("#title", /^Addition puzzle$/);
      await user.visit(link + after);
      await user.has(chart);
    }
    await user.visit(link.slice(0, -20));
    await user.sees("#banners", /cut short/);
  },
};
