// A playground whose file is not as it was made.

import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

/** Opens a changed copy in a tab of its own, and waits for some words. */
async function says(user, change, words) {
  const folder = await mkdtemp(join(tmpdir(), "lozenge-damage-"));
  const path = join(folder, "playground.html");
  await writeFile(path, change(await readFile(new URL(user.url), "utf8")));
  const page = await user.page.context().newPage();
  await page.goto(pathToFileURL(path).href);
  await page.getByText(words).first().waitFor();
  await rm(folder, { recursive: true });
}

export default {
  async "a playground that was cut short says so"(user) {
    await says(user, (html) => html.slice(0, html.length / 2), "Only a part of this page");
    await says(user, (html) => html.slice(0, -1000), "Only a part of this page");
  },

  async "a playground whose engine is damaged says so"(user) {
    const damage = (html) => html.replace('id="engine">', 'id="engine">AAAA');
    await says(user, damage, "This page is damaged");
  },
};
