// Generated from src/web/protocol.rs by `UPDATE=1 cargo test`.

export type Call = { depth: number, flow: number, name: string, arguments: Array<string>, };

export type Catalogue = { charts: Array<Example>, course: Array<Example>, formats: Array<MenuFormat>, kinds: Array<PaletteEntry>, builtins: Array<Completion>,
/**
 * The code and the name of each.
 */
languages: Array<[string, string]>, };

export type Checked = { is_solved: boolean, tests: Array<TestResult>,
/**
 * The rules that it breaks, or the error that kept the tests from running.
 */
problems: Array<Problem>,
/**
 * The numbers of the blocks that no test reached.
 */
unreached: Array<number>, };

/**
 * A message about the run. Its reply is the [`State`].
 */
export type Command = { "do": "forward", steps: number,
/**
 * Stops before a step that can be asked about, and gives the question.
 */
predicts: boolean,
/**
 * The run is playing, and so stops at a breakpoint on its first block.
 */
plays: boolean, } | { "do": "predict", answer: string, } | { "do": "seek", step: number, } | { "do": "type", line: string, } | { "do": "retype" } | { "do": "restart", seed: number, } | { "do": "breakpoints", blocks: Array<number>, } | { "do": "resume", lines: Array<string>, step: number, };

export type Completion = { name: string, signature: string, help: string, };

export type Copied = { yaml: string, };

export type Decoded = { text: string,
/**
 * Whether it was another tool's file, and is now YAML.
 */
converted: boolean,
/**
 * How each block of a drawing was read, where that could be another way.
 */
readings?: Array<string>,
/**
 * The names of the file's diagrams, if one has yet to be chosen. Then there is no text.
 */
diagrams?: Array<string>, };

export type Download = {
/**
 * In Base64.
 */
bytes: string, };

/**
 * As the flags of `lozenge export`. An empty text is a flag that is left out.
 */
export type DownloadOptions = { name: string, title: string, language: string, paper: string, exam: boolean, };

export type DrawnBlock = { number: number,
/**
 * The first and the last line that it is written on.
 */
lines: [number, number], words: string, };

export type DrawnChart = { title: string | null, about: string | null, is_runnable: boolean, uses_files: boolean, uses_turtle: boolean, flows: Array<DrawnFlow>, };

export type DrawnFlow = { name: string, svg: string, blocks: Array<DrawnBlock>,
/**
 * `gcd(a, b)`, for a function.
 */
signature: string | null, variables: Array<string>,
/**
 * This and the gaps are empty unless the drawing is for editing.
 */
steps: Array<DrawnStep>, gaps: Array<DrawnGap>, };

/**
 * A place on an arrow where a step can go.
 */
export type DrawnGap = { path: Array<number>, at: [number, number],
/**
 * Where it is, in words: `after INPUT n`.
 */
place: string,
/**
 * Which kinds of step may go here.
 */
offers: Array<Offered>, };

/**
 * What can be selected: a step, an `elif`, or the Start block.
 */
export type DrawnStep = { path: Array<number>,
/**
 * Its name in the palette. The Start of a function has none.
 */
kind: string | null, words: string,
/**
 * The numbers of its blocks. A counting loop has three, and a jump has none.
 */
blocks: Array<number>,
/**
 * Where to show a jump.
 */
at: [number, number] | null,
/**
 * The first and the last line of it and of all inside it.
 */
lines: [number, number], is_draft: boolean,
/**
 * Those that it reads or sets.
 */
variables: Array<string>, };

export type Edit = { "is": "insert", gap: Array<number>, kind: string, } | { "is": "replace", step: Array<number>, kind: string, } | { "is": "change", step: Array<number>, kind: string, values: { [key in string]: string }, } | { "is": "delete", steps: Array<Array<number>>, } | { "is": "move", steps: Array<Array<number>>, gap: Array<number>, } | { "is": "paste", gap: Array<number>, yaml: string, } | { "is": "wrap", steps: Array<Array<number>>, kind: string, } | { "is": "add_function", heading: string, } | { "is": "rename_function", flow: number, heading: string, } | { "is": "delete_function", flow: number, } | { "is": "extract", steps: Array<Array<number>>, heading: string, } | { "is": "rename_variable", flow: number, from: string, to: string, } | { "is": "set_test", input: Array<string>, output: string, };

export type Edited = { text: string, selection: Array<Array<number>>, };

export type Example = { name: string, group: string, title: string | null, about: string | null, kind: ExerciseKind | null, text: string, };

/**
 * The first three differ only in what the learner is told.
 */
export type ExerciseKind = "finish" | "fix" | "build" | "order" | "break";

export type Field = { key: string, label: string, example: string,
/**
 * Each value that it may have, with its words. Without any, it is typed.
 */
choices: Array<[string, string]>,
/**
 * Few charts need it, so it is out of sight until it is asked for.
 */
is_extra: boolean, format: Format, };

export type Form = { values: { [key in string]: string }, is_draft: boolean, mistake: Mistake | null, };

/**
 * How a key's value is typed.
 */
export type Format = "code" | "assignments" | "draws" | "value" | "values" | "alternatives" | "words" | "prompt" | "keyword";

/**
 * The block that has just run, and the arrow that it left by.
 */
export type LastStep = { flow: number, block: number, arrow: number | null, explanation: string, };

export type LoadedChart = { diagnostics: Array<Problem>, chart: DrawnChart | null, task: Task, };

export type LocatedLabel = { start: Position, end: Position, text: string, };

export type MenuFormat = { name: string, label: string, extension: string, };

export type Message = { "do": "catalogue" } | { "do": "decode", name: string, bytes: string,
/**
 * Which of a drawing's diagrams, from 1.
 */
diagram: number | null, } | { "do": "load", name: string, text: string, seed: number, is_editable: boolean,
/**
 * The code of the drawing's language.
 */
language: string,
/**
 * The text of each file that the user has added, by its name.
 */
files: { [key in string]: string }, } | { "do": "decode_file", name: string, bytes: string, } | { "do": "file", name: string, } | { "do": "picture" } | { "do": "draw", is_editable: boolean, language: string, } | { "do": "edit", text: string, edit: Edit, } | { "do": "mend", text: string, } | { "do": "form", text: string, step: Array<number>, kind: string, } | { "do": "copy", text: string, steps: Array<Array<number>>, } | { "do": "download", format: string, options: DownloadOptions, } | { "do": "check" } | { "do": "test", position: number, } | { "do": "worksheet", options: DownloadOptions, } | { "do": "table" } | Command;

export type Mistake = {
/**
 * The key of the field that it is in.
 */
key: string, severity: Severity, message: string, hint: string | null,
/**
 * What the field could hold instead.
 */
fix: string | null, };

/**
 * Where the palette has a kind.
 */
export type Offered = "anywhere" | "in_loop" | "in_function" | "at_else" | "at_otherwise" | "at_top" | "at_top_of_function" | "never";

export type OwnTest = { input: Array<string>, output: string, };

export type PaletteEntry = { symbol: string, name: string,
/**
 * One line on what it does, and how to fill it in.
 */
help: string,
/**
 * The first holds its code.
 */
fields: Array<Field>, offered: Offered,
/**
 * The key of the steps inside it.
 */
wraps: boolean, };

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

/**
 * About the step that comes next.
 */
export type Question = { flow: number, block: number,
/**
 * The variable whose value is asked for. Without one, the answer is `Yes` or `No`.
 */
target: string | null, };

export type Reply = Catalogue | Decoded | LoadedChart | DrawnChart | Edited | Form | Copied | Download | Sheets | Checked | TraceTable | State | { error: string, };

export type RunStatus = { "is": "running" } | { "is": "asking", name: string, prompt: string | null, flow: number, block: number, } | { "is": "finished" } | { "is": "failed", fault: Problem | null, };

export type Severity = "error" | "warning";

/**
 * In place of a PNG or a PDF that the bundled font cannot set, for the browser to paint or print.
 */
export type Sheets = {
/**
 * Each page, as SVG.
 */
sheets: Array<string>, };

export type ShownFile = { name: string,
/**
 * What the run has done with it, in words.
 */
status: string,
/**
 * Only its start, if it is long.
 */
text: string, };

export type ShownValue = { text: string, length: number, cells: Array<ShownValue>,
/**
 * For a record, the name of each cell.
 */
fields?: Array<string>, } | { text: string, };

export type State = {
/**
 * How many steps have been taken.
 */
number: number, furthest: number, status: RunStatus, at_breakpoint: boolean, has_read: boolean,
/**
 * Whether it has drawn a value that the player of a game should not know.
 */
has_drawn: boolean,
/**
 * The name of the test that it is the run of.
 */
test: string | null, question: Question | null, verdict: Verdict | null,
/**
 * The lines that it has read.
 */
lines: Array<string>, step: LastStep | null, variables: Array<Variable>,
/**
 * Innermost first, and the main chart last.
 */
calls: Array<Call>, depth: number, console: string, console_is_cut: boolean,
/**
 * As SVG, with the turtle on it, if the chart has one.
 */
picture: string | null, files: Array<ShownFile>, };

export type Task = { text: string | null, kind: ExerciseKind | null, can_check: boolean, own_test: OwnTest | null, };

export type TestFailure = {
/**
 * The position of a test that can be stepped through.
 */
test: number | null,
/**
 * Each heading, with its text.
 */
facts: Array<[string, string]>, reason: string, fault: Problem | null, hints: Array<string>, };

export type TestResult = { name: string, failure: TestFailure | null, };

export type TraceTable = { is_cut: boolean,
/**
 * The row and the column of each cell that the last step filled.
 */
lit: Array<[number, number]>, columns: Array<string>, rows: Array<Array<string | null>>, };

export type Variable = { name: string, changed: boolean, first_index: number, value: ShownValue, };

export type Verdict = { is_right: boolean, answer: string, };
