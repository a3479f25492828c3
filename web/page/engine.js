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

const embedded = document.getElementById("engine");

/** Whether there is a server, and so perhaps a file of its own. */
export const isServed = embedded === null;

const send = embedded ? toWorker(embedded.textContent ?? "") : toServer();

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
 * @param {string} base64
 * @returns {(json: string) => Promise<string>}
 */
function toWorker(base64) {
  const script = new Blob([`(${work})()`], { type: "text/javascript" });
  const worker = new Worker(URL.createObjectURL(script));
  worker.postMessage(base64);
  return (json) =>
    new Promise((resolve) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.postMessage(json);
    });
}

/**
 * The whole of the worker's script. Its first message is the module of web/wasm, deflated and in
 * Base64.
 */
function work() {
  /** @typedef {{ memory: WebAssembly.Memory, buffer: (length: number) => number, answer: () => number }} Exports */

  /** @param {string} base64 */
  async function compile(base64) {
    const text = atob(base64);
    const deflated = new Uint8Array(text.length);
    for (let at = 0; at < text.length; at++) deflated[at] = text.charCodeAt(at);
    const inflated = new Blob([deflated]).stream().pipeThrough(new DecompressionStream("deflate"));
    return WebAssembly.compile(await new Response(inflated).arrayBuffer());
  }

  /**
   * @param {Exports} engine
   * @param {string} json
   */
  function answer(engine, json) {
    /** @param {number} length */
    const buffer = (length) => {
      const address = engine.buffer(length) >>> 0;
      return new Uint8Array(engine.memory.buffer, address, length);
    };
    const message = new TextEncoder().encode(json);
    buffer(message.length).set(message);
    return new TextDecoder().decode(buffer(engine.answer()));
  }

  /** @param {string} error */
  const refuse = (error) => self.postMessage(JSON.stringify({ error }));

  self.onmessage = ({ data: base64 }) => {
    const compiled = compile(base64).catch(() => undefined);
    /** @type {Exports | undefined} */
    let engine;
    self.onmessage = async ({ data: json }) => {
      const module = await compiled;
      if (!module) return refuse("this page is damaged, or this browser cannot run WebAssembly");
      try {
        engine ??= /** @type {Exports} */ (new WebAssembly.Instance(module).exports);
        self.postMessage(answer(engine, json));
      } catch {
        engine = undefined;
        refuse("this chart is too large for the browser");
      }
    };
  };
}
