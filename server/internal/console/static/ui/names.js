// Says what the server would refuse in a name, before it is sent. Each function returns a sentence, or nothing.

import { checkId, checkUser } from "../sdk/names.js";

/** @param {(id: string) => string} check @returns {(what: string, text: string) => string} */
const worded = (check) => (what, text) => check(text) && `The ${what} ${check(text)}.`;

export const idProblem = worded(checkId);
export const userProblem = worded(checkUser);

const MAX_LABEL = 200;

/** @param {string} what @param {string} text */
export const labelProblem = (what, text) => ([...text].length > MAX_LABEL ? `The ${what} is longer than ${MAX_LABEL} characters.` : "");

/** A secret travels in a header, which holds only ASCII. @param {string} what @param {string} text */
export function secretProblem(what, text) {
  const odd = /[^ -~]/u.exec(text)?.[0];
  return odd ? `The ${what} contains a character that none has: ${odd}. Copy it again, without quotes, from where it was made.` : "";
}
