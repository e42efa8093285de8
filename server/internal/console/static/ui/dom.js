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
 * While its action waits for the server, the button takes no further click.
 * @param {string} className
 * @param {() => unknown} action
 * @param {...(Node | string)} children
 */
export function button(className, action, ...children) {
  const node = el("button", className, ...children);
  node.type = "button";
  node.onclick = async () => {
    if (node.ariaBusy) return;
    node.ariaBusy = "true";
    try {
      await action();
    } finally {
      node.ariaBusy = null;
    }
  };
  return node;
}

/** @param {string} name in icons.svg */
export function icon(name) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  use.setAttribute("href", new URL(`../icons.svg#${name}`, import.meta.url).href);
  svg.append(use);
  return svg;
}

/** @param {string} name @param {string} title @param {() => unknown} action */
export const iconButton = (name, title, action) => Object.assign(button("icon", action, icon(name)), { title });

/** Writes only what differs, so that a screen reader does not repeat it. @param {string} id @param {string} text */
export function say(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** Whether someone can see the element now. @param {string} id */
export const isSeen = (id) => !document.hidden && byId(id).offsetParent !== null;

/** A row that is replaced between press and release loses its click, so a list that is polled waits. @param {string} id */
export const isPressed = (id) => byId(id).matches(":active");

/** @param {string} id of a form @param {() => unknown} action */
export function onSubmit(id, action) {
  byId(id).onsubmit = (event) => {
    event.preventDefault();
    action();
  };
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
