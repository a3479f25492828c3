// A menu beside the button that opened it. Arrows move in it, and so do the first letters of an item.

import { button, element, make } from "lozenge/dom";
import { keepUntil } from "lozenge/typeahead";

/** @typedef {{ name: string, act: () => unknown, icon?: Node, detail?: string }} Item */

const EDGE = 8;
/** Milliseconds after which a letter starts a new word. */
const PAUSE = 700;

const menu = element("menu");

/** @type {HTMLElement | SVGElement | undefined} */
let opener;
let typed = { letters: "", time: 0 };

/**
 * @param {HTMLElement | SVGElement} beside
 * @param {Item[]} items
 */
export function open(beside, items) {
  close();
  opener = beside;
  typed = { letters: "", time: 0 };
  opener.ariaExpanded = "true";
  const entries = items.map(({ name, act, icon, detail }) => {
    const choose = () => (close(), keepUntil(act()));
    const entry = button("quiet", choose, icon ?? "", make("span", "", name));
    return Object.assign(entry, { role: "menuitem", tabIndex: -1, title: detail ?? "" });
  });
  menu.replaceChildren(...entries);
  menu.className = items.some(({ icon }) => icon) ? "palette" : "";
  Object.assign(menu, { hidden: false, ariaLabel: beside.ariaLabel ?? beside.textContent });
  place(beside.getBoundingClientRect());
  entries[0].focus({ preventScroll: true });
}

/** @param {DOMRect} anchor To its right if there is room, and else under or over it. */
function place({ left, right, top, bottom }) {
  const { offsetWidth: width, offsetHeight: height } = menu;
  const isBeside = menu.className && right + width + EDGE <= innerWidth;
  const under = bottom + height + EDGE <= innerHeight ? bottom : top - height;
  const [x, y] = isBeside ? [right, top - 24] : [(left + right - width) / 2, under];
  menu.style.left = `${Math.max(EDGE, Math.min(x, innerWidth - width - EDGE))}px`;
  menu.style.top = `${Math.max(EDGE, Math.min(y, innerHeight - height - EDGE))}px`;
}

export function close() {
  if (!opener) return;
  const [was, hadFocus] = [opener, menu.contains(document.activeElement)];
  opener = undefined;
  was.ariaExpanded = "false";
  if (hadFocus) was.focus({ preventScroll: true });
  menu.hidden = true;
}

menu.addEventListener("keydown", (event) => {
  const { key, timeStamp } = event;
  const all = [...menu.querySelectorAll("button")];
  const at = all.findIndex((entry) => entry === document.activeElement);
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const isInWord = timeStamp - typed.time < PAUSE;
  if (key === "Enter" || (key === " " && !isInWord)) return event.stopPropagation();
  event.preventDefault();
  if (key === "Escape" || key === "Tab") return close();
  /** @type {Record<string, number>} */
  const moves = { ArrowDown: at + 1, ArrowRight: at + 1, ArrowUp: at - 1, ArrowLeft: at - 1 };
  const to = { ...moves, Home: 0, End: -1 }[key];
  if (to !== undefined) return all.at(to % all.length)?.focus();
  if (key.length > 1) return;
  typed = { letters: (isInWord ? typed.letters : "") + key.toLowerCase(), time: timeStamp };
  all.find((entry) => entry.textContent?.toLowerCase().startsWith(typed.letters))?.focus();
});

menu.addEventListener("focusout", ({ relatedTarget }) => {
  if (relatedTarget instanceof Node && !menu.contains(relatedTarget)) close();
});
addEventListener("pointerdown", ({ target }) => {
  if (target instanceof Node && !menu.contains(target)) close();
});
