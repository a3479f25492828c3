// Check: which tests pass, and for one that fails, what went wrong and a hint at a time.

/** @import { Checked, TestFailure } from "lozenge/protocol" */
import * as course from "lozenge/course";
import { button, element, make, onPress, prose } from "lozenge/dom";
import * as drawing from "lozenge/drawing";
import * as edits from "lozenge/edits";
import { ask } from "lozenge/engine";
import { announce } from "lozenge/notices";
import { coalesced } from "lozenge/pace";
import * as popover from "lozenge/popover";
import { describe } from "lozenge/problems";
import * as task from "lozenge/task";
import * as work from "lozenge/work";

const pane = element("results");

/** @type {Checked | undefined} */
let checked;
/** The position of the failure that is open. */
let open = -1;
/** @type {Set<string>} The hints that have been asked for. They stay given when the chart changes. */
const given = new Set();
/** @type {(test: number) => unknown} */
let stepThrough = () => {};

/** @param {typeof stepThrough} listener */
export function onStepThrough(listener) {
  stepThrough = listener;
}

export function clear() {
  checked = undefined;
  given.clear();
  pane.replaceChildren();
  document.body.classList.remove("has-results");
}

/** The results stay, since the learner is working from them. */
export function outdate() {
  pane.classList.add("outdated");
  drawing.shade([]);
}

const check = coalesced(async () => {
  popover.leave();
  await task.keepOwnTest();
  await edits.settled();
  if (!element("stale").hidden) throw new Error("mend the errors in the chart's YAML first");
  const { text } = work.current;
  element("check").ariaBusy = "true";
  const reply = await ask({ do: "check" }).finally(() => (element("check").ariaBusy = "false"));
  if (text !== work.current.text) return;
  checked = reply;
  open = reply.tests.findIndex(({ failure }) => failure);
  if (reply.is_solved) course.markSolved();
  document.body.classList.add("has-results");
  pane.classList.remove("outdated");
  drawing.shade(reply.unreached);
  show();
  announce(`${summary(reply)} ${reply.tests[open]?.name ?? reply.problems[0]?.message ?? ""}`);
  pane.scrollIntoView({ block: "nearest" });
  pane.querySelector(".failure, .next")?.scrollIntoView({ block: "nearest" });
});

/** @param {Checked} checked */
function summary({ is_solved, tests, problems }) {
  const passed = tests.filter(({ failure }) => !failure).length;
  if (task.current.kind === "break" && tests.length > 0) {
    return is_solved ? "Solved! Your test finds the mistake." : "Not found yet.";
  }
  if (is_solved) {
    const all = tests.length > 0 ? "Every test passes." : "It keeps the rules.";
    return task.current.text ? `Solved! ${all}` : all;
  }
  if (tests.length === 0) return problems.length > 0 ? "Mend this first." : "";
  if (passed === tests.length) return "The tests pass, but a rule is broken.";
  return `${passed} of ${tests.length} ${tests.length === 1 ? "test" : "tests"} passed.`;
}

function show() {
  if (!checked) return;
  const { is_solved, tests, problems, unreached } = checked;
  const rows = tests.map(({ name, failure }, position) => {
    const label = [make("span", "unseen", failure ? "Failed: " : "Passed: "), ...prose(name)];
    if (!failure) return make("li", "passed", make("p", "", ...label));
    const heading = button("quiet", () => choose(position), make("span", "", ...label));
    heading.ariaExpanded = String(position === open);
    return make("li", "failed", heading, position === open ? details(failure) : "");
  });
  pane.replaceChildren(
    make("h3", is_solved ? "solved" : "", summary(checked)),
    make("p", "outdated-note", "The chart has changed since. Press Check again."),
    is_solved ? course.onward() : "",
    make("ul", "", ...rows),
    ...problems.map(describe),
    unreached.length > 0 ? make("p", "key", "No test reached the shaded blocks.") : "",
  );
}

/** @param {number} position */
function choose(position) {
  open = position === open ? -1 : position;
  show();
  pane.querySelector("ul")?.children[position].querySelector("button")?.focus();
}

/** @param {TestFailure} failure */
function details({ test, facts, reason, fault, hints }) {
  const terms = facts.map(([heading, text]) => {
    const value = make("dd", "", text ? make("pre", "", text) : "nothing");
    return make("div", "", make("dt", "", heading), value);
  });
  const next = hints.find((hint) => !given.has(hint));
  const shown = hints.filter((hint) => given.has(hint));
  const label = shown.length > 0 ? "Another hint" : "Hint";
  return make(
    "div",
    "failure",
    make("dl", "", ...terms),
    reason && make("p", "", ...prose(reason)),
    // The usual advice is to add or change a block, which some exercises do not allow.
    fault ? describe(edits.isRestricted() ? { ...fault, hint: null } : fault) : "",
    ...shown.map((hint) => make("p", "hint", ...prose(hint))),
    make(
      "div",
      "buttons",
      next === undefined ? "" : button("", () => give(next), label),
      test === null ? "" : button("", () => stepThrough(test), "Step through it"),
    ),
  );
}

/** @param {string} hint */
function give(hint) {
  given.add(hint);
  show();
  announce(hint.replaceAll("`", ""));
  const last = [...pane.querySelectorAll("p")].findLast((it) => it.matches(".hint"));
  if (last) Object.assign(last, { tabIndex: -1 }).focus();
  pane.querySelector(".buttons")?.scrollIntoView({ block: "nearest" });
}

onPress("check", check);
onPress("close-results", () => {
  clear();
  drawing.shade([]);
});
