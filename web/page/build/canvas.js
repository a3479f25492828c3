// The drawing as something to edit: a button for each step and each gap, and which steps are selected.

/** @import { Sheet } from "lozenge/drawing" */
/** @import { DrawnGap, DrawnStep } from "lozenge/protocol" */
import { element, makeSvg } from "lozenge/dom";
import * as drawing from "lozenge/drawing";
import * as viewport from "lozenge/viewport";

/**
 * See `Path` in src/syntax/edit/outline.rs.
 * @typedef {number[]} Path
 * @typedef {DrawnStep & { node: SVGGElement, nodes: SVGGElement[] }} Step
 * @typedef {DrawnGap & { node: SVGGElement }} Gap
 */

/** @type {Sheet | undefined} */
export let sheet;
/** @type {Step[]} The first is Start. */
export let steps = [];
/** @type {Gap[]} */
export let gaps = [];

/** @type {Path[]} */
let chosen = [];
/** @type {{ path: Path, isGap: boolean } | undefined} What last had the focus. */
let focused;
/** @type {WeakMap<Sheet, [Step[], Gap[]]>} */
const prepared = new WeakMap();
/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener It is told of each new drawing, and each new selection. */
export const onChange = (listener) => listeners.push(listener);

/** @type {(path: Path, outer: Path) => boolean} */
export const isWithin = (path, outer) => outer.every((part, at) => path[at] === part);

/** @type {(one: Path, other: Path) => boolean} */
export const isSame = (one, other) => one.length === other.length && isWithin(one, other);

/** @type {(one: Path, other: Path) => number} */
export function compare(one, other) {
  const at = one.findIndex((part, at) => part !== other[at]);
  return at < 0 || at >= other.length ? one.length - other.length : one[at] - other[at];
}

/** @param {Path} path */
export const stepAt = (path) => steps.find((step) => isSame(step.path, path));

/** @param {Path} path The gap there, or else the last one before it. */
export const gapAt = (path) => gaps.findLast((gap) => compare(gap.path, path) <= 0);

/** @param {EventTarget | null} target */
export const stepOf = (target) =>
  steps.find(({ nodes }) => target instanceof Node && nodes.some((it) => it.contains(target)));

/** @param {EventTarget | null} target */
export const gapOf = (target) =>
  gaps.find(({ node }) => target instanceof Node && node.contains(target));

export const selection = () => chosen.flatMap((path) => stepAt(path) ?? []);

/** The selected steps that can be moved, which Start cannot. */
export const movable = () => selection().flatMap(({ path }) => (path.length > 1 ? [path] : []));

/** Every gap and step in reading order. */
export const stops = () => [...gaps, ...steps].sort((one, other) => compare(one.path, other.path));

/**
 * The gap that follows a step and all that is inside it.
 * @param {Path} path
 */
export function gapAfter(path) {
  if (path.length === 1) return gaps.at(0);
  const step = path.slice(0, path.length - (path.length % 2));
  return gapAt([...step.slice(0, -1), step[step.length - 1] + 1]);
}

/** @param {Path[]} paths They may be in a drawing that has yet to come. */
export function select(paths) {
  chosen = paths;
  paint();
}

/**
 * Selects from one step to another, in the innermost list that holds both.
 * @param {Path} from
 * @param {Path} to
 */
export function selectRange(from, to) {
  const shared = from.findIndex((part, at) => part !== to[at]);
  const depth = Math.min(shared < 0 ? from.length : shared, from.length - 1, to.length - 1);
  const at = Math.max(1, depth - ((depth + 1) % 2));
  const [list, ends] = [from.slice(0, at), [from[at] ?? 0, to[at] ?? 0]];
  const isBetween = (/** @type {Path} */ path) =>
    path.length === at + 1 && path[at] >= Math.min(...ends) && path[at] <= Math.max(...ends);
  select(steps.map(({ path }) => path).filter((path) => isWithin(path, list) && isBetween(path)));
}

/** @param {Step | Gap | undefined} stop */
export function focus(stop) {
  if (stop) viewport.focus(stop.node);
}

/** @param {Path} path */
export function turnTo([flow]) {
  if (sheet && sheet.flow !== drawing.allFlows()[flow]) drawing.turnTo(flow);
}

function paint() {
  for (const { path, node, nodes } of steps) {
    const isChosen = chosen.some((it) => isSame(it, path));
    const isInside = chosen.some((it) => it.length > 1 && isWithin(path, it));
    for (const each of nodes) each.classList.toggle("selected", isChosen || isInside);
    const tabIndex = isChosen || (path.length === 1 && chosen.length === 0) ? 0 : -1;
    if (tabIndex === 0 || node.tabIndex === 0) {
      Object.assign(node, { tabIndex, ariaPressed: String(isChosen) });
    }
  }
  for (const listener of listeners) listener();
}

/**
 * @param {Sheet} sheet
 * @returns {[Step[], Gap[]]}
 */
function prepare({ flow, picture, shapes }) {
  const gaps = flow.gaps.map((gap) => ({ ...gap, node: plus(gap) }));
  const steps = flow.steps.map((step) => {
    const nodes = step.at ? [pill(step)] : step.blocks.flatMap((it) => shapes.get(it) ?? []);
    // A counting loop is three blocks, and its diamond stands for it.
    const node = nodes.find((it) => it.matches(".decision")) ?? nodes[0];
    for (const each of nodes) each.dataset.step = step.is_draft ? "draft" : "";
    const words = step.is_draft ? `${step.kind} ${step.words}, not finished` : step.words;
    const ariaLabel = words || step.kind;
    Object.assign(node, { role: "button", ariaLabel, ariaPressed: "false", tabIndex: -1 });
    return { ...step, node, nodes };
  });
  // Gaps come before blocks, so that Tab goes from a block straight to what can be done with it.
  const jumps = steps.filter(({ at }) => at);
  picture.querySelector(".block")?.before(...[...gaps, ...jumps].map(({ node }) => node));
  return [steps, gaps];
}

/** @param {DrawnGap} gap It is one element, filled with a pattern, since a long chart has hundreds. */
function plus({ at: [x, y], place }) {
  const node = makeSvg("rect", { class: "gap", x: x - 22, y: y - 18, width: 44, height: 36 });
  const ariaLabel = `Insert ${place}`;
  return Object.assign(node, { role: "button", ariaLabel, ariaHasPopup: "menu", tabIndex: 0 });
}

/** @param {DrawnStep} jump It is drawn as an arrow, and so needs something to be selected by. */
function pill({ at, words }) {
  const width = words.length * 6.5 + 18;
  return makeSvg(
    "g",
    { class: "block jump", transform: `translate(${at?.join(" ")})` },
    makeSvg("rect", { class: "shape", x: -width / 2, y: -10, width, height: 20, rx: 10 }),
    makeSvg("text", { class: "words", y: 4 }, words),
  );
}

drawing.onMake((made) => prepared.set(made, prepare(made)));
drawing.onTurn((next) => {
  sheet = next;
  [steps, gaps] = (next && prepared.get(next)) ?? [[], []];
  paint();
  // The old drawing has taken the focus with it.
  if (!focused || document.activeElement !== element("viewport")) return;
  const stop = (focused.isGap ? undefined : stepAt(focused.path)) ?? gapAt(focused.path);
  stop?.node.focus({ preventScroll: true });
});

element("viewport").addEventListener("focusin", ({ target }) => {
  const [step, gap] = [stepOf(target), gapOf(target)];
  const path = (step ?? gap)?.path;
  if (path) focused = { path, isGap: !step };
});
