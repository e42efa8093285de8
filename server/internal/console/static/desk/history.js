// The History tab: the list of changes.

import { ask } from "../ui/dialog.js";
import { SERVER } from "../ui/directory.js";
import { button, byId, el, isSeen, say, syncList } from "../ui/dom.js";
import { counted, dotted, when } from "../ui/format.js";
import { oneAtATime } from "../ui/timing.js";
import { toast } from "../ui/toast.js";
import { Filter } from "./filter.js";
import { Lines } from "./lines.js";
import { Moments } from "./moments.js";
import { phraseOf } from "./phrases.js";
import { Timeline } from "./timeline.js";

const SPANS = { 10: "The last 10 minutes", 60: "The last hour", 1440: "The last day", all: "All that the history has" };

export class History {
  /** Asks the server for new lines. */
  refresh = oneAtATime(() => this.#fetchNewer());
  #desk;
  #preview;
  #moments;
  #onPerson;
  #timeline;
  /** @type {Lines | undefined} until the filter has been read */
  #lines;
  #aimedAt = false;

  /**
   * @param {import("./desk.js").Desk} desk
   * @param {import("./preview.js").Preview} preview
   * @param {{reveal: () => void, onPerson: (user: string) => Promise<void>}} panel
   */
  constructor(desk, preview, { reveal, onPerson }) {
    this.#desk = desk;
    this.#preview = preview;
    this.#onPerson = onPerson;
    this.#moments = new Moments(desk.visit.map, preview);
    this.#timeline = new Timeline(preview, () => this.#mark(undefined));
    this.filter = new Filter(desk.directory, () => {
      this.#lines = undefined;
      reveal();
    });
    byId("change-list").replaceChildren();
    byId("older").hidden = byId("newer").hidden = true;
    byId("change-list").onpointerenter = byId("change-list").onpointerleave = (event) => (this.#aimedAt = event.type === "pointerenter");
    byId("older").onclick = () => this.#lines?.fetchOlder().then(() => this.show(), toast);
    byId("newer").onclick = () => {
      this.#lines?.admit();
      byId("history").scrollTop = 0;
      this.show();
    };
  }

  /** @param {string} user */
  askRevert(user) {
    return ask({
      title: `Take back the changes of ${this.#desk.directory.name(user)}`,
      text: "You see the result before anything changes.",
      fields: [{ name: "minutes", label: "Which ones", value: "60", choices: SPANS }],
      verb: "Preview",
      run: ({ minutes }) => this.#preview.showRevert(user, minutes === "all" ? {} : { at: Date.now() - 60_000 * Number(minutes) }),
    });
  }

  /** New lines wait behind a button while the visitor previews a moment, reads further down or is about to click a line. */
  show() {
    const lines = this.#lines;
    if (!lines) return;
    if (!this.#preview.active && !this.#aimedAt && byId("history").scrollTop === 0) lines.admit();
    const { directory } = this.#desk;
    syncList(byId("change-list"), lines.shown.map((line) => ({ ...line, name: directory.nickname(line.user) })), (line) => this.#row(line));
    say("newer", `↑ ${counted(lines.news, "new change")}`);
    byId("newer").hidden = lines.news === 0;
    byId("older").hidden = !lines.next;
    if (this.#preview.active) return;
    this.#mark(undefined);
    this.#timeline.span(lines.span);
  }

  async #fetchNewer() {
    const { directory, signal, visit } = this.#desk;
    if (!isSeen("history")) return;
    try {
      if (!this.#lines) {
        byId("change-list").replaceChildren();
        say("history-note", "Loading…");
      }
      const lines = (this.#lines ??= new Lines({ map: visit.map, ...this.filter.read() }));
      await Promise.all([lines.fetchNewer(), this.#moments.refresh()]);
      if (signal.aborted) return;
      for (const { user } of lines.shown) directory.note(user);
      this.show();
      say("history-note", lines.shown.length ? "" : "No changes found.");
    } catch (error) {
      say("history-note", /** @type {Error} */ (error).message);
    }
  }

  /** @param {import("./lines.js").Line & {name: string}} line */
  #row(line) {
    const { seq, firstSeq, at, user, name, action, object, asset, objects } = line;
    /** @param {number} moment */
    const preview = (moment) => () => {
      this.#timeline.point(at);
      this.#mark(row);
      this.#preview.showMoment({ seq: moment });
    };
    const person = button("icon", () => this.#onPerson(user).catch(toast), this.#desk.directory.face(user));
    person.title = person.ariaLabel = `Manage ${this.#desk.directory.name(user)}`;
    const detail = el("small", "muted", dotted(when(at), user !== SERVER && `user ${user}`, objects === 1 && asset && `#${object}`));
    const words = button("words", preview(seq), el("span", "", el("b", "", el("bdi", "", name)), ` ${phraseOf(line)}`), detail);
    words.title = "Preview the map just after this";
    const before = button("small", preview(firstSeq - 1), "Before");
    before.title = "Preview the map just before this";
    const row = el("li", "", person, words, before);
    row.dataset.action = action;
    return row;
  }

  /** @param {HTMLElement | undefined} current */
  #mark(current) {
    byId("change-list").querySelector("[aria-current]")?.removeAttribute("aria-current");
    current?.setAttribute("aria-current", "true");
  }
}
