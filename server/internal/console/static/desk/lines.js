// The lines of history that have been fetched, newest first. New ones join them, and no page is lost by that.

import { admin } from "../ui/api.js";

/**
 * @typedef {{seq: number, firstSeq: number, at: number, user: string, action: string, label: string, object: string, asset: string, objects: number}} Line
 * @typedef {{changes: Line[], next: number, first: number, last: number}} Page
 */

const PAGE = 50;
export const LARGEST_PAGE = 1000;

/** A drag or a gesture that goes on comes again with a later end. @param {Line} line */
const keyOf = ({ firstSeq, user }) => `${firstSeq};${user}`;

export class Lines {
  /** @type {Line[]} */
  shown = [];
  /** @type {Line[]} Newer than the shown ones, and held back. */
  waiting = [];
  /** Where the next older page begins, or zero at the end. */
  next = 0;
  /** The times of the map's oldest and newest record. */
  span = { first: 0, last: 0 };
  #query;

  /** @param {import("../ui/api.js").Query} query */
  constructor(query) {
    this.#query = query;
  }

  /** How many of the waiting lines do more than extend a shown one. */
  get news() {
    const shown = new Set(this.shown.map(keyOf));
    return this.waiting.filter((line) => !shown.has(keyOf(line))).length;
  }

  async fetchNewer() {
    const newest = (this.waiting[0] ?? this.shown[0])?.seq ?? 0;
    /** @param {Page} page */
    const leavesGap = ({ changes, next }) => next > 0 && changes.every(({ seq }) => seq > newest);
    let page = await this.#fetch({ limit: PAGE });
    if (newest > 0 && leavesGap(page)) page = await this.#fetch({ limit: LARGEST_PAGE });
    this.span = page;
    if (newest > 0 && !leavesGap(page)) this.waiting = merged(page.changes.filter(({ seq }) => seq > newest), this.waiting);
    else [this.shown, this.waiting, this.next] = [page.changes, [], page.next];
  }

  async fetchOlder() {
    const before = this.next;
    const page = await this.#fetch({ before, limit: PAGE });
    if (before > 0 && before === this.next) [this.shown, this.next] = [merged(this.shown, page.changes), page.next];
  }

  admit() {
    [this.shown, this.waiting] = [merged(this.waiting, this.shown), []];
  }

  /** @param {import("../ui/api.js").Query} paging @returns {Promise<Page>} */
  #fetch(paging) {
    return admin("GET", "history", { ...this.#query, ...paging });
  }
}

/** @param {Line[]} newer @param {Line[]} older */
function merged(newer, older) {
  const ends = new Map(newer.map((line) => [keyOf(line), line.seq]));
  return [...newer, ...older.filter((line) => (ends.get(keyOf(line)) ?? 0) <= line.seq)];
}
