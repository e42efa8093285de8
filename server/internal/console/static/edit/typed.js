// Numbers and property values as people type them. A reader throws an error that says what is wrong.

const LARGEST = 1e9;

/** As short as float32 allows. @param {number} value */
export const numberText = (value) => String(Number(value.toFixed(4)) + 0);

/** Takes a decimal comma too. @param {string} text */
export function readNumber(text) {
  const plain = text.normalize("NFKC").trim().replace("−", "-").replace(/\s*[°m]$/, "");
  if (/^[-+]?[1-9]\d{0,2},\d{3}$/.test(plain)) throw new Error(`“${text}” can be read in two ways. Write it with a point, or without the comma.`);
  if (!/^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i.test(plain)) throw new Error(`“${text}” is not a number.`);
  const value = Number(plain.replace(",", "."));
  if (Math.abs(value) > LARGEST) throw new Error(`“${text}” is too large.`);
  return value;
}

/** JavaScript would round a long number, such as an account's id. @param {string} _key @param {unknown} value */
function exactly(_key, value) {
  if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) throw new RangeError("That number is too long to keep exactly. Put it in straight quotes.");
  return value;
}

/** JSON, or else the text itself. @param {string} text @returns {unknown} */
export function readValue(text) {
  try {
    return JSON.parse(text, exactly);
  } catch (error) {
    if (error instanceof RangeError) throw error;
    if (/^\s*[[{"]/.test(text)) throw new Error("That begins like JSON, but is not. Mend it, or put text in straight quotes.", { cause: error });
    return text;
  }
}

/** What readValue turns back into the value. @param {unknown} value */
export const valueText = (value) =>
  typeof value === "string" && !/^\s*([-\d[{"]|(true|false|null)\s*$)|[\r\n]/.test(value) ? value : JSON.stringify(value);
