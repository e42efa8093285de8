// Binds actions to their buttons and keys.

import { hasDialog } from "../ui/dialog.js";
import { byId } from "../ui/dom.js";
import { toast } from "../ui/toast.js";

/**
 * @typedef {object} Action
 * @property {string} [id] of its button
 * @property {string[]} [keys] such as "Ctrl+Shift+z"
 * @property {() => unknown} run
 * @property {() => boolean} [when] it can be done
 * @property {boolean} [repeats] whether a held key or a double click does it again
 * @property {() => void} [finish] called once its keys are all up
 */

/** @param {Action[]} actions @param {AbortSignal} signal */
export function bind(actions, signal) {
  /** @type {Map<string, Action>} by the code of the key */
  const held = new Map();
  /** @param {...string} codes */
  const release = (...codes) => {
    const ended = codes.map((code) => held.get(code));
    for (const code of codes) held.delete(code);
    if (held.size === 0) for (const action of ended) action?.finish?.();
  };

  for (const action of actions) {
    if (!action.id) continue;
    byId(action.id).toggleAttribute("data-repeats", Boolean(action.repeats));
    byId(action.id).onclick = () => perform(action) && action.finish?.();
  }
  addEventListener("keydown", (event) => {
    const isBrowsers = event.altKey && !"[]".includes(event.key); // many layouts type brackets with Alt
    if (event.defaultPrevented || isBrowsers || hasDialog() || belongsToControl(event)) return;
    const matches = actions.filter(({ keys }) => keys?.includes(chordOf(event)));
    if (matches.length > 0) event.preventDefault(); // also where it cannot be done, or Ctrl+A would select the page's text
    const action = matches.find(({ when }) => when?.() ?? true);
    // A key that is still down after Esc must not start again.
    if (!action || (event.repeat && (!action.repeats || (action.finish && !held.has(event.code))))) return;
    if (event.key === "Escape") held.clear();
    if (action.finish) held.set(event.code, action);
    perform(action);
  }, { signal });
  addEventListener("keyup", (event) => release(event.code), { signal });
  addEventListener("blur", () => release(...held.keys()), { signal });
}

/** @param {Action} action @returns {boolean} whether it could be done */
function perform({ run, when }) {
  if (when && !when()) return false;
  try {
    run();
  } catch (error) {
    toast(error); // such as a batch past the limit
  }
  return true;
}

/** @param {KeyboardEvent} event */
function belongsToControl({ target, key, ctrlKey, metaKey }) {
  if (key === "Enter") return target !== byId("overlay") && target !== document.body;
  if (key === "c" && (ctrlKey || metaKey) && getSelection()?.toString()) return true;
  if (target instanceof HTMLInputElement && target.type === "range") return key.startsWith("Arrow");
  return key !== "Escape" && (target instanceof HTMLInputElement || target instanceof HTMLSelectElement);
}

/** @param {KeyboardEvent} event */
function chordOf({ key, code, ctrlKey, metaKey, shiftKey }) {
  // Under a layout that is not Latin, such as Korean, a letter is known by its place.
  const letter = /^[a-z]$/i.test(key) ? key : /^Key(.)$/.exec(code)?.[1];
  const control = ctrlKey || metaKey ? "Ctrl+" : "";
  return letter ? `${control}${shiftKey ? "Shift+" : ""}${letter.toLowerCase()}` : control + key;
}
