// The form that joins a map.

import { byId, input, onSubmit, say } from "../ui/dom.js";
import { idProblem, secretProblem, userProblem } from "../ui/names.js";
import { offerName, subjectOf, useName, usedNames } from "./identity.js";

/** @typedef {{map: string, user: string, nickname: string, token: string}} Visit */

export class JoinForm {
  #onJoin;
  #named = offerName().then((name) => (input("join-name").value ||= name));

  /** @param {(visit: Visit) => Promise<void>} onJoin */
  constructor(onJoin) {
    this.#onJoin = onJoin;
    input("join-map").value = localStorage.getItem("map") ?? "1";
    input("join-token").value = sessionStorage.getItem("token") ?? "";
    byId("used-names").append(...usedNames().map((name) => new Option(name)));
    onSubmit("join", () => this.join(input("join-map").value.trim()));
  }

  /** @param {string} map */
  suggest(map) {
    input("join-map").value = map;
  }

  /** @param {string} map */
  async join(map) {
    this.suggest(map);
    await this.#named;
    const [nickname, token] = ["join-name", "join-token"].map((id) => input(id).value.trim());
    const subject = subjectOf(token);
    const problem = idProblem("map id", map) || (subject ? idProblem : userProblem)("name", nickname) || secretProblem("token", token);
    say("join-error", problem);
    if (problem) return;
    localStorage.setItem("map", map);
    sessionStorage.setItem("token", token);
    useName(nickname);
    input("join-submit").disabled = true;
    await this.#onJoin({ map, nickname, token, user: subject ?? nickname });
    input("join-submit").disabled = false;
  }
}
