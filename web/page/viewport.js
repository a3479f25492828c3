// Pan and zoom. The drawing lies in a box that scrolls, so wheels, fingers and keys pan it as they
// do anything else. This adds dragging with a mouse, zooming, and keeping a block in view.

import { element, onPress } from "lozenge/dom";

const SMALLEST = 0.1;
const LARGEST = 4;
const NOTCH = 1.25;
/** A chart is shown whole if it need not shrink, or if its exercise prefers that. */
const WHOLE = { least: 0.7, most: 1.6 };
/** Any other is fitted to the width, and scrolls. */
const SCROLLING = { least: 0.8, most: 1.3 };
/** Pixels that a click may slip before it is a drag. */
export const SLIP = 5;
const EDGE = 12;
/** Milliseconds for which words that are out of sight are postponed. */
const MOMENT = 200;
/** A picture for editing has one scale, whatever its size. A phone has less room to spare. */
const editingScale = () => (innerWidth > 640 ? 1.15 : 1);

const box = element("viewport");
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {SVGSVGElement | undefined} */
let picture;
/** @type {Element | undefined} */
let followed;
/** @type {number | "automatic" | "whole"} */
let wanted = "automatic";
let scale = 1;
let prefersWhole = false;

/**
 * A picture for editing keeps its scale and its Start where they were, however it grows.
 * @param {SVGSVGElement | undefined} next
 */
export function show(next, { isEditable = false, isRedrawn = false } = {}) {
  const { scrollLeft, scrollTop } = box;
  const before = isRedrawn && isEditing() ? start() : undefined;
  if (isEditable !== isEditing()) wanted = "automatic";
  box.classList.toggle("editable", isEditable);
  picture = next;
  followed = undefined;
  // In this order, its words are laid out only once.
  resize();
  if (before && next) postponeFarWords(next);
  box.replaceChildren(...(next ? [next] : []));
  box.scrollTo(scrollLeft, scrollTop);
  if (!isEditable) return;
  if (before) return box.scrollBy(start().x - before.x, start().y - before.y);
  box.scrollTop = 0;
  centre();
}

/**
 * Words take longest to lay out, so after an edit those that are far out of sight wait a moment.
 * @param {SVGSVGElement} next
 */
function postponeFarWords(next) {
  const [middle, reach] = [box.scrollTop + box.clientHeight / 2, box.clientHeight];
  const far = [...next.querySelectorAll("text")].filter((words) => {
    const y = Number(words.getAttribute("y")) * scale;
    return Math.abs(y - middle) > reach && !words.closest(".jump");
  });
  for (const words of far) words.style.display = "none";
  setTimeout(() => far.forEach((words) => (words.style.display = "")), MOMENT);
}

const isEditing = () => box.classList.contains("editable");

/** The top of the main line, on the screen. */
function start() {
  const bounds = picture?.querySelector("[data-block] .shape")?.getBoundingClientRect();
  return { x: bounds ? bounds.left + bounds.width / 2 : 0, y: bounds?.top ?? 0 };
}

/** Centres the picture across the box, or its main line if it is too wide for that. */
function centre() {
  if (!picture) return;
  const [{ left, width }, outer] = [picture.getBoundingClientRect(), box.getBoundingClientRect()];
  const middle = width > box.clientWidth ? start().x : left + width / 2;
  box.scrollBy(middle - outer.left - box.clientWidth / 2, 0);
}

/**
 * Scrolls just far enough to show all of a rectangle of the screen.
 * @param {{ left: number, right: number, top: number, bottom: number }} inner
 */
export function bringIn({ left, right, top, bottom }) {
  const outer = box.getBoundingClientRect();
  const [x, y] = [outer.left + box.clientWidth, outer.top + box.clientHeight];
  box.scrollBy(
    Math.min(Math.max(0, right + EDGE - x), left - EDGE - outer.left),
    Math.min(Math.max(0, bottom + EDGE - y), top - EDGE - outer.top),
  );
}

/**
 * Left to itself, Firefox scrolls to the top of the drawing, wherever the focused block is.
 * @param {SVGElement} part
 */
export function focus(part) {
  part.focus({ preventScroll: true });
  bringIn(part.getBoundingClientRect());
}

/** @param {boolean} isOn For a chart that cannot grow, and that must be seen at one glance. */
export function preferWhole(isOn) {
  prefersWhole = isOn;
}

export function resetZoom() {
  wanted = "automatic";
}

/**
 * @param {Element} target
 * @param {boolean} mayGlide
 */
export function follow(target, mayGlide) {
  followed = target;
  const [inner, outer] = [target.getBoundingClientRect(), box.getBoundingClientRect()];
  /** @type {(start: "left" | "top", end: "right" | "bottom", margin: number) => number} */
  const shift = (start, end, margin) =>
    inner[start] > outer[start] + margin && inner[end] < outer[end] - margin
      ? 0
      : (inner[start] + inner[end] - outer[start] - outer[end]) / 2;
  const [left, top] = [shift("left", "right", 8), shift("top", "bottom", 72)];
  const behavior = mayGlide && !stillness.matches ? "smooth" : "instant";
  if (left || top) box.scrollBy({ left, top, behavior });
}

function resize() {
  if (!picture) return;
  const { width, height } = picture.viewBox.baseVal;
  const across = (box.offsetWidth - 24) / width;
  // The page's type is larger on a large screen, and the drawing keeps up with it.
  const type = parseFloat(getComputedStyle(box).fontSize) / 16;
  const whole = Math.min(across, (box.offsetHeight - 8) / height, WHOLE.most * type);
  const readable = Math.max(SCROLLING.least, Math.min(across, SCROLLING.most * type));
  const usual = isEditing() ? editingScale() * type : whole >= type ? whole : readable;
  const automatic = prefersWhole ? Math.max(WHOLE.least, Math.min(whole, usual)) : usual;
  scale = typeof wanted === "number" ? wanted : { whole, automatic }[wanted];
  picture.style.width = `${width * scale}px`;
  picture.style.height = `${height * scale}px`;
  // Room on every side lets any part of it stay where it is, and have a form under it.
  const room = `0 ${box.offsetWidth}px ${Math.round(box.offsetHeight * 0.8)}px`;
  picture.style.margin = isEditing() ? room : "";
}

/**
 * The point of the drawing that is under `about` stays there.
 * @param {number} factor
 * @param {{ clientX: number, clientY: number }} [about]
 */
function zoom(factor, about) {
  if (!picture) return;
  const [outer, before] = [box.getBoundingClientRect(), picture.getBoundingClientRect()];
  const x = about?.clientX ?? outer.left + outer.width / 2;
  const y = about?.clientY ?? outer.top + outer.height / 2;
  wanted = Math.max(SMALLEST, Math.min(scale * factor, LARGEST));
  resize();
  const after = picture.getBoundingClientRect();
  const growth = after.width / before.width;
  box.scrollBy(
    after.left + (x - before.left) * growth - x,
    after.top + (y - before.top) * growth - y,
  );
}

let width = 0;

function refit() {
  resize();
  if (isEditing() && width !== box.offsetWidth) centre();
  width = box.offsetWidth;
  if (followed) follow(followed, false);
}

function toggleWhole() {
  wanted = wanted === "whole" ? "automatic" : "whole";
  refit();
  if (isEditing()) box.scrollTop = 0;
  if (isEditing()) centre();
}

/** @type {Record<string, () => void>} */
const KEYS = {
  "+": () => zoom(NOTCH),
  "=": () => zoom(NOTCH),
  "-": () => zoom(1 / NOTCH),
  0: toggleWhole,
};

onPress("zoom-in", KEYS["+"]);
onPress("zoom-out", KEYS["-"]);
onPress("zoom-whole", toggleWhole);
box.addEventListener("keydown", (event) => event.ctrlKey || event.metaKey || KEYS[event.key]?.());
box.addEventListener("keyup", ({ key, target }) => {
  if (key === "Tab" && target instanceof SVGElement) focus(target);
});
new ResizeObserver(refit).observe(box, { box: "border-box" });

// A pinch on a touchpad comes as a wheel with Ctrl.
box.addEventListener("wheel", (event) => {
  if (!event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  zoom(NOTCH ** Math.max(-1, Math.min(-event.deltaY / 30, 1)), event);
});

let spread = 0;
box.addEventListener("touchstart", () => (spread = 0), { passive: true });
box.addEventListener("touchmove", (event) => {
  if (event.touches.length !== 2) return;
  if (event.cancelable) event.preventDefault();
  const [a, b] = event.touches;
  const now = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  const about = { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 };
  if (spread && now) zoom(now / spread, about);
  spread = now;
});

/** @type {{ x: number, y: number, left: number, top: number } | undefined} */
let grip;
box.addEventListener("pointerdown", ({ pointerType, x, y, target, offsetX, offsetY }) => {
  const isOnScrollbar = target === box && (offsetX > box.clientWidth || offsetY > box.clientHeight);
  const isOnStep = target instanceof Element && target.closest("[data-step]");
  if (pointerType !== "mouse" || isOnScrollbar || isOnStep) return;
  grip = { x, y, left: box.scrollLeft, top: box.scrollTop };
});
addEventListener("pointerup", () => (grip = undefined));
box.addEventListener("pointermove", ({ buttons, pointerId, x, y }) => {
  if (!grip || buttons !== 1) return;
  // Capturing the pointer keeps the end of a drag from counting as a click on a block.
  if (Math.hypot(x - grip.x, y - grip.y) > SLIP) box.setPointerCapture(pointerId);
  if (box.hasPointerCapture(pointerId)) box.scrollTo(grip.left + grip.x - x, grip.top + grip.y - y);
});
