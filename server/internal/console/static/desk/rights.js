// Who has which role on a map, and who is banned. An operator reads the admin API, and anyone else the creator list.

import { admin, failedWith, json, request } from "../ui/api.js";

/**
 * @typedef {{user: string, until: number, reason: string, everywhere: boolean}} Ban
 * @typedef {{owner: string, listed: Map<string, string>, present: Map<string, string>, bans: Ban[]}} Rights
 *   listed has the roles that the map gives, and present those that its players have in effect
 */

/** @type {Rights} */
export const NO_RIGHTS = { owner: "", listed: new Map(), present: new Map(), bans: [] };

/** @param {{user: string, role: string}[]} people */
const byUser = (people) => new Map(people.map(({ user, role }) => [user, role]));

/** @param {import("./desk.js").Desk} desk @returns {Promise<Rights>} */
export async function fetchRights({ visit: { map, token }, operator }) {
  if (!operator) {
    const answer = await request("GET", "creator_list", { map_id: map }, token).then(json, (error) => (failedWith(error, 404) ? {} : Promise.reject(error)));
    /** @type {{admin_id?: string, creator_list?: string[]}} */
    const { admin_id: owner = "", creator_list: users = [] } = answer.message ?? {};
    return { ...NO_RIGHTS, owner, listed: new Map(users.map((user) => [user, "creator"])) };
  }
  /** @param {boolean} everywhere @returns {Promise<Ban[]>} */
  const bans = async (everywhere) => (await admin("GET", "bans", everywhere ? { everywhere } : { map })).map((/** @type {Ban} */ ban) => ({ ...ban, everywhere }));
  const [roles, players, here, everywhere] = await Promise.all([admin("GET", "roles", { map }), admin("GET", "players", { map }), bans(false), bans(true)]);
  const owner = roles.find((/** @type {{owner: boolean}} */ role) => role.owner)?.user ?? "";
  return { owner, listed: byUser(roles), present: byUser(players), bans: [...here, ...everywhere] };
}
