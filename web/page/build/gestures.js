// What a click or a key means in a drawing that is being edited.

/** @import { Path, Step } from "lozenge/canvas" */
import * as actions from "lozenge/actions";
import * as canvas from "lozenge/canvas";
import * as clipboard from "lozenge/clipboard";
import { element } from "lozenge/dom";
import "lozenge/drag";
import * as edits from "lozenge/edits";
import * as popover from "lozenge/popover";
import { keepUntil } from "lozenge/typeahead";

const box = element("viewport");

/** @type {Path} Where a selection that is made with Shift starts. */
let origin = [0];
/** The end of a drag is also a click. */
let hasMoved = false;

const focused = () => document.activeElement;

/** While the YAML has errors, the drawing is of an older text. */
const isLive = () => !!canvas.sheet && element("stale").hidden;

/** @param {Step} step */
function selectOnly(step) {
  origin = step.path;
  canvas.select([step.path]);
}

/** @param {Step} step */
function toggle({ path }) {
  const others = canvas.movable().filter((it) => !canvas.isSame(it, path));
  canvas.select(others.length < canvas.movable().length ? others : [...others, path]);
}

/**
 * A first click selects a step, and a second opens it. A draft has only one use, so it opens at once.
 * @param {Step} step
 */
function press(step) {
  const [only, second] = canvas.selection();
  selectOnly(step);
  if ((only === step && !second) || step.is_draft) actions.open();
}

/**
 * @param {EventTarget | null} from
 * @param {1 | -1} way
 * @param {boolean} isExtending
 */
function move(from, way, isExtending) {
  const here = canvas.stepOf(from) ?? canvas.gapOf(from);
  const isSibling = (/** @type {{ path: Path }} */ { path }) =>
    canvas.isSame(path.slice(0, -1), here?.path.slice(0, -1) ?? []);
  const stops =
    isExtending && canvas.stepOf(from) ? canvas.steps.filter(isSibling) : canvas.stops();
  const next = stops[here ? stops.findIndex((stop) => stop === here) + way : 0];
  if (!next) return;
  canvas.focus(next);
  const step = canvas.stepOf(next.node);
  if (!step) canvas.select([]);
  else if (isExtending && canvas.movable().length > 0) canvas.selectRange(origin, step.path);
  else selectOnly(step);
}

box.addEventListener("pointerdown", () => (hasMoved = false));
box.addEventListener("gotpointercapture", ({ target }) => (hasMoved ||= target === box));

box.addEventListener("click", ({ target, shiftKey, ctrlKey, metaKey }) => {
  if (!isLive() || (hasMoved && target === box)) return;
  const [step, gap] = [canvas.stepOf(target), canvas.gapOf(target)];
  popover.leave();
  if (gap) actions.insertAt(gap);
  else if (!step) canvas.select([]);
  else if (shiftKey && canvas.movable().length > 0) canvas.selectRange(origin, step.path);
  else if (ctrlKey || metaKey || actions.isGathering) toggle(step);
  else press(step);
});

box.addEventListener("contextmenu", (event) => {
  const step = canvas.stepOf(event.target);
  if (!isLive() || !step) return;
  event.preventDefault();
  if (!step.node.matches(".selected")) selectOnly(step);
  actions.more(step.node);
});

box.addEventListener("keydown", (event) => {
  const { key, target, shiftKey, altKey } = event;
  if (!isLive()) return;
  const enter = () => {
    const [step, gap] = [canvas.stepOf(focused()), canvas.gapOf(focused())];
    if (gap) return actions.insertAt(gap);
    if (step) selectOnly(step);
    return actions.open();
  };
  /** @type {Record<string, () => unknown>} */
  const plain = {
    ArrowDown: () => (altKey ? actions.nudge(1) : move(focused(), 1, shiftKey)),
    ArrowUp: () => (altKey ? actions.nudge(-1) : move(focused(), -1, shiftKey)),
    Enter: enter,
    ...(target !== box && { " ": enter }),
    F2: actions.change,
    Delete: actions.remove,
    Backspace: actions.remove,
    Escape: () => (canvas.selection().length > 0 ? canvas.select([]) : element("play").focus()),
  };
  const top = () => canvas.steps.map(({ path }) => path).filter(({ length }) => length === 2);
  /** @type {Record<string, () => unknown>} */
  const withControl = { a: () => canvas.select(top()), c: actions.copy, x: actions.cut };
  const act = event.ctrlKey || event.metaKey ? withControl[key.toLowerCase()] : plain[key];
  if (!act) return;
  event.preventDefault();
  // A key waits for a drawing that is about to change, unless it is only being held down.
  if (document.body.ariaBusy !== "true") keepUntil(act());
  else if (!event.repeat) keepUntil(edits.settled().then(act));
});

addEventListener("paste", async (event) => {
  const active = document.activeElement;
  if (!isLive() || active?.matches("input, textarea")) return;
  event.preventDefault();
  const yaml = event.clipboardData?.getData("text/plain");
  await edits.settled();
  const last = canvas.selection().at(-1);
  const gap = canvas.gapOf(active) ?? (last ? canvas.gapAfter(last.path) : canvas.gaps.at(-1));
  if (gap) await clipboard.paste(gap, yaml);
});

canvas.onChange(popover.place);
