// The People tab: who is on the map, and who may edit it.

import { HttpError, admin, credential, request } from "./api.js";
import { button, byId, caption, el, input, syncList, tinted, toast } from "./dom.js";
import { colourOf } from "./looks.js";

/** @param {string} user @param {string} name */
export const face = (user, name) => tinted(el("i", "face", [...name.replace(/^@/, "")][0]?.toUpperCase() ?? ""), colourOf(user));

export class People {
  #view;
  #editor;
  #visit = { map: "", user: "", nickname: "", token: "" };
  /** @type {{admin_id: string, creator_list: string[]} | undefined} */
  #creators;

  /** @param {import("./view.js").View} view @param {import("./editor.js").Editor} editor */
  constructor(view, editor) {
    this.#view = view;
    this.#editor = editor;
    byId("promote").onclick = () => this.#setCreator(this.#visit.user, true);
    byId("add-creator").onsubmit = (event) => {
      event.preventDefault();
      this.#setCreator(input("new-creator").value.trim(), true);
      input("new-creator").value = "";
    };
  }

  /** @param {import("./connection.js").Visit} visit */
  open(visit) {
    this.#visit = visit;
    this.#creators = undefined;
  }

  async fetchCreators() {
    const visit = this.#visit;
    try {
      const answer = await request("GET", "creator_list", { map_id: visit.map }, visit.token);
      if (visit === this.#visit) this.#creators = answer.message;
      this.show();
    } catch (error) {
      if (!(error instanceof HttpError && error.status === 404)) toast(/** @type {Error} */ (error));
    }
  }

  show() {
    const world = this.#view.live;
    const me = this.#visit;
    const isAdmin = Boolean(credential.get());
    const manages = isAdmin || world.rights.admin;
    byId("add-creator").hidden = byId("promote").hidden = !manages;

    const held = new Map([...world.locks].map(([id, user]) => [user, world.objects.get(id)?.asset || `#${id}`]));
    const others = [...world.avatars.values()].filter(({ user }) => user !== me.user);
    const players = [me, ...others].map(({ user, nickname }) => {
      const details = [user === me.user && "You", nickname !== user && user, held.has(user) && `holding ${held.get(user)}`];
      const detail = details.filter(Boolean).join(" · ");
      return { user, name: nickname || user, detail, colour: colourOf(user), kickable: isAdmin && user !== me.user };
    });
    syncList(byId("player-list"), players, ({ user, name, detail, kickable }) => {
      const kick = () => admin("DELETE", "players", { map: this.#visit.map, user }).catch(toast);
      return el("li", "", face(user, name), caption(name, detail), kickable ? button("small", kick, "Kick") : "");
    });

    const { admin_id: owner = "", creator_list: users = [] } = this.#creators ?? {};
    const creators = users.map((user) => ({ user, owns: user === owner, manages }));
    syncList(byId("creator-list"), creators, ({ user, owns }) => {
      const remove = manages ? button("small", () => this.#setCreator(user, false), "Remove") : "";
      return el("li", "", el("span", "text", el("span", "", user)), owns ? el("span", "pill", "Map admin") : remove);
    });
  }

  /** @param {string} user @param {boolean} creator */
  #setCreator(user, creator) {
    if (this.#view.live.rights.admin) this.#editor.command("ManagerEdit", { target: user, action: creator ? "Add" : "Delete" });
    else admin(creator ? "PUT" : "DELETE", "creators", { map: this.#visit.map, user }).catch(toast);
  }
}
