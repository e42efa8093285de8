// Says what a restore or a revert will do, keeps that up to date while players go on editing, and then does it.

import { admin } from "../ui/api.js";
import { ask } from "../ui/dialog.js";
import { el, syncList } from "../ui/dom.js";
import { counted, listed } from "../ui/format.js";
import { oneAtATime } from "../ui/timing.js";
import { toast } from "../ui/toast.js";
import { LARGEST_PAGE } from "./lines.js";
import { isEdit } from "./phrases.js";

/**
 * @typedef {import("./desk.js").Desk} Desk
 * @typedef {import("./lines.js").Line} Line
 * @typedef {{object: string, asset: string, reason: string, lastBy: string}} Left
 * @typedef {{created: number, moved: number, deleted: number, lost: string[], lostCount: number, left: Left[], leftCount: number}} Report
 */

const REFRESH_MS = 1000;

/** @param {Report} report */
function outcome({ created, moved, deleted, lost, lostCount }) {
  const losses = lostCount ? ` ${counted(lostCount, "object")} that only the map server knew cannot come back: ${listed(lost, lostCount)}.` : "";
  return `${created.toLocaleString()} brought back, ${moved.toLocaleString()} changed, ${deleted.toLocaleString()} removed.${losses}`;
}

/**
 * Asks at once, so that nothing behind the question can be clicked while the report is on its way.
 * @param {Desk} desk
 * @param {{title: string, verb: string, route: string, query: import("../ui/api.js").Query}} deed
 * @param {(report: Report) => Promise<string[]> | string[]} describe
 */
function confirm({ client, visit }, { title, verb, route, query }, describe) {
  const text = el("div", "stack", el("p", "", "Finding out what this would change…"));
  let described = -1;
  async function update() {
    const { seq } = client;
    if (seq === described) return;
    const report = await admin("POST", route, { map: visit.map, ...query, dryRun: true });
    const paragraphs = [...(await describe(report)), `Objects: ${outcome(report)}`, "You can reverse it later: it becomes a line in History, with a Before button."];
    syncList(text, paragraphs, (words) => el("p", "", words));
    described = seq;
  }
  const ready = update();
  const timer = setInterval(oneAtATime(() => ready.then(update).catch(toast)), REFRESH_MS);
  const run = async () => toast(`Done: ${outcome(await admin("POST", route, { map: visit.map, ...query }))}`);
  return ask({ title, text, verb, danger: true, ready, run }).finally(() => clearInterval(timer));
}

/** @param {Desk} desk @param {number} seq to go back to @param {number} liveSeq where the map was when the preview began */
export function confirmRestore(desk, seq, liveSeq) {
  /** @param {Line[]} lines */
  const work = (lines) => `${counted(lines.length, "change")} by ${listed([...new Set(lines.map(({ user }) => desk.directory.name(user)))])}`;
  return confirm(desk, { title: "Restore this moment for everyone?", verb: "Restore", route: "restore", query: { seq } }, async () => {
    /** @type {import("./lines.js").Page} */
    const { changes, next } = await admin("GET", "history", { map: desk.visit.map, limit: LARGEST_PAGE });
    const undone = changes.filter((line) => line.seq > seq && isEdit(line));
    const unseen = undone.filter((line) => line.seq > liveSeq);
    if (undone.length === 0) return [];
    const lost = `This takes back ${next > seq + 1 ? "more than " : ""}${work(undone)}.`;
    return unseen.length > 0 ? [lost, `That includes ${work(unseen)} made while you were previewing.`] : [lost];
  });
}

/** @param {Desk} desk @param {string} user @param {import("../ui/api.js").Query} since */
export function confirmRevert(desk, user, since) {
  /** @param {Left} left */
  const name = ({ object, asset, lastBy }) => `${asset || "object"} #${object}${lastBy && ` (last changed by ${desk.directory.name(lastBy)})`}`;
  const deed = { title: `Take back the changes of ${desk.directory.name(user)}?`, verb: "Take back", route: "revert", query: { user, ...since } };
  return confirm(desk, deed, ({ left, leftCount }) => [
    "Everyone else's work stays.",
    ...(leftCount ? [`Some of theirs stays too, on ${counted(leftCount, "object")}: ${listed(left.map(name), leftCount)}.`] : []),
  ]);
}
