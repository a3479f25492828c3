// The turtle's picture, as the library draws it.

/** @import { State } from "lozenge/protocol" */
import { download, fromBase64 } from "lozenge/bytes";
import { element, onPress } from "lozenge/dom";
import { ask } from "lozenge/engine";
import * as work from "lozenge/work";

let shown = "";

/** @param {State | undefined} state */
export function show(state) {
  const svg = state?.picture ?? "";
  if (svg === shown) return;
  shown = svg;
  // It holds only numbers and colours, and none of the chart's text.
  element("picture").innerHTML = svg;
}

onPress("save-picture", async () => {
  const { bytes } = await ask({ do: "picture" });
  download(`${work.stem()}-picture.svg`, fromBase64(bytes));
});
