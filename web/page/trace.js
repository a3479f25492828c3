// The trace table. It is asked for only while it can be seen, and no faster than it can be read.

/** @import { TraceTable } from "lozenge/protocol" */
import { element, make } from "lozenge/dom";
import { ask } from "lozenge/engine";
import { coalesced, sleep } from "lozenge/pace";
import * as player from "lozenge/player";

const REST = 120;

const box = element("trace-box");
const table = element("trace");

let shown = "";

export const refresh = coalesced(async () => {
  if (!box.offsetParent) return;
  // An edit may have ended the run by the time that this is answered.
  show(player.state && (await ask({ do: "table" }).catch(() => undefined)));
  await sleep(REST);
});

/** @param {TraceTable | undefined} reply */
function show(reply) {
  const json = JSON.stringify(reply ?? null);
  if (json === shown) return;
  shown = json;
  element("trace-note").textContent = reply?.is_cut ? "only its start" : "";
  if (!reply) return table.replaceChildren();
  /** @type {(tag: "th" | "td", cells: (string | null)[]) => HTMLElement} */
  const row = (tag, cells) => make("tr", "", ...cells.map((cell) => make(tag, "", cell ?? "")));
  table.replaceChildren(
    make("thead", "", row("th", reply.columns)),
    make("tbody", "", ...reply.rows.map((cells) => row("td", cells))),
  );
  const rows = table.querySelectorAll("tbody tr");
  for (const [row, column] of reply.lit) rows[row].children[column].className = "lit";
  box.scrollTop = box.scrollHeight;
  const lit = table.querySelector("td.lit");
  if (lit instanceof HTMLElement)
    box.scrollLeft = lit.offsetLeft + lit.offsetWidth - box.clientWidth;
}
