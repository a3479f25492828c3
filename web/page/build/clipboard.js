// Cutting, copying and pasting steps. The system's clipboard holds their YAML.

/** @import { Gap, Path } from "lozenge/canvas" */
import * as edits from "lozenge/edits";
import { ask } from "lozenge/engine";
import { toast } from "lozenge/notices";
import * as work from "lozenge/work";

/** What was last copied here. A browser may refuse its clipboard, or ask before it is read. */
let own = "";
let mayBeStale = false;

/** @param {Path[]} steps */
export async function copy(steps) {
  ({ yaml: own } = await ask({ do: "copy", text: work.current.text, steps }));
  mayBeStale = false;
  await navigator.clipboard?.writeText(own).catch(() => {});
  toast("Copied. Press a + and choose Paste.");
}

/**
 * @param {Gap} gap
 * @param {string} [given] What a key has brought from the system's clipboard.
 */
export async function paste(gap, given) {
  const read = async () => (await navigator.clipboard?.readText().catch(() => "")) || own;
  const yaml = given || (own && !mayBeStale ? own : await read());
  await edits.makeAndSelect({ is: "paste", gap: gap.path, yaml });
}

for (const type of ["blur", "copy", "cut"]) addEventListener(type, () => (mayBeStale = true));
