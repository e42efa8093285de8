// Who the visitor is. Without tokens a name is all that owns a map, so the browser remembers the names that it has used.

const KEPT = 10;

/** @returns {string[]} the favourite first */
export const usedNames = () => localStorage.getItem("names")?.split("\n") ?? [];

let offered = "";
let release = () => {};

/** This tab's name, or else a remembered one that no other tab is using, or else a new one. */
export async function offerName() {
  const taken = (await navigator.locks?.query())?.held?.map(({ name }) => name) ?? []; // plain HTTP has no locks
  const free = usedNames().find((name) => !taken.includes(`name ${name}`));
  offered = sessionStorage.getItem("name") ?? free ?? `guest-${1000 + Math.floor(Math.random() * 9000)}`;
  return offered;
}

/** A typed name becomes the favourite, and an offered one keeps its place. @param {string} name */
export function useName(name) {
  const names = new Set(name === offered ? [...usedNames(), name] : [name, ...usedNames()]);
  localStorage.setItem("names", [...names].slice(0, KEPT).join("\n"));
  sessionStorage.setItem("name", name);
  release();
  const released = new Promise((resolve) => (release = () => resolve(undefined)));
  navigator.locks?.request(`name ${name}`, { mode: "shared" }, () => released);
}

/**
 * Reads a JWT's user. The server does the checking, and says what is wrong with a bad token.
 * @param {string} token
 * @returns {string | undefined}
 */
export function subjectOf(token) {
  try {
    const claims = atob(token.split(".")[1].replaceAll("-", "+").replaceAll("_", "/"));
    return JSON.parse(new TextDecoder().decode(Uint8Array.from(claims, (c) => c.charCodeAt(0)))).sub?.toString();
  } catch {
    return undefined;
  }
}
