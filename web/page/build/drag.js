// Dragging steps to another arrow. A finger drags only what is selected, so that it can still scroll.

/** @import { Gap, Step } from "lozenge/canvas" */
import * as actions from "lozenge/actions";
import * as canvas from "lozenge/canvas";
import { element } from "lozenge/dom";
import * as popover from "lozenge/popover";
import { SLIP } from "lozenge/viewport";

/** Pixels from a gap within which a drop goes to it, and from an edge within which the box scrolls. */
const REACH = 90;
const EDGE = 36;

const box = element("viewport");
const ghost = element("ghost");

/** @type {{ step: Step, x: number, y: number } | undefined} */
let grip;
/** @type {Gap[] | undefined} Where it may be dropped, once it is being dragged. */
let targets;
/** @type {Gap | undefined} */
let target;
let pointer = { x: 0, y: 0 };

/** @param {Step} step */
function begin(step) {
  popover.leave();
  if (!step.node.matches(".selected")) canvas.select([step.path]);
  targets = actions.destinations();
  for (const { node } of targets) node.classList.add("open");
  const count = canvas.movable().length;
  ghost.textContent = count > 1 ? `${count} steps` : (canvas.selection()[0]?.words ?? "");
  ghost.hidden = false;
  box.classList.add("dragging");
  requestAnimationFrame(scroll);
}

function aim() {
  ghost.style.translate = `${pointer.x + 14}px ${pointer.y - 44}px`;
  let nearest = REACH;
  target?.node.classList.remove("target");
  target = undefined;
  for (const gap of targets ?? []) {
    const { x, y, width, height } = gap.node.getBoundingClientRect();
    const distance = Math.hypot(x + width / 2 - pointer.x, y + height / 2 - pointer.y);
    if (distance < nearest) [nearest, target] = [distance, gap];
  }
  // A block that is put back down stays where it was.
  if (document.elementFromPoint(pointer.x, pointer.y)?.closest(".selected")) target = undefined;
  target?.node.classList.add("target");
}

function scroll() {
  if (!targets) return;
  const { left, right, top, bottom } = box.getBoundingClientRect();
  /** @type {(at: number, low: number, high: number) => number} */
  const push = (at, low, high) => Math.min(0, at - low - EDGE) + Math.max(0, at - high + EDGE);
  const [x, y] = [push(pointer.x, left, right), push(pointer.y, top, bottom)];
  if (x || y) box.scrollBy(x / 4, y / 4);
  if (x || y) aim();
  requestAnimationFrame(scroll);
}

/** @param {boolean} isDropped */
function end(isDropped) {
  const gap = target;
  for (const { node } of targets ?? []) node.classList.remove("open", "target");
  grip = targets = target = undefined;
  ghost.hidden = true;
  box.classList.remove("dragging");
  if (isDropped) actions.moveTo(gap);
}

box.addEventListener("pointerdown", ({ target, pointerType, isPrimary, button, x, y }) => {
  const step = canvas.stepOf(target);
  const mayDrag = pointerType === "mouse" || step?.node.matches(".selected");
  if (step && step.path.length > 1 && mayDrag && isPrimary && button === 0) grip = { step, x, y };
  else end(false);
});
box.addEventListener("pointermove", ({ pointerId, pointerType, x, y }) => {
  if (!grip) return;
  pointer = { x, y };
  const slip = pointerType === "mouse" ? SLIP : 3 * SLIP;
  if (!targets && Math.hypot(x - grip.x, y - grip.y) > slip) {
    box.setPointerCapture(pointerId);
    begin(grip.step);
  }
  if (targets) aim();
});
// Otherwise the browser takes the touch for a scroll, and cancels the pointer.
box.addEventListener("touchmove", (event) => grip && event.cancelable && event.preventDefault());
addEventListener("pointerup", () => end(true));
addEventListener("pointercancel", () => end(false));
addEventListener("keydown", ({ key }) => key === "Escape" && end(false));
