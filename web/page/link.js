// A chart in the fragment of a link, which a browser sends to no server: `#name=…&chart=…`, the
// chart being its UTF-8, deflated, in Base64 for URLs.

import { fromBase64, toBase64 } from "lozenge/bytes";
import { make } from "lozenge/dom";
import { isServed } from "lozenge/engine";
import { question, toast } from "lozenge/notices";
import * as work from "lozenge/work";

/** As the library's limit on a file. A short link could unpack to far more. */
export const LARGEST_CHART = 4 << 20;

const base = () => location.href.split("#")[0];

export async function copy() {
  const { name, text } = work.current;
  const packed = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const base64 = toBase64(new Uint8Array(await new Response(packed).arrayBuffer()));
  const chart = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const link = `${base()}#${new URLSearchParams({ name, chart })}`;
  try {
    await navigator.clipboard.writeText(link);
    const isLocal = isServed || location.protocol === "file:";
    toast(`Link copied. It holds the whole chart${isLocal ? ", and opens on this computer" : ""}.`);
  } catch {
    const field = Object.assign(make("input", ""), {
      value: link,
      readOnly: true,
      ariaLabel: "Link",
    });
    field.onfocus = () => field.select();
    await question("Copy this link", field, ["Done"]);
  }
}

/** Opens the chart in the page's address, if there is one. */
export async function open() {
  const fields = new URLSearchParams(location.hash.slice(1));
  // A sentence may have left its punctuation on the end of the link.
  const chart = fields.get("chart")?.replace(/[^\w-]+$/, "");
  if (chart === undefined) return;
  // From here on the chart is kept as any other is, and a reload must not undo edits to it.
  history.replaceState(null, "", base());
  const text = await unpack(chart).catch(() => {
    throw new Error("the chart in this link cannot be read; the link may have been cut short");
  });
  const stem = (fields.get("name") || "chart").replace(/\.[^.]*$/, "");
  await work.replace(work.fresh(`${stem}.yaml`, text));
}

/** @param {string} chart */
async function unpack(chart) {
  const packed = new Blob([fromBase64(chart.replaceAll("-", "+").replaceAll("_", "/"))]).stream();
  const reader = packed.pipeThrough(new DecompressionStream("deflate")).getReader();
  const decoder = new TextDecoder();
  let text = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    text += decoder.decode(part.value, { stream: true });
    if (text.length > LARGEST_CHART) throw new RangeError();
  }
  return text;
}
