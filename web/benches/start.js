// `node web/benches/start.js playground.html` gives the playground's size, the time until it can be
// used, and the time that a long run then takes, in a new Chromium each round.
// It needs Linux or macOS.

import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { launchChromium } from "../tests/launch.js";

/** @import { Browser, Page } from "playwright-core" */

const ROUNDS = 5;
/** The milliseconds for which a slowed browser runs at a time. Shorter ones slow it too much. */
const SLICE = 25;
/** A browser is idle once it uses no more than `used` seconds of processor time `within` so many. */
const IDLE = { used: 0.03, within: 0.5 };

const LONG_RUN = `steps:
  - set: total = 0
  - for: i = 1 to 200000
    do:
      - set: total = total + i mod 7
  - output: total
`;

/**
 * Stops and continues all of a browser's processes, until `until` settles. DevTools' own throttling
 * leaves workers at full speed, and the library runs in one.
 * @param {number} group Their process group.
 * @param {number} factor
 * @param {Promise<unknown>} until
 */
async function throttle(group, factor, until) {
  let isOver = factor === 1;
  until.catch(() => {}).then(() => (isOver = true));
  while (!isOver) {
    const start = performance.now();
    await sleep(SLICE);
    process.kill(-group, "SIGSTOP");
    await sleep((performance.now() - start) * (factor - 1));
    process.kill(-group, "SIGCONT");
  }
}

/** @param {Browser} browser */
async function processesOf(browser) {
  const session = await browser.newBrowserCDPSession();
  return (await session.send("SystemInfo.getProcessInfo")).processInfo;
}

/** @param {Browser} browser Playwright makes its first process the leader of a group. */
async function groupOf(browser) {
  const leader = (await processesOf(browser)).find(({ type }) => type === "browser");
  if (!leader) throw new Error("Chromium did not name its process");
  return leader.id;
}

/** @param {Browser} browser It is busy with its own windows for a second after it is launched. */
async function untilIdle(browser) {
  const used = async () => (await processesOf(browser)).reduce((sum, it) => sum + it.cpuTime, 0);
  for (let before = -Infinity, now = await used(); now - before > IDLE.used;) {
    await sleep(IDLE.within * 1000);
    [before, now] = [now, await used()];
  }
}

/**
 * The page's clock at the first frame in which an element matches.
 * @param {Page} page
 * @param {string} selector
 */
async function timeOf(page, selector) {
  const now = (/** @type {string} */ it) => document.querySelector(it) && performance.now();
  return Number(await (await page.waitForFunction(now, selector)).jsonValue());
}

/**
 * @param {Page} page
 * @param {string} url
 */
async function use(page, url) {
  await page.goto(url, { waitUntil: "commit" });
  const usable = await timeOf(page, "body[aria-busy=false] .block");

  const file = { name: "long.yaml", mimeType: "text/plain", buffer: Buffer.from(LONG_RUN) };
  await page.locator("#picker").setInputFiles(file);
  await page.getByRole("button", { name: "OUTPUT total", exact: true }).waitFor();
  const start = await timeOf(page, "body[aria-busy=false]");
  await page.locator("#mode-play").dispatchEvent("click");
  const end = await timeOf(page, "body[data-status=finished]");
  const printed = await page.locator("#transcript").textContent();
  if (printed !== "599997\n") throw new Error(`the run printed ${printed}`);
  return { usable, run: end - start };
}

/**
 * @param {string} url
 * @param {number} factor
 */
async function round(url, factor) {
  const browser = await launchChromium();
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  const group = await groupOf(browser);
  await untilIdle(browser);
  const times = use(page, url);
  await throttle(group, factor, times);
  return times.finally(() => browser.close());
}

/** @param {number[]} times */
function summary(times) {
  const seconds = times.toSorted((one, other) => one - other).map((it) => (it / 1000).toFixed(2));
  return `${seconds[ROUNDS >> 1]} s (${seconds[0]} to ${seconds[ROUNDS - 1]})`;
}

const path = process.argv[2];
const content = await readFile(path);
const [size, gzipped] = [content, gzipSync(content)].map((it) => (it.length / 1e6).toFixed(1));
console.log(`The file is ${size} MB, and ${gzipped} MB from a host that uses gzip.\n`);

console.log("| Processor | Until it can be used | 200,000 passes of a loop |");
console.log("|---|---|---|");
for (const [name, factor] of Object.entries({ "As it is": 1, "Slowed four times": 4 })) {
  const all = [];
  while (all.length < ROUNDS) all.push(await round(pathToFileURL(path).href, factor));
  const [usable, run] = [all.map((it) => it.usable), all.map((it) => it.run)].map(summary);
  console.log(`| ${name} | ${usable} | ${run} |`);
}
