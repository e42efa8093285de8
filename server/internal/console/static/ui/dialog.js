// Questions and menus, above the page.

import { button, caption, el } from "./dom.js";
import { toast } from "./toast.js";

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {string} [value]
 * @property {Record<string, string>} [choices] labels by value
 * @property {(text: string) => string} [check] says what is wrong, or nothing
 *
 * @typedef {object} Question
 * @property {string} title
 * @property {string | Node} [text]
 * @property {Field[]} [fields]
 * @property {string} verb
 * @property {boolean} [danger]
 * @property {Promise<unknown>} [ready] it cannot be confirmed before this, and closes if this fails
 * @property {(answers: Record<string, string>) => unknown} [run] if it fails, the question stays open and says why
 *
 * @typedef {{label: string, run: () => unknown, danger?: boolean}} Choice
 */

/** @param {string} className @param {string} title @param {...(Node | string)} children */
function open(className, title, ...children) {
  const dialog = el("dialog", `card ${className}`, ...children);
  dialog.ariaLabel = title;
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export const hasDialog = () => document.querySelector("dialog[open]") !== null;

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** @param {Field} field */
function controlOf({ name, value, choices }) {
  const options = Object.entries(choices ?? {}).map(([key, label]) => new Option(label, key));
  const control = choices ? el("select", "", ...options) : el("input", "");
  return Object.assign(control, { name, autocomplete: "off" }, value === undefined ? {} : { value });
}

/** @param {Question} question @returns {Promise<boolean>} whether it was done */
export function ask({ title, text = "", fields = [], verb, danger, ready, run }) {
  const controls = fields.map(controlOf);
  const error = Object.assign(el("p", "error"), { role: "alert" });
  const confirm = el("button", danger ? "primary danger" : "primary", verb);
  const labels = fields.map(({ label }, i) => el("label", "", label, controls[i]));
  const buttons = el("div", "row", button("end", () => dialog.close(), "Cancel"), confirm);
  const form = el("form", "stack", el("h2", "", title), el("div", "muted", text), ...labels, error, buttons);
  const dialog = open("", title, form);
  confirm.disabled = ready !== undefined;
  ready?.then(() => (confirm.disabled = false), (failure) => [dialog.close(), toast(failure)]);
  form.onsubmit = async (event) => {
    event.preventDefault();
    const answers = Object.fromEntries(controls.map(({ name, value }) => [name, value.trim()]));
    error.textContent = fields.map(({ name, check }) => check?.(answers[name])).find(Boolean) ?? "";
    if (error.textContent) return;
    confirm.disabled = true;
    try {
      await run?.(answers);
      dialog.close("done");
    } catch (failure) {
      if (!dialog.open) toast(failure);
      error.textContent = /** @type {Error} */ (failure).message;
      confirm.disabled = false;
    }
  };
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "done")));
}

/** @param {string} title @param {string} detail @param {(Choice | false)[]} choices */
export function menu(title, detail, choices) {
  /** @param {Choice} choice */
  const item = ({ label, run, danger }) => {
    const choose = () => {
      dialog.close();
      Promise.resolve().then(run).catch(toast);
    };
    return button(danger ? "quiet danger" : "quiet", choose, label);
  };
  const items = choices.filter((choice) => choice !== false).map(item);
  const dialog = open("menu", title, el("div", "stack", caption(title, detail), ...items, button("", () => dialog.close(), "Close")));
  dialog.onclick = (event) => event.target === dialog && dialog.close(); // the backdrop
}
