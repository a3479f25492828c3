// `node web/benches/redraw.js URL` times edits to a chart of 200 blocks, in Chromium. Each is timed
// from the click or the key to the first frame after the new drawing is in the page.

import { launchChromium } from "../tests/launch.js";

const ROUNDS = 21;

/** @param {number} n Ten blocks. */
const part = (n) => `  # Part ${n}
  - input: a${n}
    as: int
  - for: i = 1 to a${n}
    do:
      - if: i mod 2 == 0
        then:
          - set: total = total + i
        else:
          - output: ["odd", i]
  - while: a${n} > 0
    do:
      - set: a${n} = a${n} - 1
  - output: "Part ${n}: {total}"
`;
const parts = Array.from({ length: 20 }, (_, n) => part(n));
const CHART = `steps:\n  - set: total = 0\n${parts.join("")}`;

const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
await page.goto(process.argv[2]);
await page.locator("body[aria-busy=false]").waitFor();
const file = { name: "long.yaml", mimeType: "text/plain", buffer: Buffer.from(CHART) };
await page.locator("#picker").setInputFiles(file);

/** @param {string} name */
const press = (name) => page.getByRole("button", { name, exact: true }).click();

/** @type {Map<string, number[]>} */
const times = new Map();

/**
 * @param {string} edit
 * @param {() => Promise<unknown>} act
 */
async function time(edit, act) {
  const watch = await page.evaluateHandle((edit) => {
    let start = 0;
    for (const type of ["click", "keydown"]) {
      addEventListener(type, ({ timeStamp }) => (start = timeStamp), { capture: true, once: true });
    }
    /** @type {Promise<number>} */
    const taken = new Promise((resolve, reject) => {
      setTimeout(() => reject(new Error(`${edit}: nothing was drawn`)), 10_000);
      const observer = new MutationObserver(() => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
      });
      observer.observe(document.querySelector("#viewport") ?? document, { childList: true });
    });
    return { taken };
  }, edit);
  await act();
  times.set(edit, [...(times.get(edit) ?? []), await watch.evaluate(({ taken }) => taken)]);
  await page.locator("body[aria-busy=false]").waitFor();
}

for (let round = 0; round < ROUNDS; round++) {
  await press("Insert after INPUT a10");
  await time("Insert a block", () => page.getByRole("menuitem", { name: "Output" }).click());
  await page.getByRole("combobox", { name: "Show" }).waitFor();
  await time("Type in its field", () => page.keyboard.press("7"));
  await press("Done");
  await press("OUTPUT 7");
  await time("Move it", () => page.keyboard.press("Alt+ArrowDown"));
  await time("Undo", () => page.keyboard.press("Control+z"));
  await press("OUTPUT 7");
  await time("Delete it", () => page.keyboard.press("Delete"));
}

console.log(`| Edit to ${await page.locator(".block").count()} blocks | Median | Slowest |`);
console.log("|---|---|---|");
for (const [edit, all] of times) {
  all.sort((one, other) => one - other);
  const [median, slowest] = [all[ROUNDS >> 1], all[ROUNDS - 1]].map(Math.round);
  console.log(`| ${edit} | ${median} ms | ${slowest} ms |`);
}
await browser.close();
