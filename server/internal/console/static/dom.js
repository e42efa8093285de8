// Small DOM helpers. Strings always become text nodes, never markup.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const input = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function el(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

/**
 * @param {string} className
 * @param {() => unknown} action
 * @param {...(Node | string)} children
 */
export function button(className, action, ...children) {
  const node = el("button", className, ...children);
  node.onclick = action;
  return node;
}

/** Two lines: a title, and a quieter one below. @param {string} title @param {string} detail */
export const caption = (title, detail) => el("span", "text", el("b", "", title), el("small", "", detail));

/** @param {HTMLElement} node @param {string} colour */
export function tinted(node, colour) {
  node.style.setProperty("--colour", colour);
  return node;
}

/** @type {WeakMap<Element, string>} */
const rowKeys = new WeakMap();

/**
 * Shows the items, and leaves unchanged rows alone, so that a refresh loses no focus and no click.
 * @template Item
 * @param {HTMLElement} list
 * @param {Item[]} items
 * @param {(item: Item) => HTMLElement} render
 */
export function syncList(list, items, render) {
  const old = new Map([...list.children].map((row) => [rowKeys.get(row), row]));
  const rows = items.map((item) => {
    const key = JSON.stringify(item);
    const row = old.get(key) ?? render(item);
    old.delete(key);
    rowKeys.set(row, key);
    return row;
  });
  for (const row of old.values()) row.remove();
  let next = list.firstElementChild;
  for (const row of rows) {
    if (row === next) next = row.nextElementSibling;
    else list.insertBefore(row, next);
  }
}

/**
 * Returns a function that schedules the action, unless it is scheduled already.
 * @param {number} delay in milliseconds
 * @param {() => void} action
 */
export function soon(delay, action) {
  let scheduled = false;
  return () => {
    if (scheduled) return;
    scheduled = true;
    setTimeout(() => {
      scheduled = false;
      action();
    }, delay);
  };
}

let toastTimer = 0;

/** @param {string | Error} message */
export function toast(message) {
  const node = byId("toast");
  const text = message instanceof Error ? message.message : message;
  node.textContent = text;
  node.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (node.hidden = true), 4000 + 40 * text.length);
}
