// Starts the playground's worker, which runs the library as WebAssembly.
//
// This is a classic script at the top of the page. A worker cannot start while the page's thread is
// busy, so one that a module started would wait for all the other modules.

const script = new Blob([`(${work})()`], { type: "text/javascript" });
window.worker = new Worker(URL.createObjectURL(script));

document.addEventListener("readystatechange", handOver, { once: true });

/** Runs once the page is parsed, and before its modules do. */
function handOver() {
  window.worker.postMessage(document.getElementById("engine")?.textContent);
  // The modules come last, so a download that was cut short has none to say so.
  if (document.querySelector("script[type=module]")) return;
  document.body.style.padding = "2rem";
  document.body.textContent = "Only a part of this page has arrived. Download it again.";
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
