// What only `lozenge serve` has: a file, which another editor may also change.

import assert from "node:assert/strict";
import { readFile, rm, writeFile } from "node:fs/promises";

const titled = (title) => `title: ${title}\nsteps:\n  - output: 1\n`;

export default {
  async "a save in another editor reloads the page"(user, file) {
    await writeFile(file, titled("Theirs"));
    await user.sees("#title", /Theirs/);
    assert.equal(await user.source(), titled("Theirs"));
  },

  async "the file is written only when asked"(user, file) {
    const before = await readFile(file, "utf8");
    await user.write(titled("Mine"));
    assert.equal(await readFile(file, "utf8"), before);
    await user.keys("Control+s");
    await user.sees("#live", /Saved/);
    assert.equal(await readFile(file, "utf8"), titled("Mine"));
    assert.ok(await user.page.locator("#edited").isHidden());
  },

  async "another chart is not saved over the file"(user, file) {
    const before = await readFile(file, "utf8");
    await user.open("Addition puzzle");
    const [name] = await user.downloaded(() => user.keys("Control+s"));
    assert.equal(name, "addition-puzzle.yaml");
    assert.equal(await readFile(file, "utf8"), before);
  },

  async "a newer file is never written over unasked, nor are edits dropped"(user, file) {
    await user.write(titled("Mine"));
    await writeFile(file, titled("Newer"));
    await user.sees("#banners", /changed in another editor/);
    await user.reload();
    await user.press("Save");
    await user.sees("#banners", /not written over/);
    assert.equal(await readFile(file, "utf8"), titled("Newer"));
    assert.equal(await user.source(), titled("Mine"));

    await user.press("Keep my edits");
    await user.press("Save");
    await user.sees("#live", /Saved/);
    assert.equal(await readFile(file, "utf8"), titled("Mine"));

    await user.write(titled("Mine again"));
    await writeFile(file, titled("Newest"));
    await user.press("Load the file");
    await user.sees("#title", /Newest/);
    await user.keys("Control+z");
    await user.has(titled("Mine again"));
  },

  async "a file that is changed and changed back is no conflict"(user, file) {
    const before = await readFile(file, "utf8");
    await user.write(titled("Mine"));
    await writeFile(file, titled("Theirs"));
    await user.sees("#banners", /changed in another editor/);
    await writeFile(file, before);
    await user.sees("#banners", /^$/);
    await user.press("Save");
    await user.sees("#live", /Saved/);
    assert.equal(await readFile(file, "utf8"), titled("Mine"));
  },

  async "a chart reads the files beside it, and leaves them as they are"(user, file) {
    const data = file.replace(/[^/]*$/, "data.txt");
    await writeFile(data, "41\n");
    const steps = [
      "open: 'data.txt'",
      "read: n",
      "close",
      "{open: 'data.txt', mode: write}",
      "write: n + 1",
    ];
    await user.write(`steps:\n${steps.map((step) => `  - ${step}\n`).join("")}`);
    await user.playAtFullSpeed();
    await user.sees("#files", /written.*42/);
    assert.equal(await readFile(data, "utf8"), "41\n");
  },

  async "a file that has been deleted is saved again"(user, file) {
    await writeFile(file, titled("Theirs"));
    await user.has(titled("Theirs"));
    await rm(file);
    await user.page.locator("#edited").waitFor();
    await user.press("Save");
    await user.sees("#live", /Saved/);
    assert.equal(await readFile(file, "utf8"), titled("Theirs"));
  },

  async "a run carries on when the server has forgotten it"(user) {
    await user.write("steps:\n  - input: a\n  - input: b\n  - output: a + b\n");
    await user.playAtFullSpeed();
    await user.answer(/a/, "1");
    await user.sees("#prompt", /b/);
    const other = await user.anotherTab();
    for (let load = 0; load < 17; load++) await other.reload();
    await user.answer(/b/, "2");
    await user.sees("#transcript", /1\n.*2\n3\n$/);
  },
};
