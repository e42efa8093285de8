// Chooses between the first screen and an open map.

import { credential } from "./api.js";
import { byId } from "./dom.js";
import { Home } from "./home.js";
import { Workspace } from "./workspace.js";

const home = new Home(openMap);
/** Exported for the browser tests, which compare its scene with the server's. */
export const workspace = new Workspace(showHome);

/** @param {import("./connection.js").Visit} visit */
function openMap(visit) {
  sessionStorage.setItem("open", visit.map);
  history.replaceState(null, "", `#${new URLSearchParams({ map: visit.map })}`);
  document.title = `Map ${visit.map} · Mapweave`;
  home.hide();
  workspace.open(visit);
}

/** @param {string} reason why the map closed, if the visitor did not close it */
function showHome(reason) {
  sessionStorage.removeItem("open");
  history.replaceState(null, "", location.pathname);
  document.title = "Mapweave";
  home.show(reason);
}

async function followLink() {
  const link = new URLSearchParams(location.hash.slice(1));
  const [token, map] = [link.get("admin"), link.get("map")];
  history.replaceState(null, "", location.pathname);
  workspace.close();

  // Any site can link here, so a link joins by itself only on a reload, or if it holds the credential.
  let trusted = map === sessionStorage.getItem("open");
  if (token) {
    await credential.offer(token).then(
      () => (trusted = true),
      (error) => (byId("sign-in-error").textContent = error.message),
    );
  }
  showHome("");
  if (map) home.suggest(map);
  if (map && trusted) home.join();
}

addEventListener("hashchange", followLink);
followLink();
