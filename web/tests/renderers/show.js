// Shows diagrams in Chromium, and reports what a reader would see there.
//
//     node show.js graphviz|mermaid-11|mermaid-newest < diagrams.json
//
// Standard input is a list of [name, text], and standard output a list of sights in that order.
// With PICTURES set to a folder, each diagram is also saved there as a PNG, to be looked at.

import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { json } from "node:stream/consumers";
import { launchChromium } from "../launch.js";

const renderer = process.argv[2];
const diagrams = /** @type {[string, string][]} */ (await json(process.stdin));
const browser = await launchChromium();
try {
  const page = await browser.newPage();
  await page.setContent("<!doctype html><main style='width: max-content'></main>");
  if (renderer !== "graphviz") {
    const path = createRequire(import.meta.url).resolve(`${renderer}/dist/mermaid.min.js`);
    await page.addScriptTag({ path });
  }
  const sights = [];
  for (const [name, text] of diagrams) {
    const svg = renderer === "graphviz" ? graphviz(text) : await page.evaluate(mermaid, text);
    sights.push(await page.evaluate(look, svg));
    if (process.env.PICTURES) {
      const path = `${process.env.PICTURES}/${name}.${renderer}.png`;
      await page.locator("main").screenshot({ path });
    }
  }
  console.log(JSON.stringify(sights));
} finally {
  await browser.close();
}

/**
 * Any warning of Graphviz's goes to standard error, where the tests expect nothing.
 * @param {string} input
 */
function graphviz(input) {
  return execFileSync("dot", ["-Tsvg"], { input, encoding: "utf8", maxBuffer: Infinity });
}

/**
 * Runs in the page.
 * @param {string} text
 * @returns {Promise<string>}
 */
async function mermaid(text) {
  return (await Reflect.get(window, "mermaid").render("diagram", text)).svg;
}

/**
 * Runs in the page.
 * @param {string} markup
 */
function look(markup) {
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  main.innerHTML = markup;
  const svg = /** @type {SVGSVGElement} */ (main.querySelector("svg"));
  if (svg.style.maxWidth) svg.style.width = svg.style.maxWidth;

  /** @param {Element} group */
  const words = (group) =>
    [...group.querySelectorAll("text:not(:has(tspan)), text > tspan, foreignObject > *")]
      .map((line) => (line instanceof HTMLElement ? line.innerText : line.textContent))
      .map((line) => line.replace(/ +/g, " ").replaceAll("\u00a0", " "))
      .join("\n");

  /** @param {Element} group */
  const shape = (group) => {
    const name = group.querySelector("title")?.textContent ?? group.getAttribute("data-id") ?? group.id;
    const { left, top, right, bottom } = group.getBoundingClientRect();
    const id = name.match(/b\d+(_[a-z]+)?|chart\d+/)?.[0] ?? name;
    return { id, text: words(group), left, top, right, bottom };
  };

  /**
   * The squares of a fine grid that a line runs through. Lines may meet at their ends.
   * @param {Element} line
   */
  const squares = (line) => {
    const path = /** @type {SVGPathElement} */ (line);
    const found = new Set();
    for (let along = 30; along < path.getTotalLength() - 30; along += 1) {
      const { x, y } = path.getPointAtLength(along);
      found.add(`${Math.round(x / 2)} ${Math.round(y / 2)}`);
    }
    return [...found];
  };

  const arrowheads = [
    "g.edge > polygon", // Graphviz
    "path[marker-end]:not(.edge-pattern-dotted)", // Mermaid 11, where a note's line has one too
    "g.edge > path.marker", // Mermaid 13
  ];

  /** @param {string} selector */
  const all = (selector) => [...svg.querySelectorAll(selector)];
  const taken = all("g.edge > title ~ path:not(.marker)").flatMap(squares);
  return {
    linesMeet: new Set(taken).size < taken.length,
    shapes: all("g.node, g.cluster").map(shape),
    answers: all("g.edge, g.edgeLabel").map(words).filter(Boolean),
    arrows: all(arrowheads.join()).length,
    text: words(svg),
  };
}
