// Colours and shapes. The server has no models, so an object is drawn as its footprint.

/** @typedef {{colour: string, shape: "box" | "disc" | "roof" | "flat"}} Look */

/** @type {Map<string, Look & {size: number[]}>} What the palette offers. */
export const ASSETS = new Map([
  ["house", { colour: "#d9795f", shape: "roof", size: [4, 3, 3] }],
  ["tree", { colour: "#4fa572", shape: "disc", size: [2, 4, 2] }],
  ["rock", { colour: "#939bab", shape: "disc", size: [1, 1, 1] }],
  ["crate", { colour: "#dba94e", shape: "box", size: [1, 1, 1] }],
  ["wall", { colour: "#7b8499", shape: "box", size: [4, 2, 0.5] }],
  ["path", { colour: "#b8a47c66", shape: "flat", size: [6, 0.1, 2] }],
  ["water", { colour: "#4fa8e080", shape: "flat", size: [6, 0.1, 4] }],
]);

/** The asset of an object that only holds others. */
export const GROUP = "group";

const OTHER_ASSETS = ["#7f9cdb", "#b08ad1", "#db8fae", "#5db5b0", "#a9b55f", "#d99a62", "#6fb1d9", "#c2846e"];
const PEOPLE = ["#d6336c", "#1c74d4", "#0b8a63", "#d9570f", "#7950e8", "#0c8599", "#a87400", "#ae3ec9", "#5c8a0d", "#c92f2f"];

/** @template T @param {T[]} choices @param {string} text */
function pick(choices, text) {
  let hash = 0;
  for (let i = 0; i < text.length; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) >>> 0;
  return choices[hash % choices.length];
}

/** @type {Look[]} */
const otherLooks = OTHER_ASSETS.map((colour) => ({ colour, shape: "box" }));

/** @param {string} asset @param {unknown} [colour] the object's property, which counts if it is like "#3a7" or "#33aa77" @returns {Look} */
export function lookOf(asset, colour) {
  const look = ASSETS.get(asset) ?? pick(otherLooks, asset);
  return typeof colour === "string" && /^#(\p{AHex}{3}){1,2}$/u.test(colour) ? { colour, shape: look.shape } : look;
}

/** @type {Map<string, string>} */
const userColours = new Map();

/** Hands out the unused colours first, so that a few players never share one. @param {string} user */
export function colourOf(user) {
  if (userColours.size < PEOPLE.length && !userColours.has(user)) {
    const used = [...userColours.values()];
    userColours.set(user, pick(PEOPLE.filter((colour) => !used.includes(colour)), user));
  }
  return userColours.get(user) ?? pick(PEOPLE, user);
}
