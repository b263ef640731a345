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
    if (value === null) window[where].removeItem(`spider.${name}`);
    else window[where].setItem(`spider.${name}`, JSON.stringify(value));
  } catch {
    // The page works without it.
  }
}

/** @typedef {"clock" | "sounds" | "haptics"} Switch Something that this device can turn off. */

/** @type {Partial<Record<Switch, boolean>>} */
const switches = load("localStorage", "switches") ?? {};

/** @param {Switch} name */
export function isOn(name) {
  return switches[name] ?? true;
}

/**
 * @param {Switch} name
 * @param {boolean} value
 */
export function setSwitch(name, value) {
  switches[name] = value;
  store("localStorage", "switches", switches);
}
