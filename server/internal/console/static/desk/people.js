// The People tab: who is on the map, who else has a role, and who is banned.

import { labelOf } from "../map/picture.js";
import { button, byId, caption, el, iconButton, input, isPressed, isSeen, onSubmit, say, syncList } from "../ui/dom.js";
import { counted, dotted, naturally, when } from "../ui/format.js";
import { oneAtATime } from "../ui/timing.js";
import { toast } from "../ui/toast.js";
import { Moderator } from "./moderator.js";
import { NO_RIGHTS, fetchRights } from "./rights.js";

export class People {
  /** Asks the server again. */
  refresh = oneAtATime(() => this.#fetch());
  #desk;
  #moderator;
  #rights = NO_RIGHTS;

  /** @param {import("./desk.js").Desk} desk @param {import("./history.js").History} history */
  constructor(desk, history) {
    this.#desk = desk;
    this.#moderator = new Moderator(desk, history, () => [this.refresh(), history.refresh()]);
    for (const id of ["player-list", "role-list", "ban-list"]) byId(id).replaceChildren();
    onSubmit("add-creator", () => this.#moderator.addCreator(input("new-creator").value.trim()).then((added) => added && (input("new-creator").value = ""), toast));
  }

  /** @param {string} user */
  async showMenu(user) {
    if (!isSeen("people")) this.#rights = await fetchRights(this.#desk);
    this.#moderator.showMenu(user, this.#rights);
  }

  show() {
    const [{ client, operator }, { listed, bans }] = [this.#desk, this.#rights];
    if (!isSeen("people") || isPressed("people")) return;
    const here = [client.user, ...client.players.keys()];
    const away = [...listed.keys()].filter((user) => user !== client.user && !client.players.has(user)).sort(naturally);
    syncList(byId("player-list"), here.map((user) => this.#describe(user)), (person) => this.#row(person));
    syncList(byId("role-list"), away.map((user) => this.#describe(user)), (person) => this.#row(person));
    syncList(byId("ban-list"), bans, (ban) => this.#banRow(ban));
    byId("roles").hidden = away.length === 0;
    byId("bans").hidden = bans.length === 0;
    byId("add-creator").hidden = !operator && !client.rights.admin;
  }

  async #fetch() {
    const { client, directory, signal } = this.#desk;
    if (!isSeen("people") || client.status !== "online") return;
    let note = "";
    try {
      this.#rights = await fetchRights(this.#desk);
      for (const user of this.#rights.listed.keys()) directory.note(user);
    } catch (error) {
      note = `Roles may be out of date. ${/** @type {Error} */ (error).message}`;
    }
    if (signal.aborted) return;
    say("people-note", note);
    this.show();
  }

  /** @param {string} user */
  #describe(user) {
    const [{ client, directory, operator }, { owner, listed, present }] = [this.#desk, this.#rights];
    const [name, held, own] = [directory.nickname(user), client.scene.selection(user), user === client.user];
    const holding = held.size === 1 ? labelOf(client.scene, [...held][0]) : counted(held.size, "object");
    const role = user === owner ? "owner" : own && operator ? "operator" : (present.get(user) ?? listed.get(user) ?? "");
    const managed = operator || (client.rights.admin && !own && user !== owner);
    return { user, name, role, managed, detail: dotted(own && "You", name !== user && user, held.size > 0 && `holding ${holding}`) };
  }

  /** @param {{user: string, name: string, role: string, managed: boolean, detail: string}} person */
  #row({ user, name, role, managed, detail }) {
    const { directory } = this.#desk;
    const more = managed ? iconButton("more", `Manage ${directory.name(user)}`, () => this.showMenu(user)) : "";
    const row = el("li", "", directory.face(user), caption(name, detail), role && el("span", "pill", role), more);
    row.dataset.user = user;
    return row;
  }

  /** @param {import("./rights.js").Ban} ban */
  #banRow(ban) {
    const { directory } = this.#desk;
    const detail = dotted(ban.everywhere && "Everywhere", ban.until ? `Until ${when(ban.until)}` : "For good", ban.reason);
    const lift = button("small", () => this.#moderator.unban(ban).catch(toast), "Unban");
    return Object.assign(el("li", "", directory.face(ban.user), caption(directory.name(ban.user), detail), lift), { title: detail });
  }
}
