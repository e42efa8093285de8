// The side panel and its tabs.

import { Outline } from "../edit/outline.js";
import { byId } from "../ui/dom.js";
import { Chat } from "./chat.js";
import { History } from "./history.js";
import { People } from "./people.js";

const TABS = ["objects", "people", "chat", "history"];
const POLL_MS = 1500;
const SMALL_SCREEN = "(max-width: 760px), (max-height: 500px)";

export class Panel {
  #people;
  #parts;

  /**
   * @param {import("./desk.js").Desk} desk
   * @param {import("../edit/editor.js").Editor} editor
   * @param {import("../map/view.js").View} view
   * @param {import("./preview.js").Preview} preview
   */
  constructor(desk, editor, view, preview) {
    /** @type {History} */
    this.history = new History(desk, preview, { reveal: () => this.open("history"), onPerson: (user) => this.#people.showMenu(user) });
    this.#people = new People(desk, this.history);
    this.#parts = [new Outline(editor, view), this.#people, new Chat(desk)];
    for (const tab of TABS) byId(`tab-${tab}`).onclick = () => this.open(tab);
    byId("tab-history").hidden = !desk.operator;
    byId("toggle-panel").onclick = () => this.#unfold(Boolean(byId("panel").hidden));
    const timer = setInterval(() => this.refresh(), POLL_MS);
    desk.signal.addEventListener("abort", () => clearInterval(timer));
    document.addEventListener("visibilitychange", () => [this.show(), this.refresh()], { signal: desk.signal }); // a hidden page is not kept up
    this.open("people");
    this.#unfold(!matchMedia(SMALL_SCREEN).matches);
  }

  /** @param {string} chosen */
  open(chosen) {
    for (const tab of TABS) {
      byId(tab).hidden = tab !== chosen;
      byId(`tab-${tab}`).ariaPressed = String(tab === chosen);
    }
    this.#unfold(true);
  }

  /** Shows what the client knows. */
  show() {
    for (const part of this.#parts) part.show();
  }

  /** Fetches what only the HTTP routes know. */
  refresh() {
    this.#people.refresh();
    this.history.refresh();
  }

  /** @param {boolean} shown */
  #unfold(shown) {
    byId("panel").hidden = !shown;
    byId("toggle-panel").ariaExpanded = String(shown);
    this.show();
    this.refresh();
  }
}
