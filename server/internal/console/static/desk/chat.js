// The Chat tab. Messages are not stored, so it has only those since the visitor came.

import { byId, el, input, isSeen, onSubmit } from "../ui/dom.js";
import { dotted, when } from "../ui/format.js";
import { toast } from "../ui/toast.js";

const TOPIC = "chat";
const KEPT = 200;

export class Chat {
  #directory;

  /** @param {import("./desk.js").Desk} desk */
  constructor({ client, directory }) {
    this.#directory = directory;
    byId("chat-log").replaceChildren();
    byId("workspace").classList.remove("unread");
    client.on("message", ({ user, topic, text }) => topic === TOPIC && this.#add(user, text));
    onSubmit("chat-form", () => {
      const text = input("chat-text").value.trim();
      if (!text) return;
      if (!client.sendMessage(TOPIC, text)) return toast("There is no connection, so your message was not sent.");
      input("chat-text").value = "";
      this.#add(client.user, text);
      byId("chat-log").scrollTop = byId("chat-log").scrollHeight;
    });
  }

  show() {
    if (!isSeen("chat") || !byId("workspace").classList.contains("unread")) return;
    byId("workspace").classList.remove("unread");
    byId("chat-log").scrollTop = byId("chat-log").scrollHeight;
  }

  /** @param {string} user @param {string} text */
  #add(user, text) {
    const log = byId("chat-log");
    const follows = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
    const head = el("small", "muted", dotted(this.#directory.name(user), when(Date.now())));
    log.append(el("li", "", this.#directory.face(user), el("div", "words", head, Object.assign(el("p", "", text), { dir: "auto" }))));
    if (log.children.length > KEPT) log.firstElementChild?.remove();
    if (follows) log.scrollTop = log.scrollHeight;
    if (!isSeen("chat")) byId("workspace").classList.add("unread");
  }
}
