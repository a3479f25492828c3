// The handles between panes. Each sets one length of the layout, which the browser keeps.

import { element } from "lozenge/dom";
import { keep, recall } from "lozenge/storage";

const SMALLEST = 90;
/** Pixels for each press of an arrow key. */
const NOTCH = 24;

/** Each handle's pane, the edge of it that moves, and what a screen reader calls it. */
const HANDLES = /** @type {const} */ ([
  ["task", "right", "Width of the task"],
  ["side", "left", "Width of the console"],
  ["console", "bottom", "Height of the console"],
  ["memory", "bottom", "Height of the variables"],
]);

for (const [id, edge, ariaLabel] of HANDLES) {
  const [pane, handle] = [element(id), document.createElement("div")];
  const isAcross = edge !== "bottom";
  const size = () => (isAcross ? pane.offsetWidth : pane.offsetHeight);
  const way = edge === "left" ? -1 : 1;

  /** @param {number | undefined} pixels Without any, the layout decides. */
  const resize = (pixels) => {
    const kept = pixels === undefined ? undefined : Math.max(SMALLEST, Math.round(pixels));
    document.body.style.setProperty(`--${id}-size`, kept === undefined ? "" : `${kept}px`);
    handle.ariaValueNow = String(
      Math.round((100 * size()) / (isAcross ? innerWidth : innerHeight)),
    );
    keep(`size:${id}`, kept);
  };

  Object.assign(handle, {
    className: `splitter ${edge}`,
    role: "separator",
    ariaLabel,
    ariaOrientation: isAcross ? "vertical" : "horizontal",
    title: "Drag to resize. Press twice to put it back.",
    tabIndex: 0,
  });
  handle.addEventListener("pointerdown", (down) => {
    const before = size();
    down.preventDefault();
    handle.setPointerCapture(down.pointerId);
    handle.onpointermove = ({ x, y }) =>
      resize(before + way * (isAcross ? x - down.x : y - down.y));
  });
  handle.addEventListener("lostpointercapture", () => (handle.onpointermove = null));
  handle.addEventListener("dblclick", () => resize(undefined));
  handle.addEventListener("keydown", (event) => {
    const keys = isAcross ? ["ArrowLeft", "ArrowRight"] : ["ArrowUp", "ArrowDown"];
    if (!keys.includes(event.key)) return;
    event.preventDefault();
    resize(size() + way * (event.key === keys[0] ? -NOTCH : NOTCH));
  });
  pane.append(handle);
  resize(Number(recall(`size:${id}`)) || undefined);
}
