export {};

declare global {
  interface Window {
    /** playground.js starts it, and page/engine.js talks to it. A served page has none. */
    worker: Worker;
  }
}
