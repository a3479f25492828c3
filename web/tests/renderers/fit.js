// Shows our own SVGs in Chromium, and reports each block's words and whether they fit its shape.
//
//     node fit.js FONT < pictures.json
//
// Standard input is a list of [name, text]. FONT stands in for the one that they ask for, as it
// would on a machine without that. With PICTURES set to a folder, each is saved there as a PNG.

import { json } from "node:stream/consumers";
import { launchChromium } from "../launch.js";

const font = process.argv[2];
const pictures = /** @type {[string, string][]} */ (await json(process.stdin));
const browser = await launchChromium();
try {
  const page = await browser.newPage();
  const style = `<style>text { font-family: "${font}" } main { width: max-content }</style>`;
  await page.setContent(`<!doctype html>${style}<main></main>`);
  const sights = [];
  for (const [name, text] of pictures) {
    sights.push(await page.evaluate(look, text));
    if (process.env.PICTURES) {
      await page.locator("main").screenshot({ path: `${process.env.PICTURES}/${name}.${font}.png` });
    }
  }
  console.log(JSON.stringify(sights));
} finally {
  await browser.close();
}

/**
 * Runs in the page.
 * @param {string} markup
 */
function look(markup) {
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  main.replaceChildren(new DOMParser().parseFromString(markup, "image/svg+xml").documentElement);
  return [...main.querySelectorAll("[data-block]")].map((block) => {
    const shape = /** @type {SVGGeometryElement} */ (block.querySelector(".shape"));
    const lines = [...block.querySelectorAll("text")].filter((line) => line.matches(".words"));
    const fits = lines.filter((line) => line.textContent.trim()).every((line) => {
      const { x, width } = line.getBBox();
      const baseline = Number(line.getAttribute("y"));
      const corners = [x, x + width].flatMap((x) => [baseline - 9, baseline + 2].map((y) => ({ x, y })));
      return corners.every((corner) => shape.isPointInFill(corner));
    });
    return { text: lines.map((line) => line.textContent).join("\n"), fits };
  });
}
