// Undo and redo: their buttons and keys, and how typing is cut into phrases.

import { onPress } from "lozenge/dom";
import * as work from "lozenge/work";

/** A phrase ends at a pause of so many milliseconds, or at a space after so many characters. */
const PAUSE = 1500;
const LENGTH = 24;

let phrase = { inputType: "", caret: -1, time: 0, length: 0 };

/**
 * The group that a change to the YAML belongs to.
 * @param {InputEvent} event
 * @param {number} caret Where the change has left it.
 * @param {number} growth
 */
export function phraseOf({ inputType, data, timeStamp }, caret, growth) {
  const isOnward = caret === phrase.caret + growth || caret === phrase.caret;
  const goesOn =
    inputType === phrase.inputType &&
    (inputType === "insertCompositionText" || (Math.abs(growth) <= 2 && isOnward)) &&
    timeStamp - phrase.time < PAUSE &&
    !(data === " " && phrase.length >= LENGTH);
  if (!goesOn) phrase = { inputType, caret, time: 0, length: 0 };
  return Object.assign(phrase, { caret, time: timeStamp, length: phrase.length + 1 });
}

/**
 * A line that is being typed keeps the browser's own undo, until it is back as it began.
 * @param {EventTarget | null} target
 */
const isBeingTyped = (target) =>
  target instanceof HTMLInputElement &&
  target.type === "text" &&
  target.value !== target.defaultValue;

onPress("undo", work.undo);
onPress("redo", work.redo);

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
  if (isBeingTyped(event.target) || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) work.redo();
  else work.undo();
});

// The browser's menus, and a shake of a phone.
addEventListener("beforeinput", (event) => {
  if (!event.inputType.startsWith("history") || isBeingTyped(document.activeElement)) return;
  event.preventDefault();
  if (event.inputType === "historyRedo") work.redo();
  else work.undo();
});
