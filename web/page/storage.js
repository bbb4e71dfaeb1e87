// What the browser remembers for the page. It may refuse, and then the memory lasts until a reload.

/** @type {Map<string, string | null>} */
const meanwhile = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(`innsight-${key}`);
  } catch {
    return meanwhile.get(key) ?? null;
  }
}

/** @param {string} key @param {string | null} value Null forgets it. */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`innsight-${key}`);
    else localStorage.setItem(`innsight-${key}`, value);
  } catch {
    meanwhile.set(key, value);
  }
}
