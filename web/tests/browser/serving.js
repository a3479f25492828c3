// What only `lozenge serve` has: a file, which another editor may also change.

import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";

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
  },
};
