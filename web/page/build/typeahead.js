// Typeahead: keys that are pressed while the focus is about to move are kept for where it arrives.

/** The named keys that are kept, beside characters. */
const NAMED = /^(Enter|Escape|Tab|Backspace|Delete|ArrowUp|ArrowDown)$/;

/** @type {KeyboardEvent[]} */
const kept = [];
let waits = 0;

/** @param {unknown} move A promise that is settled once the focus has moved. */
export async function keepUntil(move) {
  waits++;
  try {
    await move;
  } finally {
    waits--;
    // A key may start another move, and then the rest wait again.
    while (waits === 0 && kept.length > 0) replay(kept.splice(0, 1)[0]);
  }
}

/** @param {KeyboardEvent} event A browser does nothing of its own for a key that a script sends. */
function replay(event) {
  const { key, shiftKey } = event;
  const target = document.activeElement;
  if (!target?.dispatchEvent(new KeyboardEvent("keydown", event))) return;
  if (target instanceof HTMLButtonElement && key === "Enter") target.click();
  if (!(target instanceof HTMLInputElement && target.form)) return;
  if (key === "Enter") target.form.requestSubmit();
  else if (key === "Backspace") document.execCommand("delete");
  else if (key.length === 1) document.execCommand("insertText", false, key);
  else if (key === "Tab") {
    const stops = [...target.form.elements].filter((it) => it.checkVisibility());
    const next = stops[stops.indexOf(target) + (shiftKey ? -1 : 1)];
    if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  }
}

addEventListener(
  "keydown",
  (event) => {
    const { key, ctrlKey, metaKey, isComposing, repeat } = event;
    const isShortcut = (ctrlKey || metaKey) && !event.getModifierState("AltGraph");
    if (waits === 0 || isShortcut || isComposing || !(key.length === 1 || NAMED.test(key))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    // A key that is held down would go on acting long after it was let go.
    if (!repeat) kept.push(event);
  },
  { capture: true },
);
