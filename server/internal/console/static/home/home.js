// The first screen: joining, signing in, and whether the server is there.

import { POLL_WAIT_MS, admin, credential, failedWith, request } from "../ui/api.js";
import { byId, input, isSeen, onSubmit, say } from "../ui/dom.js";
import { oneAtATime } from "../ui/timing.js";
import { JoinForm } from "./join-form.js";
import { LoadTiles } from "./load.js";
import { MapList } from "./map-list.js";

const POLL_MS = 1000;

export class Home {
  form;
  #load = new LoadTiles(byId("load"));
  #poll = oneAtATime(() => this.#look());
  #maps = new MapList((map) => this.form.join(map), this.#poll);

  /** @param {(visit: import("./join-form.js").Visit) => Promise<void>} onJoin */
  constructor(onJoin) {
    this.form = new JoinForm(onJoin);
    onSubmit("sign-in", () => this.signIn(input("credential").value.trim()));
    byId("sign-out").onclick = () => this.#signOut("");
    setInterval(this.#poll, POLL_MS);
  }

  /** @param {string} error */
  show(error) {
    byId("home").hidden = false;
    say("join-error", error);
    this.#showAccess();
  }

  hide() {
    byId("home").hidden = true;
  }

  /** @param {string} token @returns {Promise<boolean>} whether the server accepts it */
  async signIn(token) {
    const problem = await credential.offer(token).then(() => "", (error) => error.message);
    input("credential").value = "";
    say("sign-in-error", problem);
    this.#showAccess();
    return !problem;
  }

  /** @param {string} error */
  #signOut(error) {
    credential.forget();
    say("sign-in-error", error);
    this.#showAccess();
  }

  #showAccess() {
    const isAdmin = Boolean(credential.get());
    byId("sign-in").hidden = byId("join-hint").hidden = isAdmin;
    for (const id of ["load", "maps", "sign-out", "operator-hint"]) byId(id).hidden = !isAdmin;
    this.#poll();
  }

  async #look() {
    if (!isSeen("join")) return;
    try {
      if (credential.get()) {
        this.#load.add(await admin("GET", "load", {}, POLL_WAIT_MS));
        this.#maps.show(await admin("GET", "maps", {}, 3 * POLL_WAIT_MS));
      } else await request("GET", "healthz", {}, "", POLL_WAIT_MS);
      say("outage", "");
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      if (failedWith(error, 401)) return this.#signOut(message);
      say("outage", message);
      this.#load.clear();
      this.#maps.doubt();
    }
  }
}
