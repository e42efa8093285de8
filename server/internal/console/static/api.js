// Calls to the HTTP routes, and the admin credential, which this tab alone keeps.

export const credential = {
  get: () => sessionStorage.getItem("credential") ?? "",
  forget: () => sessionStorage.removeItem("credential"),

  /** Keeps the token if the server accepts it. @param {string} token */
  async offer(token) {
    await request("GET", "api/load", {}, token);
    sessionStorage.setItem("credential", token);
  },
};

export class HttpError extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {Record<string, string | number>} query
 * @param {string} token
 * @returns {Promise<any>} the answer's JSON
 */
export async function request(method, path, query, token) {
  const search = new URLSearchParams(Object.entries(query).map(([name, value]) => [name, String(value)]));
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  const response = await fetch(`${path}?${search}`, { method, headers }).catch(() => {
    throw new Error("The server does not answer.");
  });
  if (response.ok) return response.json();
  const problem = await response.json().catch(() => ({ message: response.statusText }));
  throw new HttpError(response.status, problem.message);
}

/** @param {string} method @param {string} route @param {Record<string, string | number>} [query] */
export const admin = (method, route, query = {}) => request(method, `api/${route}`, query, credential.get());
