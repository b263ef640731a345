// Keeping a little across reloads. A framed or private page may have no storage at all.

/**
 * @param {"sessionStorage" | "localStorage"} where
 * @param {string} name
 */
export function load(where, name) {
  try {
    return JSON.parse(window[where].getItem(`spider.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {"sessionStorage" | "localStorage"} where
 * @param {string} name
 * @param {unknown} value
 */
export function store(where, name, value) {
  try {
    window[where].setItem(`spider.${name}`, JSON.stringify(value));
  } catch {
    // The page works without it.
  }
}
