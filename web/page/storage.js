// What outlasts a reload. A browser may refuse all storage, or be full, and the page still works.

/** @typedef {"localStorage" | "sessionStorage"} Store The second belongs to one tab. */

const PREFIX = "lozenge:";

/**
 * @param {string} key
 * @param {Store} store
 * @returns {any}
 */
export function recall(key, store = "localStorage") {
  try {
    return JSON.parse(window[store].getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Says whether it was kept. `undefined` removes the key.
 * @param {string} key
 * @param {unknown} value
 * @param {Store} store
 */
export function keep(key, value, store = "localStorage") {
  try {
    if (value === undefined) window[store].removeItem(PREFIX + key);
    else window[store].setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} start */
export function keys(start) {
  try {
    const own = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return own.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
