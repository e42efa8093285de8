const MAX_ID_BYTES = 128;

/**
 * Says what the server has against the id of a map, an object, an asset or a type, or "" if nothing.
 * The answer reads on from the id's name: "is empty".
 * @param {string} id
 */
export function checkId(id) {
  if (!id) return "is empty";
  if (new TextEncoder().encode(id).length > MAX_ID_BYTES) return `is longer than ${MAX_ID_BYTES} bytes`;
  return /[$;\p{Cc}]/u.test(id) ? "holds '$', ';' or a control character" : "";
}

/** Is checkId for a user. @param {string} id */
export const checkUser = (id) => (id.startsWith("@") ? "starts with '@', which is reserved for the server" : checkId(id));
