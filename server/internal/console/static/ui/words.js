// The server's refusals, in the words of the page.

import { when } from "./format.js";

/** @type {Record<string, string>} Codes that are not here keep the server's own sentence. */
const SENTENCES = {
  unreachable: "The server does not answer.",
  kicked: "You were removed from the map.",
  taken_over: "You joined under this name somewhere else, so this tab has left. Give each tab its own name.",
  private: "This map is private. Ask its owner to invite you.",
  no_map: "There is no such map, and you may not make one.",
  map_deleted: "This map has been deleted.",
  map_full: "This map is full.",
  server_full: "The server is full.",
  too_many_maps: "The server cannot open another map now.",
  token_missing: "This server needs a token. Paste yours under “I have a token”.",
  token_expired: "Your token has expired. Get a new one.",
  token_other_map: "Your token is for another map.",
  not_creator: "Only creators can edit this map.",
  not_admin: "Only the map's admins can do that.",
  not_holder: "You no longer hold that selection.",
  not_joined: "The connection was interrupted, so that was not done.",
  refused_earlier: "One of your edits was refused while the connection was down.",
  drag_over: "Your drag was interrupted.",
  deleted: "Someone has deleted that object.",
  unknown_object: "That object is no longer on the map.",
  admin_stays: "An admin of the map cannot be removed.",
  too_many_objects: "This map cannot hold more objects.",
  too_many_creators: "This map cannot have more creators.",
  map_too_large: "This map cannot grow any larger.",
  flat_parent: "Its group has a scale of zero. Give the group a size first.",
  changed_since: "Someone has changed that since, so this step is skipped.",
  store_away: "The server cannot save at the moment, so that was not done.",
  rate_limited: "That was too much at once. Try again in a moment.",
  overloaded: "The server is too busy. Try again in a moment.",
};

const UTC_TIME = /\d{4}-[01]\d-[0-3]\dT[\d:]{8}Z/g;

/** Turns the server's words into a sentence, with its times in the visitor's zone. @param {string} text */
export const sentence = (text) =>
  text.replace(UTC_TIME, (time) => (Date.parse(time) ? when(Date.parse(time)) : time)).replace(/^./u, (first) => first.toUpperCase()).replace(/(?<![.?!])$/, ".");

/** @param {{code: string, message: string}} refusal */
export const explain = ({ code, message }) => SENTENCES[code] ?? sentence(message.replace(/^change \d+: /, ""));
