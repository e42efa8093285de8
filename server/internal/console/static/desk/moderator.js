// What the visitor can do about a person: everything as the operator, and granting or taking the creator's role as an admin of the map.

import { handOver } from "../home/map-actions.js";
import { admin } from "../ui/api.js";
import { ask, menu } from "../ui/dialog.js";
import { SERVER } from "../ui/directory.js";
import { dotted } from "../ui/format.js";
import { labelProblem } from "../ui/names.js";
import { toast } from "../ui/toast.js";

/** @typedef {import("./rights.js").Rights} Rights */

export class Moderator {
  #desk;
  #history;
  #onChange;

  /** @param {import("./desk.js").Desk} desk @param {import("./history.js").History} history @param {() => unknown} onChange */
  constructor(desk, history, onChange) {
    this.#desk = desk;
    this.#history = history;
    this.#onChange = onChange;
  }

  /** @param {string} user @param {Rights} rights */
  showMenu(user, rights) {
    const { client, directory, operator, visit } = this.#desk;
    const role = rights.present.get(user) ?? rights.listed.get(user);
    const other = user !== SERVER && user !== client.user;
    const roles = Object.entries(operator ? { viewer: "a viewer", creator: "a creator", admin: "an admin" } : { [role ? "none" : "creator"]: role ? "a viewer" : "a creator" });
    /** @param {string} to */
    const give = (to) => {
      const run = () => this.setRole(user, to);
      if (user !== rights.owner || to === "admin") return run();
      return ask({ title: `Demote ${directory.name(user)}?`, text: "They own this map, which will then have no owner.", verb: "Demote", danger: true, run });
    };
    menu(directory.nickname(user), user === SERVER ? "Through the admin API" : dotted(`User id ${user}`, user === rights.owner ? "owner" : role), [
      ...roles.map(([to, label]) => other && to !== role && { label: `Make ${label}`, run: () => give(to) }),
      operator && other && rights.listed.has(user) && { label: "Remove their role", run: () => give("none") },
      operator && user !== SERVER && user !== rights.owner && { label: "Hand the map over…", run: () => handOver(visit.map, user).then(this.#onChange) },
      operator && { label: "Show their changes", run: () => this.#history.filter.set({ user }) },
      operator && { label: "Take back their changes…", run: () => this.#history.askRevert(user) },
      operator && other && client.players.has(user) && { label: "Kick", danger: true, run: () => this.#kick(user) },
      operator && other && { label: "Ban…", danger: true, run: () => this.#ban(user) },
    ]);
  }

  /** @param {string} user @param {string} role */
  async setRole(user, role) {
    const { client, operator, visit } = this.#desk;
    if (operator) await admin("PUT", "roles", { map: visit.map, user, role });
    else await client.setCreator(user, role === "creator");
    this.#onChange();
  }

  /** Nobody gets a role under a mistyped name without a second look. @param {string} typed */
  async addCreator(typed) {
    const { user, known } = this.#desk.directory.find(typed);
    const run = () => this.setRole(user, "creator");
    if (known) return run().then(() => true);
    const text = "It is neither the user id nor the nickname of anyone seen here. Whoever joins with exactly this user id will be able to edit.";
    return ask({ title: `Add “${user}”?`, text, verb: "Add", run });
  }

  /** @param {import("./rights.js").Ban} ban */
  async unban({ user, everywhere }) {
    await admin("DELETE", "bans", { user, ...this.#scope(everywhere) });
    this.#onChange();
  }

  /** @param {string} user */
  async #kick(user) {
    await admin("DELETE", "players", { map: this.#desk.visit.map, user });
    toast(`Kicked ${this.#desk.directory.name(user)}, who can join again unless you ban them.`);
  }

  /** @param {string} user */
  #ban(user) {
    return ask({
      title: `Ban ${this.#desk.directory.name(user)}?`,
      fields: [
        { name: "span", label: "How long", value: "1d", choices: { "1h": "An hour", "1d": "A day", "1w": "A week", "": "For good" } },
        { name: "place", label: "From", choices: { map: "This map", server: "Every map on the server" } },
        { name: "reason", label: "Reason, which they will see (optional)", check: (reason) => labelProblem("reason", reason) },
      ],
      verb: "Ban",
      danger: true,
      run: ({ span, place, reason }) => admin("PUT", "bans", { user, for: span || undefined, reason: reason || undefined, ...this.#scope(place === "server") }),
    }).then(this.#onChange);
  }

  /** @param {boolean} everywhere */
  #scope(everywhere) {
    return everywhere ? { everywhere } : { map: this.#desk.visit.map };
  }
}
