// What outlasts a reload. A browser may refuse all storage, or be full, and the page still works.

/**
 * @param {string} key
 * @returns {any}
 */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`lozenge:${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Says whether it was kept.
 * @param {string} key
 * @param {unknown} value
 */
export function keep(key, value) {
  try {
    localStorage.setItem(`lozenge:${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
