// The main scenarios in Firefox, and ways around what Playwright cannot yet do there.

import assert from "node:assert/strict";
import { readFile, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { User, eventually } from "./user.js";

/** The main scenarios that are left out, by the start of their names. */
const LEFT_OUT = [
  // There is no touch or printing.
  "on a phone",
  "the browser paints and prints",
  // Playwright scrolls to a block before it clicks, and Firefox then shows the top of the drawing.
  "an edit far down a chart",
  // It presses a thousand keys, which takes as long as ten others.
  "typing is undone",
];

export const suitsFirefox = (name) => !LEFT_OUT.some((start) => name.startsWith(start));

export class FirefoxUser extends User {
  constructor(page, url, downloads) {
    super(page, url);
    this.downloads = downloads;
  }

  /** Firefox reports even the refusals that the page has caught and put in a banner. */
  isMishap(error) {
    return error.name !== "Error";
  }

  /** The window for choosing a file is never closed, and so would not open again. */
  openFile(name, content) {
    const file = { name, mimeType: "text/plain", buffer: Buffer.from(content) };
    return this.page.locator("#picker").setInputFiles(file);
  }

  /** No event tells of a download. Until it is whole, it is an empty file and a `.part`. */
  async downloaded(action) {
    await action();
    return eventually(async () => {
      const names = await readdir(this.downloads);
      assert.equal(names.length, 1, `the downloads are [${names}]`);
      const path = join(this.downloads, names[0]);
      const content = await readFile(path, "utf8");
      assert.ok(content && !path.endsWith(".part"), `${path} is not whole`);
      await rm(path);
      return [names[0], content];
    });
  }
}
