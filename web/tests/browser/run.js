// `node web/tests/browser/run.js URL [FILE]` runs each scenario in a fresh profile of Chromium. FILE is
// the chart that the URL serves, which is written over. $ONLY picks scenarios by part of their names.

import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { launch } from "../chromium.js";
import building from "./building.js";
import course from "./course.js";
import coursework from "./coursework.js";
import editing from "./editing.js";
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

const [address, file] = process.argv.slice(2);
const url = new URL(address).href;
const groups = [
  running,
  building,
  presenting,
  learning,
  course,
  coursework,
  editing,
  handingIn,
  keeping,
  releases,
  file ? serving : {},
];
const scenarios = groups.flatMap(Object.entries);

const browser = await launch();
for (const [name, scenario] of scenarios.filter(([name]) =>
  name.includes(process.env.ONLY ?? ""),
)) {
  const isOnPhone = name.startsWith("on a phone");
  const context = await browser.newContext({
    ...(isOnPhone ? PHONE : LAPTOP),
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const user = new User(await context.newPage(), url);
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
