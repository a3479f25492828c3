// The drawing: one sub-chart at a time, with the run, the breakpoints and the mistakes marked on it.

/** @import { DrawnBlock, DrawnChart, DrawnFlow, Problem, State } from "lozenge/protocol" */
import * as breakpoints from "lozenge/breakpoints";
import { button, element, makeSvg } from "lozenge/dom";
import { lightArrow } from "lozenge/route";
import * as viewport from "lozenge/viewport";

/** @typedef {{ flow: DrawnFlow, picture: SVGSVGElement, shapes: Map<number, SVGGElement> }} Sheet */

const tabs = element("flows");

/** @type {DrawnFlow[]} */
let flows = [];
/** @type {Sheet[]} Each is made when it is first shown. */
let sheets = [];
/** @type {Map<number | null, DrawnBlock>} */
let numbered = new Map();
let shown = 0;
/** @type {Problem[]} */
let diagnostics = [];
/** @type {Set<number>} The blocks that no test has reached. */
let unreached = new Set();
/** @type {State | undefined} */
let run;
/** @type {Element | undefined} */
let litArrow;
/** @type {(block: DrawnBlock) => void} */
let pick = () => {};
/** @type {(sheet: Sheet | undefined) => void} */
let turned = () => {};
/** @type {(sheet: Sheet) => void} */
let made = () => {};

/** @param {typeof turned} listener It is told of each sheet that is shown for editing. */
export function onTurn(listener) {
  turned = listener;
}

/** @param {typeof made} listener It can add to a sheet for editing before that is laid out. */
export function onMake(listener) {
  made = listener;
}

export const allFlows = () => flows;

/** @param {number | null} number */
export const blockAt = (number) => numbered.get(number);

/** @param {typeof pick} listener */
export function onPick(listener) {
  pick = listener;
}

/**
 * Stays on the sub-chart that was showing, if the new chart has one of its name.
 * @param {DrawnChart | undefined} chart
 */
export function draw(chart) {
  const [name, count] = [flows[shown]?.name, flows.length];
  [flows, sheets, run] = [chart?.flows ?? [], [], undefined];
  numbered = new Map(flows.flatMap(({ blocks }) => blocks.map((block) => [block.number, block])));
  tabs.replaceChildren(...flows.map((flow, at) => button("", () => turnTo(at), flow.name)));
  if (!chart) {
    viewport.show(undefined);
    return turned(undefined);
  }
  // With as many as before, one that has lost its name has only been renamed.
  const found = flows.findIndex((flow) => flow.name === name);
  const kept = found < 0 && flows.length === count ? shown : found;
  open(Math.max(0, kept), kept >= 0);
}

/** @param {Problem[]} found */
export function mark(found) {
  diagnostics = found;
  flows.forEach(({ blocks }, at) => {
    const within = found.filter(({ block }) => blocks.some(({ number }) => number === block));
    tabs.children[at].className = worst(within);
  });
  paint();
}

/** @param {number[]} blocks */
export function shade(blocks) {
  if (blocks.length + unreached.size === 0) return;
  unreached = new Set(blocks);
  paint();
}

/**
 * @param {State | undefined} state
 * @param {boolean} isFollowed
 */
export function light(state, isFollowed) {
  run = state;
  element("viewport").classList.toggle("failed", state?.status.is === "failed");
  element("viewport").classList.toggle("predicting", !!state?.question);
  const place = current();
  if (place && isFollowed) reveal(place.flow, place.block);
  else paintRun();
}

/**
 * Brings the block that is written on a line into view.
 * @param {number} line
 */
export function revealLine(line) {
  flows.forEach(({ blocks }, flow) => {
    const block = blocks.find(({ lines }) => lines[0] === line);
    if (block) reveal(flow, block.number);
  });
}

/** The block that is asking or is asked about, or else the one that has just run. */
export function currentBlock() {
  const place = current();
  return place && blockAt(place.block);
}

/** @param {number} flow */
export function turnTo(flow) {
  const place = current();
  reveal(flow, place?.flow === flow ? place.block : flows[flow].blocks[0].number);
}

function current() {
  return run?.status.is === "asking" ? run.status : (run?.question ?? run?.step ?? undefined);
}

/**
 * @param {number} flow
 * @param {number} block
 */
function reveal(flow, block) {
  const isShowing = flow === shown;
  if (isShowing) paintRun();
  else open(flow);
  const shape = sheets[flow].shapes.get(block)?.querySelector(".shape");
  if (shape) viewport.follow(shape, isShowing);
}

/**
 * @param {number} flow
 * @param {boolean} isRedrawn Whether it was showing already, and so must not move.
 */
function open(flow, isRedrawn = false) {
  const hadFocus = element("viewport").contains(document.activeElement);
  shown = flow;
  sheets[flow] ??= sheet(flows[flow]);
  const isEditable = flows[flow].steps.length > 0;
  viewport.show(sheets[flow].picture, { isEditable, isRedrawn });
  [...tabs.children].forEach((tab, at) => (tab.ariaCurrent = String(at === flow)));
  if (!isRedrawn) tabs.children[flow].scrollIntoView({ block: "nearest", inline: "nearest" });
  if (hadFocus) element("viewport").focus({ preventScroll: true });
  turned(isEditable ? sheets[flow] : undefined);
  paint();
}

/**
 * @param {DrawnFlow} flow
 * @returns {Sheet}
 */
function sheet(flow) {
  const parsed = Object.assign(document.createElement("template"), { innerHTML: flow.svg }).content;
  const picture = /** @type {SVGSVGElement} */ (parsed.querySelector("svg"));
  picture.querySelectorAll("title, desc, .paper").forEach((part) => part.remove());
  Object.assign(picture, { role: "group", ariaLabel: `Blocks of ${flow.name}` });
  const groups = [...picture.querySelectorAll("g")].filter((group) => group.dataset.block);
  const shapes = new Map(groups.map((group) => [Number(group.dataset.block), group]));
  const sheet = { flow, picture, shapes };
  if (flow.steps.length > 0) {
    made(sheet);
    return sheet;
  }
  const inOrder = flow.blocks.flatMap(({ number }) => shapes.get(number) ?? []);
  for (const block of flow.blocks) {
    const shape = shapes.get(block.number);
    if (shape) makePressable(shape, block, inOrder);
  }
  inOrder[0].tabIndex = 0;
  return sheet;
}

/**
 * The blocks of a sub-chart are one stop for Tab, and the arrow keys move among them.
 * @param {SVGGElement} shape
 * @param {DrawnBlock} block
 * @param {SVGGElement[]} all
 */
function makePressable(shape, block, all) {
  Object.assign(shape, { role: "button", tabIndex: -1, ariaLabel: `${block.words}, breakpoint` });
  const press = () => {
    breakpoints.toggle(block.number);
    paint();
    pick(block);
  };
  /** @param {number} by */
  const move = (by) => {
    const next = all[all.indexOf(shape) + by] ?? shape;
    all.forEach((each) => (each.tabIndex = each === next ? 0 : -1));
    viewport.focus(next);
  };
  /** @type {Record<string, () => void>} */
  const keys = { Enter: press, " ": press, ArrowDown: () => move(1), ArrowUp: () => move(-1) };
  shape.addEventListener("click", press);
  shape.addEventListener("keydown", (event) => {
    if (!keys[event.key]) return;
    event.preventDefault();
    keys[event.key]();
  });
}

function paint() {
  // Most values are unused until the next block is added, so that is no mistake while building.
  const isBuilding = flows[shown]?.steps.length > 0;
  const shownHere = diagnostics.filter(({ code }) => !isBuilding || code !== "unused-value");
  for (const [number, shape] of sheets[shown]?.shapes ?? []) {
    const own = shownHere.filter(({ block }) => block === number);
    // Most blocks have none, and are left alone so that a long chart is not styled again.
    if (own.length > 0 || shape.dataset.mistake) {
      shape.dataset.mistake = worst(own);
      shape.ariaDescription = own.map(({ message }) => message).join(". ");
    }
    if (flows[shown].steps.length === 0) shape.ariaPressed = String(breakpoints.has(number));
    shape.classList.toggle("unreached", unreached.has(number));
    shape.querySelector(".breakpoint")?.remove();
    if (breakpoints.has(number)) shape.append(dot(shape));
  }
  paintRun();
}

function paintRun() {
  litArrow?.remove();
  if (!sheets[shown]) return;
  const { picture, shapes } = sheets[shown];
  picture.querySelector("[aria-current]")?.removeAttribute("aria-current");
  shapes.get(current()?.block ?? -1)?.setAttribute("aria-current", "step");
  const step = run?.step;
  if (step?.flow === shown && step.arrow !== null) litArrow = lightArrow(picture, step.arrow);
}

/**
 * A breakpoint's dot, on the upper left edge of its block.
 * @param {SVGGElement} block
 */
function dot(block) {
  const { x, y, width, height } = /** @type {SVGGraphicsElement} */ (
    block.firstElementChild
  ).getBBox();
  const [cx, cy] = block.matches(".decision") ? [x + width / 4, y + height / 4] : [x + 5, y + 2];
  return makeSvg("circle", { class: "breakpoint", cx, cy, r: 6.5 });
}

/** @param {Problem[]} some */
function worst(some) {
  return some.some(({ severity }) => severity === "error") ? "error" : (some[0]?.severity ?? "");
}
