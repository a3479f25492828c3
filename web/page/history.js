// The one history of changes, whether they were clicked, typed, opened or reloaded.

/**
 * @template State
 * @typedef {{ state: State, size: number }} Entry
 */

/** Characters of text that are kept to go back to. The oldest states make room. */
const BUDGET = 50_000_000;

/** @template State */
export class History {
  /** @type {Entry<State>[]} */
  #past = [];
  /** @type {Entry<State>[]} */
  #future = [];
  /** @type {unknown} */
  #group;

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /**
   * Records the state before a change. Changes of one group, made in a row, are undone as one.
   * @param {Entry<State>} before
   * @param {unknown} [group]
   */
  record(before, group) {
    if (group === undefined || group !== this.#group) this.#past.push(before);
    [this.#future, this.#group] = [[], group];
    let total = this.#past.reduce((sum, { size }) => sum + size, 0);
    while (total > BUDGET && this.#past.length > 1) total -= this.#past.shift()?.size ?? 0;
  }

  /**
   * Forgets the last group of changes, and gives the state before it.
   * @param {unknown} group
   */
  retract(group) {
    if (group !== this.#group) return undefined;
    this.#group = undefined;
    return this.#past.pop()?.state;
  }

  /** @param {Entry<State>} now */
  undo(now) {
    return this.#move(this.#past, this.#future, now);
  }

  /** @param {Entry<State>} now */
  redo(now) {
    return this.#move(this.#future, this.#past, now);
  }

  /**
   * @param {Entry<State>[]} from
   * @param {Entry<State>[]} to
   * @param {Entry<State>} now
   */
  #move(from, to, now) {
    const entry = from.pop();
    if (entry) to.push(now);
    this.#group = undefined;
    return entry?.state;
  }
}
