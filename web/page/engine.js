// The way to the library: over HTTP under `lozenge serve`, and else to WebAssembly in a worker.
// Either way it is off the page's own thread, so no chart can freeze the page.

/** @import { FileMessage, FileState } from "lozenge/file" */
/** @import * as protocol from "lozenge/protocol" */
import { queue } from "lozenge/pace";

/**
 * The reply to each message, by its `do`.
 * @typedef {Record<protocol.Command["do"], protocol.State> & {
 *   catalogue: protocol.Catalogue,
 *   decode: protocol.Decoded,
 *   decode_file: protocol.Decoded,
 *   file: protocol.Download,
 *   picture: protocol.Download,
 *   load: protocol.LoadedChart,
 *   draw: protocol.DrawnChart,
 *   edit: protocol.Edited,
 *   mend: protocol.Edited,
 *   form: protocol.Form,
 *   copy: protocol.Copied,
 *   download: protocol.Download | protocol.Sheets,
 *   worksheet: protocol.Download | protocol.Sheets,
 *   check: protocol.Checked,
 *   test: protocol.State,
 *   table: protocol.TraceTable,
 * }} Replies
 * @typedef {{ read: Partial<FileState>, save: { version: string } }} FileReplies
 */

/** Whether there is a server, and so perhaps a file of its own. */
export const isServed = document.getElementById("engine") === null;

const send = isServed ? toServer() : toWorker(window.worker);

const inTurn = queue();

/**
 * The messages that would bring a new session to where this one is. The server keeps only so many
 * sessions, and none when it is started again.
 * @type {Map<protocol.Message["do"], protocol.Message>}
 */
const replay = new Map();

/**
 * Sends a message of src/web/protocol.rs, after all that were sent before it.
 * @template {protocol.Message} Message
 * @param {Message} message
 * @returns {Promise<Replies[Message["do"]]>}
 */
export function ask(message) {
  return inTurn(() => exchange(message));
}

/** @param {protocol.Message} message */
async function exchange(message) {
  let json = await send(JSON.stringify(message));
  if (json.startsWith('{"error":"no chart is loaded')) {
    for (const each of [...replay.values(), message]) json = await send(JSON.stringify(each));
  }
  const reply = unwrap(json);
  if (message.do === "load" && reply.chart) replay.clear();
  const isStart = ["restart", "test"].includes(message.do);
  if (isStart) for (const older of /** @type {const} */ (["test", "resume"])) replay.delete(older);
  const isSetting = isStart || message.do === "breakpoints" || reply.chart;
  if (isSetting) replay.set(message.do, message);
  if (reply.status) {
    const step = reply.number + Number(reply.status.is === "asking");
    replay.set("resume", { do: "resume", lines: reply.lines, step });
  }
  return reply;
}

/**
 * Sends a message of src/cli/serve/file.rs.
 * @template {FileMessage} Message
 * @param {Message} message
 * @returns {Promise<FileReplies[Message["do"]]>}
 */
export async function askAboutFile(message) {
  return unwrap(await post("file", JSON.stringify(message)));
}

/** @param {string} json */
function unwrap(json) {
  const reply = JSON.parse(json);
  if (typeof reply.error === "string") throw new Error(reply.error);
  return reply;
}

/**
 * @param {string} path
 * @param {string} body
 */
async function post(path, body) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(path, { method: "POST", headers, body }).catch(() => {
    throw new Error("`lozenge serve` has stopped; start it again, and this page will carry on");
  });
  if (!response.ok) throw new Error(await response.text());
  return response.text();
}

/** @returns {(json: string) => Promise<string>} */
function toServer() {
  const session = crypto.randomUUID();
  return (json) => post(`session/${session}`, json);
}

/**
 * @param {Worker} worker
 * @returns {(json: string) => Promise<string>}
 */
function toWorker(worker) {
  return (json) =>
    new Promise((resolve) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.postMessage(json);
    });
}
