// Breakpoints. An edit renumbers the blocks, so each is remembered by what its block says.

/** @import { DrawnChart } from "lozenge/protocol" */

/** @type {Map<number, string>} */
let names = new Map();
/** @type {Set<string | undefined>} */
const marked = new Set();

/** @param {DrawnChart} chart */
export function moveTo(chart) {
  names = new Map();
  for (const flow of chart.flows) {
    /** @type {Map<string, number>} */
    const seen = new Map();
    for (const { number, words } of flow.blocks) {
      seen.set(words, (seen.get(words) ?? 0) + 1);
      names.set(number, JSON.stringify([flow.name, words, seen.get(words)]));
    }
  }
}

/** @param {number} block */
export const has = (block) => marked.has(names.get(block));

/** @param {number} block */
export function toggle(block) {
  if (!marked.delete(names.get(block))) marked.add(names.get(block));
}

export const blocks = () => [...names.keys()].filter(has);

export const clear = () => marked.clear();
