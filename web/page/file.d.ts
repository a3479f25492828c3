// Generated from src/cli/serve/file.rs by `UPDATE=1 cargo test`.

export type FileMessage = { "do": "read", known: string | null, } | { "do": "save", text: string, version: string, };

export type FileReply = FileState | Record<symbol, never> | { version: string, } | { error: string, };

export type FileState = { name: string,
/**
 * It tells this file from others of the same name.
 */
place: string, can_save: boolean,
/**
 * It has not been saved yet, or has been deleted.
 */
is_missing: boolean, version: string,
/**
 * The diagram that the command line chose, if the file is a drawing.
 */
diagram?: number,
/**
 * In Base64.
 */
bytes: string | null, };
