// Numbers, times and lists as people read them.

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;

const timeOnly = new Intl.DateTimeFormat(undefined, { timeStyle: "medium" });
const dateAndTime = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** Leaves out today's date. @param {number} at Unix milliseconds */
export function when(at) {
  const today = new Date(at).toDateString() === new Date().toDateString();
  return (today ? timeOnly : dateAndTime).format(at);
}

/** Sorts 2 before 10, and ignores case. */
export const naturally = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" }).compare;

/** A text as it is compared with what someone typed. @param {string} text */
export const folded = (text) => text.normalize("NFKC").trim().toLowerCase();

/** Joins the parts that are there. @param {...(string | false | undefined)} parts */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** Names the first few. @param {string[]} names @param {number} [total] */
export function listed(names, total = names.length) {
  const shown = names.slice(0, 5);
  return new Intl.ListFormat("en").format(total > shown.length ? [...shown, `${(total - shown.length).toLocaleString()} more`] : shown);
}
