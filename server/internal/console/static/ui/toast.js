// A passing message. Each screen has its own place for it, clear of the tools.

import { sentence } from "./words.js";

let timer = 0;

/** @param {unknown} message a text or an Error */
export function toast(message) {
  const text = message instanceof Error ? sentence(message.message) : String(message);
  for (const place of document.querySelectorAll(".toast")) place.textContent = text;
  clearTimeout(timer);
  if (text) timer = setTimeout(() => toast(""), 4000 + 40 * text.length);
}
