// The console, in which a chart prints and is answered.

/** @import { State } from "lozenge/protocol" */
import { element, enable, find, onPress } from "lozenge/dom";
import * as player from "lozenge/player";
import { describe } from "lozenge/problems";

const screen = element("screen");
const transcript = element("transcript");
const form = find("ask", HTMLFormElement);
const field = find("line", HTMLInputElement);

let isAsking = false;
let wasPlaying = false;
/** @type {Element | null} What had the focus when a question took it. */
let interrupted = null;

/** @param {State | undefined} state */
export function show(state) {
  const status = state?.status;
  const text = (state?.console_is_cut ? "…" : "") + (state?.console ?? "");
  const fault = status?.is === "failed" ? status.fault : undefined;
  const isNew = text !== transcript.textContent || form.dataset.status !== status?.is;
  form.dataset.status = status?.is;
  enable(element("retype"), !!state?.has_read);
  if (isNew) {
    transcript.textContent = text;
    element("ending").replaceChildren(
      fault ? describe(fault) : player.isOver() ? "The run has ended." : "",
    );
  }

  const wasAsking = isAsking;
  isAsking = status?.is === "asking";
  element("prompt").textContent = status?.is === "asking" ? status.prompt || `${status.name}:` : "";
  field.placeholder = isAsking ? "Type here" : "No input is wanted now";
  enable(element("send"), isAsking);
  // The first line of a long fault matters more than its last.
  if (isNew) screen.scrollTop = element("ending").offsetTop - 12;

  const { isPlaying } = player;
  if (isAsking && (!wasAsking || (isPlaying && !wasPlaying))) takeFocus();
  if (state?.at_breakpoint && wasPlaying && !isPlaying) giveFocusBack("play");
  wasPlaying = isPlaying;
}

function takeFocus() {
  const active = document.activeElement;
  if (active === field || active?.closest("#source, #fields, #menu, #timeline, dialog")) return;
  interrupted = active;
  field.focus();
}

/**
 * Returns the focus to where it was before the question, for keyboard users.
 * @param {string} otherwise The id of a button.
 */
function giveFocusBack(otherwise) {
  if (document.activeElement !== field) return;
  (interrupted instanceof HTMLButtonElement ? interrupted : element(otherwise)).focus();
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!isAsking) return;
  const line = field.value;
  [field.value, isAsking] = ["", false];
  await player.type(line);
  if (!isAsking && !player.isPlaying && !player.isOver()) giveFocusBack("forward");
});

onPress("retype", player.retype);
