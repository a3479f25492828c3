// Joins the parts. Text goes from the work to the library, and its replies go to the views.

/** @import { DrawnBlock, Position, Problem } from "lozenge/protocol" */
import * as actions from "lozenge/actions";
import * as breakpoints from "lozenge/breakpoints";
import * as canvas from "lozenge/canvas";
import * as consolePane from "lozenge/console";
import * as course from "lozenge/course";
import * as disk from "lozenge/disk";
import { button, element, make, onPress } from "lozenge/dom";
import * as downloads from "lozenge/downloads";
import * as drawing from "lozenge/drawing";
import * as editor from "lozenge/editor";
import * as edits from "lozenge/edits";
import { ask } from "lozenge/engine";
import * as files from "lozenge/files";
import "lozenge/gestures";
import * as language from "lozenge/language";
import * as link from "lozenge/link";
import * as menu from "lozenge/menu";
import * as menus from "lozenge/menus";
import * as narrator from "lozenge/narrator";
import { report, toast, withdraw } from "lozenge/notices";
import { coalesced } from "lozenge/pace";
import * as picture from "lozenge/picture";
import * as player from "lozenge/player";
import * as popover from "lozenge/popover";
import * as predict from "lozenge/predict";
import * as problems from "lozenge/problems";
import * as results from "lozenge/results";
import * as secrets from "lozenge/secrets";
import "lozenge/splitters";
import { keep, recall } from "lozenge/storage";
import * as task from "lozenge/task";
import "lozenge/theme";
import * as trace from "lozenge/trace";
import * as transport from "lozenge/transport";
import { phraseOf } from "lozenge/undo";
import * as unsaved from "lozenge/unsaved";
import * as variables from "lozenge/variables";
import * as viewport from "lozenge/viewport";
import * as work from "lozenge/work";

const MODES = /** @type {const} */ (["watch", "edit", "play"]);
/** Milliseconds after a key before the chart is drawn again. */
const TYPING_PAUSE = 250;

const page = document.body;

let typing = 0;
/** The load that is under way, or else the last one. */
let loading = Promise.resolve();
/** @type {Problem[]} */
let found = [];
/** Whether the open chart has yet to be drawn for the first time. */
let isNew = false;

const isEditing = () => page.dataset.mode === "edit";

const isJustPlaying = () => page.dataset.mode === "play";

const sendBreakpoints = () => player.breakAt(isJustPlaying() ? [] : breakpoints.blocks());

/** @param {typeof MODES[number]} mode */
async function setMode(mode) {
  const [wasJustPlaying, wasEditing] = [isJustPlaying(), isEditing()];
  page.dataset.mode = mode;
  for (const each of MODES) element(`mode-${each}`).ariaPressed = String(each === mode);
  transport.justPlay(isJustPlaying());
  predict.apply();
  trace.refresh();
  if (wasEditing !== isEditing()) await redraw();
  if (!player.state || wasJustPlaying === isJustPlaying()) return;
  player.pause();
  await sendBreakpoints();
  if (!isJustPlaying()) return;
  element("line").focus();
  await justPlay();
}

/** A run that has ended keeps its result, until Again is pressed. */
async function justPlay() {
  await secrets.protect();
  if (!player.isOver()) await player.play();
}

/** Editing has a drawing of its own, with room between the blocks. */
async function redraw() {
  popover.leave();
  canvas.select([]);
  if (drawing.allFlows().length === 0) return;
  const is_editable = isEditing();
  const chart = await ask({ do: "draw", is_editable, language: language.chosen() });
  if (is_editable !== isEditing()) return;
  drawing.draw(chart);
  drawing.mark(found);
  showRun((player.state?.number ?? 0) > 1);
}

/** @param {boolean} isShown */
function showYaml(isShown) {
  page.classList.toggle("yaml", isShown);
  element("show-yaml").ariaPressed = String(isShown);
  showProblems();
}

const loadLatest = coalesced(async () => {
  const { name, text } = work.current;
  player.pause();

  const is_editable = isEditing();
  const loaded = await ask({
    do: "load",
    name,
    text,
    seed: player.seed,
    is_editable,
    language: language.chosen(),
    files: files.added,
  });
  if (text !== work.current.text) return;
  const { chart, diagnostics } = loaded;
  // Where blocks cannot be changed, advice to change them would mislead, or give the answer away.
  const isFixed = chart?.is_runnable && ["order", "break"].includes(loaded.task.kind ?? "");
  found = isFixed ? [] : diagnostics;
  player.drop();
  narrator.forget();
  if (chart) {
    breakpoints.moveTo(chart);
    task.show(loaded.task);
    viewport.preferWhole(edits.isRestricted());
    course.recognise(loaded.task.text ? chart : undefined);
    drawing.draw(chart);
    element("title").textContent = chart.title ?? work.stem();
    element("about").textContent = chart.about;
    element("turtle").hidden = !chart.uses_turtle;
    element("folder").hidden = !chart.uses_files;
    document.title = `${chart.title ?? work.stem()} · Lozenge`;
  }
  element("stale").hidden = !!chart;
  element("picked").replaceChildren();
  downloads.allow(!!chart);
  for (const view of [drawing, editor]) view.mark(found);
  showProblems();
  const startsExercise = isNew && loaded.task.text !== null;
  isNew = false;
  if (startsExercise) await setMode(loaded.task.kind === "break" ? "watch" : "edit");
  if (chart?.is_runnable) await sendBreakpoints();
  else await setMode("edit");
  if (!chart) showYaml(true);
  if (is_editable !== isEditing()) await redraw();
  if (chart && element("source").matches(":focus")) followCaret(editor.caretLine());
  if (text === work.current.text) page.ariaBusy = "false";
  if (isJustPlaying() && player.state) justPlay();
});

/** Half of any code is a mistake, so a block that is being typed in is left out. */
function showProblems() {
  const open = popover.isOpen() ? canvas.selection().flatMap(({ blocks }) => blocks) : [];
  problems.show(found.filter(({ block }) => block === null || !open.includes(block)));
}

function load() {
  clearTimeout(typing);
  typing = 0;
  return (loading = loadLatest());
}

/** @param {number} line */
function followCaret(line) {
  drawing.revealLine(line);
  const step = canvas.steps.findLast(({ lines }) => lines[0] <= line && line <= lines[1]);
  canvas.select(step ? [step.path] : []);
}

/** @param {work.Change} change */
function showWork(change) {
  menus.refresh();
  if (change !== "typed") withdraw("trouble");
  if (["opened", "reloaded", "saved"].includes(change)) withdraw("conflict");
  if (change === "saved") return;
  page.ariaBusy = "true";
  results.outdate();
  page.classList.toggle("blank", work.current.text === work.BLANK);
  if (change !== "edited") {
    popover.leave();
    menu.close();
    canvas.select([]);
  }
  if (change === "typed") {
    clearTimeout(typing);
    typing = window.setTimeout(load, TYPING_PAUSE);
    return;
  }
  editor.setText(work.current.text, change === "opened");
  if (change === "opened") {
    clearChart();
    if (work.current.text === work.BLANK || work.isEdited()) setMode("edit");
    // An undo may have brought back the served file, which may have changed meanwhile.
    queueMicrotask(disk.reconcile);
  }
  load();
}

function clearChart() {
  isNew = true;
  task.clear();
  predict.turnOff();
  results.clear();
  course.recognise(undefined);
  scrollTo(0, 0);
  player.drop();
  breakpoints.clear();
  viewport.resetZoom();
  drawing.draw(undefined);
  element("viewport").scrollTo(0, 0);
  element("title").textContent = work.stem();
  element("about").textContent = "";
}

/** @param {boolean} isFollowed */
function showRun(isFollowed) {
  const { state, isPlaying } = player;
  page.dataset.status = state?.status.is ?? "none";

  if (!isJustPlaying()) secrets.notice();
  variables.show(state);
  picture.show(state);
  files.show(state);
  transport.show();
  predict.show(state);
  // A run that has not begun is of no interest to someone who is building.
  const isIdle = isEditing() && state?.furthest === 1 && state.status.is !== "asking";
  narrator.show(state, { isPlaying, isSecret: isJustPlaying(), isIdle });
  drawing.light(isIdle ? undefined : state, isFollowed);
  consolePane.show(state);
  editor.light(state && state.number > 1 ? drawing.currentBlock()?.lines : undefined, isFollowed);
  if (isFollowed) element("picked").replaceChildren();
  // The view goes with the run, and Delete must not take a block that was left behind.
  if (isFollowed && !popover.isOpen() && canvas.selection().length > 0) canvas.select([]);
  // On a phone, the console is out of sight under the drawing.
  if (isFollowed && isEditing() && player.isOver()) {
    element("console").scrollIntoView({ block: "nearest" });
  }
  trace.refresh();
}

/** @param {DrawnBlock} block */
async function showSource({ lines }) {
  const [line] = lines;
  if (player.state) await sendBreakpoints();
  const code = make("code", "", editor.line(line).trim());
  element("picked").replaceChildren(
    button("", () => edit({ line, column: 1 }), `Line ${line}`, code),
  );
  editor.light(lines, true);
}

/** @param {Position} position */
function edit(position) {
  setMode("edit");
  showYaml(true);
  editor.goTo(position);
}

/** @param {Problem} problem It is mended in its block, unless the YAML is showing. */
async function mend({ start, block }) {
  if (block === null || page.matches(".yaml")) return edit(start);
  await setMode("edit");
  drawing.turnTo(
    drawing.allFlows().findIndex(({ blocks }) => blocks.some((it) => it.number === block)),
  );
  const step = canvas.steps.find(({ blocks }) => blocks.includes(block));
  // An End has no fields.
  if (!step) return;
  canvas.select([step.path]);
  actions.open();
}

/** @param {number} test */
async function stepThrough(test) {
  await edits.settled();
  await setMode("watch");
  narrator.forget();
  await player.startTest(test);
  element("stage").scrollIntoView({ block: "nearest" });
}

/** Unsaved work comes first, then the served file, then whatever was open last, and then a blank. */
async function start() {
  const kept = unsaved.resume((await disk.find()) ?? "");
  const edited = kept && unsaved.isEdited(kept) ? kept : undefined;
  work.update("opened", edited ?? disk.file ?? kept ?? menus.blank());
  if (edited) toast("Your unsaved edits are still here.");
  disk.follow();
  await link.open();
}

// Whatever the library or the server refuses ends here, as a sentence for the user.
addEventListener("unhandledrejection", (event) => {
  if (event.reason?.name === "Error") event.preventDefault();
  report(event.reason);
});
addEventListener("hashchange", link.open);
for (const mode of MODES) onPress(`mode-${mode}`, () => setMode(mode));
work.onChange(showWork);
files.onChange(load);
language.onChange(redraw);
player.onChange(showRun);
drawing.onPick(showSource);
problems.onPick(mend);
results.onStepThrough(stepThrough);
popover.onToggle(showProblems);
edits.waitWith(() => (typing ? load() : loading));
canvas.onChange(() => editor.select(canvas.selection().map(({ lines }) => lines)));
editor.onEdit((text, event, caret) => {
  work.update("typed", { text }, phraseOf(event, caret, text.length - work.current.text.length));
});
editor.onClick(followCaret);
onPress("show-yaml", () => {
  showYaml(!page.matches(".yaml"));
  keep("yaml", page.matches(".yaml"));
  element("editor").scrollIntoView({ block: "nearest" });
});
showYaml(recall("yaml") === true);
setMode("watch");
start();
