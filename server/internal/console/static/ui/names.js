// Says what the server would refuse in a name, before it is sent. Each function returns a sentence, or nothing.

const MAX_BYTES = 128;

/** @param {string} what @param {string} text */
export function idProblem(what, text) {
  if (!text) return `The ${what} is missing.`;
  if (/[$;]/.test(text)) return `The ${what} cannot contain $ or a semicolon.`;
  if (/[\p{Cc}\p{Cs}]/u.test(text)) return `The ${what} cannot contain tabs or other control characters.`;
  return new Blob([text]).size > MAX_BYTES ? `The ${what} is too long. It can have ${MAX_BYTES} plain letters, and fewer of other kinds.` : "";
}

/** @param {string} what @param {string} text */
export const userProblem = (what, text) => (text.startsWith("@") ? `The ${what} cannot begin with @.` : idProblem(what, text));

/** A secret travels in a header, which holds only ASCII. @param {string} what @param {string} text */
export function secretProblem(what, text) {
  const odd = /[^ -~]/u.exec(text)?.[0];
  return odd ? `The ${what} contains a character that none has: ${odd}. Copy it again, without quotes, from where it was made.` : "";
}
