// Values by key. They are kept as JSON text, so that a copy keeps numbers that JavaScript cannot hold.

/** @import { Property } from "./protocol.js" */
/** @typedef {ReadonlyMap<string, string>} Texts Never changed once made. */
/** @typedef {Readonly<Record<string, any>>} Values */

/** @type {Texts} */
export const NO_TEXTS = new Map();

/** @type {WeakMap<Texts, Values>} */
const parsed = new WeakMap();

/** An empty value removes its key. @type {(texts: Texts, changes: Property[] | undefined) => Texts} */
export const merged = (texts, changes) => {
  if (!changes?.length) return texts;
  const result = new Map(texts);
  for (const { key, value } of changes) {
    if (value) result.set(key, value);
    else result.delete(key);
  }
  return result;
};

/** @type {(a: Texts, b: Texts) => boolean} */
export const sameTexts = (a, b) => a === b || (a.size === b.size && [...a].every(([key, value]) => b.get(key) === value));

/** @type {(texts: Texts) => Property[]} */
export const listOf = (texts) => Array.from(texts, ([key, value]) => ({ key, value }));

/** Values are parsed only when they are read, so a damaged one must not throw at the reader. @param {string} text */
function valueOf(text) {
  try {
    return JSON.parse(text, (_, value) => Object.freeze(value));
  } catch {
    return undefined;
  }
}

/** @param {Texts} texts @returns {Values} */
export function valuesOf(texts) {
  let values = parsed.get(texts);
  if (!values) {
    values = Object.fromEntries(Array.from(texts, ([key, text]) => [key, valueOf(text)]));
    parsed.set(texts, Object.freeze(values));
  }
  return values;
}

/** Undefined removes the key. @param {string} key @param {unknown} value @returns {Property} */
export function propertyOf(key, value) {
  if (value === undefined) return { key: String(key), value: "" };
  const text = JSON.stringify(value, (_, part) => {
    if (typeof part === "number" && !Number.isFinite(part)) throw new TypeError(`the value of "${key}" holds ${part}, which JSON cannot`);
    return part;
  });
  if (text === undefined) throw new TypeError(`the value of "${key}" is not JSON`);
  return { key: String(key), value: text };
}
