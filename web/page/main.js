// Joins the parts. Text goes from the work to the library, and its replies go to the views.

/** @import { DrawnBlock, Position } from "lozenge/protocol" */
import * as breakpoints from "lozenge/breakpoints";
import * as consolePane from "lozenge/console";
import * as disk from "lozenge/disk";
import { button, element, make, onPress } from "lozenge/dom";
import * as drawing from "lozenge/drawing";
import * as editor from "lozenge/editor";
import { ask } from "lozenge/engine";
import * as link from "lozenge/link";
import * as menus from "lozenge/menus";
import * as narrator from "lozenge/narrator";
import { report, toast, withdraw } from "lozenge/notices";
import { coalesced } from "lozenge/pace";
import * as player from "lozenge/player";
import * as problems from "lozenge/problems";
import "lozenge/theme";
import * as trace from "lozenge/trace";
import * as transport from "lozenge/transport";
import * as variables from "lozenge/variables";
import * as viewport from "lozenge/viewport";
import * as work from "lozenge/work";

const MODES = /** @type {const} */ (["watch", "edit", "play"]);
const FIRST_CHART = "guess-the-number";
/** Milliseconds after a key before the chart is drawn again. */
const TYPING_PAUSE = 250;

const page = document.body;

let typing = 0;

const isJustPlaying = () => page.dataset.mode === "play";

const sendBreakpoints = () => player.breakAt(isJustPlaying() ? [] : breakpoints.blocks());

/** @param {typeof MODES[number]} mode */
async function setMode(mode) {
  const wasJustPlaying = isJustPlaying();
  page.dataset.mode = mode;
  for (const each of MODES) element(`mode-${each}`).ariaPressed = String(each === mode);
  transport.justPlay(isJustPlaying());
  trace.refresh();
  if (!player.state || wasJustPlaying === isJustPlaying()) return;
  player.pause();
  await sendBreakpoints();
  if (!isJustPlaying()) return;
  element("line").focus();
  await player.play();
}

const load = coalesced(async () => {
  const { name, text } = work.current;
  player.pause();

  const { chart, diagnostics } = await ask({ do: "load", name, text, seed: player.seed });
  if (text !== work.current.text) return;
  player.drop();
  narrator.forget();
  if (chart) {
    breakpoints.moveTo(chart);
    drawing.draw(chart);
    element("title").textContent = chart.title ?? work.stem();
    element("about").textContent = chart.about;
    document.title = `${chart.title ?? work.stem()} · Lozenge`;
  }
  element("stale").hidden = !!chart;
  element("picked").replaceChildren();
  menus.allowExports(!!chart);
  for (const view of [drawing, editor]) view.mark(diagnostics);
  problems.show(diagnostics);
  if (chart?.is_runnable) await sendBreakpoints();
  else setMode("edit");
  if (chart && element("source").matches(":focus")) drawing.revealLine(editor.caretLine());
  page.ariaBusy = "false";
  if (isJustPlaying()) player.play();
});

/** @param {work.Change} change */
function showWork(change) {
  menus.refresh();
  if (change !== "edited") ["conflict", "trouble"].forEach(withdraw);
  if (change === "saved") return;
  page.ariaBusy = "true";
  clearTimeout(typing);
  if (change === "edited") {
    typing = window.setTimeout(load, TYPING_PAUSE);
    return;
  }
  editor.setText(work.current.text, change === "opened");
  if (change === "opened") clearChart();
  load();
}

function clearChart() {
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
  narrator.show(state, { isPlaying, isSecret: isJustPlaying() });
  consolePane.show(state);
  variables.show(state);
  transport.show();
  drawing.light(state, isFollowed);
  editor.light(state && state.number > 1 ? drawing.currentBlock()?.lines : undefined, isFollowed);
  if (isFollowed) element("picked").replaceChildren();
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
  editor.goTo(position);
}

/** Unsaved work comes first, then the served file, and then whatever was open last. */
async function start() {
  const catalogue = await ask({ do: "catalogue" });
  menus.fill(catalogue);
  const kept = work.settleIn((await disk.find()) ?? "");
  const unsaved = kept?.text === kept?.saved ? undefined : kept;
  const first = catalogue.charts.find(({ name }) => name === FIRST_CHART) ?? catalogue.charts[0];
  work.update("opened", unsaved ?? disk.file ?? kept ?? menus.bundled(first));
  if (unsaved) {
    setMode("edit");
    toast("Your unsaved edits are still here.");
  }
  disk.reconcile();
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
player.onChange(showRun);
drawing.onPick(showSource);
problems.onPick(edit);
editor.onEdit((text) => work.update("edited", { text }));
editor.onClick(drawing.revealLine);
setMode("watch");
start();
