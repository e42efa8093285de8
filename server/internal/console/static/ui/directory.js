// The people who have been seen on a map. Anyone can take any nickname, so a name always comes with its user id.

import { colourOf } from "../map/looks.js";
import { el, icon, tinted } from "./dom.js";
import { folded, listed } from "./format.js";
import { userProblem } from "./names.js";

/** The user of what an operator does through the admin API. No player can have this id. */
export const SERVER = "@server";

export class Directory {
  /** @type {Map<string, string>} */
  #nicknames = new Map();

  /** @param {string} user @param {string} [nickname] */
  note(user, nickname) {
    if (user !== SERVER && (nickname || !this.#nicknames.has(user))) this.#nicknames.set(user, nickname || user);
  }

  /** @param {string} user */
  nickname(user) {
    return user === SERVER ? "The operator" : (this.#nicknames.get(user) ?? user);
  }

  /** Such as "Bob (bo)". @param {string} user */
  name(user) {
    const nickname = this.nickname(user);
    return user === SERVER || nickname === user ? nickname : `${nickname} (${user})`;
  }

  /** @param {string} user */
  face(user) {
    if (user === SERVER) return el("i", "face operator", icon("shield"));
    return tinted(el("i", "face", [...this.nickname(user)][0]?.toUpperCase() ?? ""), colourOf(user));
  }

  /**
   * Finds whom a typed name means, and throws if that is not one person.
   * @param {string} typed a user id or a nickname
   * @returns {{user: string, known: boolean}}
   */
  find(typed) {
    const users = [...this.#nicknames].filter((names) => names.some((name) => folded(name) === folded(typed))).map(([user]) => user);
    if (users.length > 1) throw new Error(`“${typed}” could be ${listed(users.map((user) => this.name(user)))}. Use the button in that person's row.`);
    const problem = users.length === 0 && userProblem("user id", typed);
    if (problem) throw new Error(problem);
    return { user: users[0] ?? typed, known: users.length === 1 };
  }
}
