// Numbers and times as people read them.

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;

const timeOnly = new Intl.DateTimeFormat(undefined, { timeStyle: "medium" });
const dateAndTime = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** Leaves out today's date. @param {number} at Unix milliseconds */
export function when(at) {
  const today = new Date(at).toDateString() === new Date().toDateString();
  return (today ? timeOnly : dateAndTime).format(at);
}
