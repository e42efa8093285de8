// What the parts of the side panel share about an open map.

/**
 * @typedef {object} Desk
 * @property {import("../home/join-form.js").Visit} visit
 * @property {import("../sdk/index.js").Client} client
 * @property {import("../ui/directory.js").Directory} directory
 * @property {boolean} operator whether the visitor has the admin credential
 * @property {AbortSignal} signal ends when the map is closed
 */

export {};
