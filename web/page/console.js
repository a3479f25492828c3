// The console, in which a chart prints and is answered.

/** @import { State } from "lozenge/protocol" */
import { element, enable, find, onPress } from "lozenge/dom";
import * as drawing from "lozenge/drawing";
import { toast } from "lozenge/notices";
import * as player from "lozenge/player";
import { describe } from "lozenge/problems";

const screen = element("screen");
const transcript = element("transcript");
const form = find("ask", HTMLFormElement);
const field = find("line", HTMLInputElement);

/** Steps after which a run may be in a loop that never ends. */
const LONG_RUN = 10_000;
/** What has the focus in one of these is being used, so a question does not take it away. */
const IN_USE = "#source, #fields, #menu, #timeline, #own-test, dialog";

let isAsking = false;
let wasPlaying = false;
/** Whether Enter was pressed before the chart had asked for the line. */
let isEarly = false;

const isJustPlaying = () => document.body.dataset.mode === "play";

/** @param {State | undefined} state */
export function show(state) {
  const status = state?.status;
  const text = (state?.console_is_cut ? "…" : "") + (state?.console ?? "");
  const fault = status?.is === "failed" ? status.fault : undefined;
  const isNew = text !== transcript.textContent || form.dataset.status !== status?.is;
  form.dataset.status = status?.is;
  enable(element("retype"), !!state?.has_read);
  if (isNew) transcript.textContent = text;
  if (isNew || !fault) element("ending").replaceChildren(fault ? describe(fault) : ending(state));
  element("test-name").textContent = state?.test ? `The run of the test “${state.test}”` : "";

  const wasAsking = isAsking;
  isAsking = status?.is === "asking";
  element("prompt").textContent = status?.is === "asking" ? status.prompt || `${status.name}:` : "";
  field.placeholder = isAsking ? "Type here" : "No input is wanted now";
  enable(element("send"), isAsking);
  if (isNew) scrollToEnd();

  const { isPlaying } = player;
  if (isAsking && (!wasAsking || isNew || (isPlaying && !wasPlaying))) takeFocus();
  if (state?.at_breakpoint && wasPlaying && !isPlaying) field.blur();
  wasPlaying = isPlaying;
  isEarly &&= isPlaying;
  if (isEarly && isAsking) form.requestSubmit();
}

/** The first line of a long fault matters more than its last. */
function scrollToEnd() {
  screen.scrollTop = element("ending").offsetTop - 12;
}

/** @param {State | undefined} state */
function ending(state) {
  if (player.isOver()) return "The run has ended.";
  // Just play has no other sign of a run that neither prints nor asks.
  if (!isJustPlaying() || state?.status.is !== "running" || state.number < LONG_RUN) return "";
  const where = drawing.currentBlock()?.words;
  const steps = `${state.number.toLocaleString("en")} steps`;
  return `${player.isPlaying ? "Still running" : "Paused"} after ${steps}, at ${where}`;
}

function takeFocus() {
  if (document.activeElement?.closest(IN_USE)) return;
  field.focus({ preventScroll: true });
  form.scrollIntoView({ block: "nearest" });
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const line = field.value;
  if (isAsking) {
    [field.value, isAsking, isEarly] = ["", false, false];
    await player.type(line);
  } else if (!line || !player.state) return;
  else if (player.isOver()) return toast("The run has ended. Press Again for another.");
  else if (!isJustPlaying()) return toast("The chart is not asking yet. Play it, or step forward.");
  else isEarly = true;
  if (player.isPlaying || player.isOver()) return;
  if (isJustPlaying()) await player.play();
  // The keys that step work again, and none of them can restart the run.
  else if (!isAsking) field.blur();
});

// Whatever was pressed while the chart asks, what is typed next is meant for the chart.
addEventListener("click", ({ target }) => {
  const isOfRun = target instanceof Element && target.closest("#transport button, #retype, .modes");
  if (isAsking && isOfRun) takeFocus();
});
addEventListener("keydown", ({ key, target, ctrlKey, metaKey, defaultPrevented }) => {
  const isCharacter = /^\S$/u.test(key) && !ctrlKey && !metaKey && !defaultPrevented;
  const isElsewhere = target instanceof Element && target.matches("input:not([type=range])");
  if (isCharacter && !isElsewhere && (isAsking || isJustPlaying())) takeFocus();
});

// The console gives up room as the variables grow, and differs in each view.
new ResizeObserver(scrollToEnd).observe(screen);
onPress("retype", player.retype);
