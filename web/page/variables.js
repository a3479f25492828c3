// The variables of the current call, with lists as rows of cells, and the calls in progress.

/** @import { Call, ShownValue, State, Variable } from "lozenge/protocol" */
import { element, make } from "lozenge/dom";

const list = element("variables");

/** @param {ShownValue} value */
const isList = (value) => "cells" in value;

/** @param {ShownValue} value */
const hasCells = (value) => isList(value) && value.cells.length > 0;

/** @type {State | undefined} */
let shown;

/** @param {State | undefined} state */
export function show(state) {
  if (state === shown) return;
  // Comparing with the previous step shows which cells of a list have changed.
  const before = shown?.number === (state?.number ?? 0) - 1 ? shown.variables : [];
  shown = state;
  const rows = state?.variables.map((it) =>
    row(
      it,
      before.find(({ name }) => name === it.name),
    ),
  );
  list.replaceChildren(...(rows ?? []));
  const calls = state?.calls ?? [];
  element("scope").textContent = calls.length > 1 ? `of ${calls[0].name}` : "";
  element("calls").replaceChildren(...calls.flatMap((call, at) => frame(call, calls[at - 1])));
  // The calls come first, since they take their room from the variables.
  for (const changed of [".changed", ".changed .new"]) reveal(list.querySelector(changed));
}

/**
 * Scrolls only the pane. On a phone, `scrollIntoView` would take the page away from the drawing.
 * @param {Element | null} inner
 */
function reveal(inner) {
  const box = list.parentElement;
  if (!inner || !box) return;
  const [own, outer] = [inner.getBoundingClientRect(), box.getBoundingClientRect()];
  box.scrollTop += Math.min(Math.max(0, own.bottom - outer.bottom), own.top - outer.top);
}

/**
 * @param {Variable} variable
 * @param {Variable | undefined} earlier
 */
function row({ name, changed, first_index, value }, earlier) {
  const content = cells(value, changed ? earlier?.value : undefined, first_index);
  const term = make("dt", "", name, changed ? make("span", "unseen", " (changed)") : "");
  const made = make("div", changed ? "changed" : "", term, make("dd", "", content));
  made.dataset.name = name;
  return made;
}

/**
 * @param {ShownValue} value
 * @param {ShownValue | undefined} earlier
 * @param {number} firstIndex
 * @returns {HTMLElement}
 */
function cells(value, earlier, firstIndex) {
  if (!isList(value) || value.cells.length === 0) return make("span", "value", value.text);
  const oldCells = earlier && isList(earlier) ? earlier.cells : undefined;
  const items = value.cells.map((cell, at) => {
    const old = oldCells?.[at];
    const isNew = oldCells && !hasCells(cell) && old?.text !== cell.text;
    const index = make("small", "", value.fields?.[at] ?? String(at + firstIndex));
    return make("li", isNew ? "new" : "", index, cells(cell, old, firstIndex));
  });
  const more = value.length - items.length;
  const isGrid = value.cells.some(hasCells);
  const rest = more > 0 ? make("li", "more", `and ${more.toLocaleString("en")} more`) : "";
  return make("ol", isGrid ? "grid" : "cells", ...items, rest);
}

/**
 * @param {Call} call
 * @param {Call | undefined} inner
 */
function frame({ depth, name, arguments: values }, inner) {
  const item = make("li", "", depth === 0 ? name : `${name}(${values.join(", ")})`);
  const skipped = inner ? inner.depth - depth - 1 : 0;
  return skipped > 0
    ? [make("li", "more", `${skipped.toLocaleString("en")} more calls`), item]
    : [item];
}
