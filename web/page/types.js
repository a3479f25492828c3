// What the library replies: see src/web/session.rs and run.rs. It holds no code, so no page has it.

/**
 * @typedef {{ name: string, group: string, title: string | null, about: string | null, text: string }} Bundled
 * @typedef {{ name: string, label: string, extension: string }} Format
 * @typedef {{ charts: Bundled[], formats: Format[] }} Catalogue
 */

/**
 * @typedef {{ number: number, lines: [number, number], words: string }} Block
 * @typedef {{ name: string, svg: string, blocks: Block[] }} Flow
 * @typedef {{ title: string | null, about: string | null, is_runnable: boolean, flows: Flow[] }} Chart
 * @typedef {{ diagnostics: Diagnostic[], chart: Chart | null }} Loaded
 */

/**
 * @typedef {{ line: number, column: number }} Position
 * @typedef {{ start: Position, end: Position, text: string }} Label
 * @typedef {object} Diagnostic
 * @property {"error" | "warning"} severity
 * @property {string} message
 * @property {Position} start
 * @property {Position} end
 * @property {Label[]} labels
 * @property {string[]} notes
 * @property {string | null} hint
 * @property {number | null} block
 */

/**
 * @typedef {{ text: string, length?: number, cells?: Value[] }} Value
 * @typedef {{ name: string, changed: boolean, first_index: number, value: Value }} Variable
 * @typedef {{ depth: number, flow: number, name: string, arguments: string[] }} Call
 * @typedef {{ flow: number, block: number, arrow: number | null, explanation: string }} Step
 * @typedef {{ is: "asking", name: string, prompt: string | null, flow: number, block: number }} Asking
 * @typedef {{ is: "running" } | { is: "finished" } | { is: "failed", fault?: Diagnostic } | Asking} Status
 * @typedef {{ columns: string[], rows: (string | null)[][], is_cut: boolean }} Table
 */

/**
 * @typedef {object} State
 * @property {number} number
 * @property {number} furthest
 * @property {Status} status
 * @property {boolean} at_breakpoint
 * @property {boolean} has_read
 * @property {Step | null} step
 * @property {Variable[]} variables
 * @property {Call[]} calls
 * @property {string} console
 * @property {boolean} console_is_cut
 */

export {};
