// Calls to the HTTP routes, and the admin credential, which this tab alone keeps.

import { secretProblem } from "./names.js";
import { sentence } from "./words.js";

/** @typedef {Record<string, string | number | boolean | undefined>} Query */

/** How long a question that is asked again and again may take. A paused server never refuses, it only stays silent. */
export const POLL_WAIT_MS = 3000;

export const credential = {
  get: () => sessionStorage.getItem("credential") ?? "",
  forget: () => sessionStorage.removeItem("credential"),

  /** Keeps the token if the server accepts it. @param {string} token */
  async offer(token) {
    const problem = secretProblem("credential", token);
    if (problem) throw new Error(problem);
    await request("GET", "api/load", {}, token);
    sessionStorage.setItem("credential", token);
  },
};

class HttpError extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** @param {unknown} error @param {number} status */
export const failedWith = (error, status) => error instanceof HttpError && error.status === status;

/** @returns {never} */
function unanswered() {
  throw new Error("The server does not answer.");
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Query} query
 * @param {string} token
 * @param {number} [wait] in milliseconds
 * @returns {Promise<Blob>} the whole answer
 */
export async function request(method, path, query, token, wait) {
  const search = new URLSearchParams(Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]])));
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  const response = await fetch(`${path}?${search}`, { method, headers, signal: wait ? AbortSignal.timeout(wait) : null }).catch(unanswered);
  if (response.ok) return response.blob().catch(unanswered);
  const problem = await response.json().catch(unanswered); // a proxy's page
  throw new HttpError(response.status, sentence(problem.message));
}

/** @param {Blob} answer @returns {Promise<any>} */
export const json = async (answer) => JSON.parse(await answer.text());

/** @param {string} method @param {string} route @param {Query} [query] @param {number} [wait] */
export const admin = (method, route, query = {}, wait) => request(method, `api/${route}`, query, credential.get(), wait).then(json);
