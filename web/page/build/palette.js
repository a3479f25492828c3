// The kinds of step, and the menu of their shapes that a gap opens.

/** @import { Gap, Step } from "lozenge/canvas" */
/** @import { PaletteEntry } from "lozenge/protocol" */
import catalogue from "lozenge/catalogue";
import * as clipboard from "lozenge/clipboard";
import { makeSvg } from "lozenge/dom";
import * as menu from "lozenge/menu";

/** @type {Record<string, string>} Each symbol's outline, as src/draw/svg.rs has it. */
const OUTLINES = {
  data: "M9 3H43L35 23H1z",
  decision: "M22 1 43 13 22 25 1 13z",
  each: "M9 3H35L43 13 35 23H9L1 13z",
  subroutine: "M2 3H42V23H2zM7 3V23M37 3V23",
  terminator: "M12 3H32A10 10 0 0 1 32 23H12A10 10 0 0 1 12 3z",
  jump: "M22 2V13H40M35 8 40 13 35 18",
  paste: "M14 5H30V24H14zM18 2H26V8H18z",
};
const BOX = "M2 3H42V23H2z";

export const { kinds } = catalogue;

/** @param {string | null} name */
export const kindCalled = (name) => kinds.find((kind) => kind.name === name);

/**
 * Words for someone who does not see the YAML: `set: x = 1` becomes Set `x = 1`, and `as: int`
 * becomes the Type “Whole number”.
 * @param {string} words
 */
export function inBlocks(words) {
  return words.replace(/`(\w+): ([^`]*)`/g, (yaml, key, value) => {
    const kind = kinds.find(
      ({ name }) => name.toLowerCase() === (key === "const" ? "constant" : key),
    );
    if (kind) return `${kind.name} \`${value}\``;
    const field = kinds.flatMap(({ fields }) => fields).find((it) => it.key === key);
    const choice = field?.choices.find(([own]) => own === value);
    return field && choice ? `the ${field.label} “${choice[1]}”` : yaml;
  });
}

/** @param {string} symbol */
function icon(symbol) {
  const outline = makeSvg("path", { class: "shape", d: OUTLINES[symbol] ?? BOX });
  const attributes = { class: `symbol ${symbol}`, viewBox: "0 0 44 26", "aria-hidden": "true" };
  return makeSvg("svg", attributes, outline);
}

/**
 * @param {PaletteEntry} kind
 * @param {() => unknown} act
 */
export function item({ name, symbol, help }, act) {
  return { name, act, icon: icon(symbol), detail: help.replaceAll("`", "") };
}

/**
 * @param {Gap} gap
 * @param {(kind: PaletteEntry) => unknown} insert
 * @param {Step} [replaced] The step after the gap, if the new one is to take its place.
 */
export function open(gap, insert, replaced) {
  const isClause = (/** @type {string} */ place) => ["at_else", "at_otherwise"].includes(place);
  const places = gap.offers.filter((place) => !replaced || !isClause(place));
  const offered = kinds.filter(({ offered }) => places.includes(offered));
  const items = offered.map((kind) => item(kind, () => insert(kind)));
  const paste = { name: "Paste", act: () => clipboard.paste(gap), icon: icon("paste") };
  menu.open((replaced ?? gap).node, replaced ? items : [...items, paste]);
}
