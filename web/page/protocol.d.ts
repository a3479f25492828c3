// Generated from src/web/protocol.rs by `UPDATE=1 cargo test`.

export type Call = { depth: number, flow: number, name: string, arguments: Array<string>, };

export type Catalogue = { charts: Array<Example>, formats: Array<MenuFormat>, };

/**
 * A message about the run. Its reply is the [`State`].
 */
export type Command = { "do": "forward", steps: number, } | { "do": "seek", step: number, } | { "do": "type", line: string, } | { "do": "retype" } | { "do": "restart", seed: number, } | { "do": "breakpoints", blocks: Array<number>, };

export type Decoded = { text: string,
/**
 * Whether it was another tool's file, and is now YAML.
 */
converted: boolean, };

export type Download = {
/**
 * In Base64.
 */
bytes: string, };

export type DrawnBlock = { number: number,
/**
 * The first and the last line that it is written on.
 */
lines: [number, number], words: string, };

export type DrawnChart = { title: string | null, about: string | null, is_runnable: boolean, flows: Array<DrawnFlow>, };

export type DrawnFlow = { name: string, svg: string, blocks: Array<DrawnBlock>, };

export type Example = { name: string, group: string, title: string | null, about: string | null, text: string, };

/**
 * The block that has just run, and the arrow that it left by.
 */
export type LastStep = { flow: number, block: number, arrow: number | null, explanation: string, };

export type LoadedChart = { diagnostics: Array<Problem>, chart: DrawnChart | null, };

export type LocatedLabel = { start: Position, end: Position, text: string, };

export type MenuFormat = { name: string, label: string, extension: string, };

export type Message = { "do": "catalogue" } | { "do": "decode", name: string, bytes: string, } | { "do": "load", name: string, text: string, seed: number, } | { "do": "download", format: string, } | { "do": "table" } | Command;

/**
 * A place as editors count it: from 1, and in characters.
 */
export type Position = { line: number, column: number, };

export type Problem = {
/**
 * The number of the block that it is in.
 */
block: number | null,
/**
 * As a terminal would show it.
 */
rendered: string, severity: Severity, code: string, message: string, start: Position, end: Position, labels: Array<LocatedLabel>, notes: Array<string>, hint: string | null, };

export type Reply = Catalogue | Decoded | LoadedChart | Download | TraceTable | State | { error: string, };

export type RunStatus = { "is": "running" } | { "is": "asking", name: string, prompt: string | null, flow: number, block: number, } | { "is": "finished" } | { "is": "failed", fault: Problem | null, };

export type Severity = "error" | "warning";

export type ShownValue = { text: string, length: number, cells: Array<ShownValue>, } | { text: string, };

export type State = {
/**
 * How many steps have been taken.
 */
number: number, furthest: number, status: RunStatus, at_breakpoint: boolean, has_read: boolean, step: LastStep | null, variables: Array<Variable>,
/**
 * Innermost first, and the main chart last.
 */
calls: Array<Call>, depth: number, console: string, console_is_cut: boolean, };

export type TraceTable = { is_cut: boolean, columns: Array<string>, rows: Array<Array<string | null>>, };

export type Variable = { name: string, changed: boolean, first_index: number, value: ShownValue, };
