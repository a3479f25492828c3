// `node web/tests/browser/run.js [--firefox] URL [FILE]` runs each scenario in a fresh profile of
// Chromium, or the main ones in Firefox. FILE is the chart that the URL serves, which is written over.
// $ONLY picks scenarios by part of their names.

import assert from "node:assert/strict";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { launchChromium, launchFirefox } from "../launch.js";
import building from "./building.js";
import course from "./course.js";
import coursework from "./coursework.js";
import damage from "./damage.js";
import editing from "./editing.js";
import { FirefoxUser, suitsFirefox } from "./firefox.js";
import handingIn from "./handing-in.js";
import keeping from "./keeping.js";
import learning from "./learning.js";
import presenting from "./presenting.js";
import releases from "./releases.js";
import running from "./running.js";
import serving from "./serving.js";
import { User } from "./user.js";

const LAPTOP = { viewport: { width: 1366, height: 768 } };
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

const {
  values: { firefox },
  positionals: [address, file],
} = parseArgs({ options: { firefox: { type: "boolean" } }, allowPositionals: true });
const url = new URL(address).href;
const main = [running, building, learning, editing, handingIn, keeping, releases];
const others = [presenting, course, coursework];
const ofHost = url.startsWith("file:") ? damage : file ? serving : {};
const groups = [...main, ...(firefox ? [] : others), ofHost];
const scenarios = groups
  .flatMap(Object.entries)
  .filter(([name]) => name.includes(process.env.ONLY ?? "") && (!firefox || suitsFirefox(name)));
assert.ok(scenarios.length > 0, `no scenario's name has "${process.env.ONLY}" in it`);

const downloads = await mkdtemp(join(tmpdir(), "lozenge-downloads-"));
const browser = await (firefox ? launchFirefox(downloads) : launchChromium());
for (const [name, scenario] of scenarios) {
  const isOnPhone = name.startsWith("on a phone");
  const context = await browser.newContext({
    ...(isOnPhone ? PHONE : LAPTOP),
    permissions: firefox ? [] : ["clipboard-read", "clipboard-write"],
  });
  const page = await context.newPage();
  const user = firefox ? new FirefoxUser(page, url, downloads) : new User(page, url);
  if (isOnPhone) user.gesture = "tap";
  try {
    if (file) await writeFile(file, "steps: []\n");
    await user.visit();
    await scenario(user, file);
    assert.deepEqual(user.mishaps, []);
    console.log(`ok: ${name}`);
  } catch (error) {
    console.log(`FAILED: ${name}`, error, user.mishaps);
    process.exitCode = 1;
  }
  await context.close();
}
await browser.close();
await rm(downloads, { recursive: true, force: true });
