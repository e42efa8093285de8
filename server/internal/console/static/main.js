// Chooses between the first screen and an open map, which is an entry of its own in the browser's history.

import { Home } from "./home/home.js";
import { ignoreRepeats } from "./ui/clicks.js";
import { closeDialogs } from "./ui/dialog.js";
import { toast } from "./ui/toast.js";

/** Most of the code, which goes on loading while the visitor fills in the form. */
const editorCode = import("./workspace.js").catch(() => undefined);
const home = new Home(openMap);
/** @type {import("./workspace.js").Workspace | undefined} Exported for the browser tests, which compare its scene with the server's. */
export let workspace;

/** @param {string} map */
function enter(map) {
  if (history.state?.map !== map) history.pushState({ map }, "", `#${new URLSearchParams({ map })}`);
}

/** @param {import("./home/join-form.js").Visit} visit */
async function openMap(visit) {
  const { Workspace } = (await editorCode) ?? {};
  if (!Workspace) return showHome("The page has not loaded whole. Reload it.");
  enter(visit.map);
  document.title = `Map ${visit.map} · Mapweave`;
  home.hide();
  workspace?.close();
  workspace = new Workspace(visit, showHome);
}

/** @param {string} reason why the map closed, if the visitor did not close it */
function showHome(reason) {
  history.replaceState(null, "", location.pathname);
  document.title = "Mapweave";
  closeDialogs();
  toast("");
  workspace?.close();
  workspace = undefined;
  home.show(reason);
}

async function followAddress() {
  const link = new URLSearchParams(location.hash.slice(1));
  const [token, map] = [link.get("admin"), link.get("map")];
  if (workspace && !(await workspace.mayLeave())) return enter(workspace.map);

  // Any site can link here, so a link joins by itself only if this page made it, or if it holds the credential.
  if (map && history.state?.map === map) return home.form.join(map).then(() => workspace ?? home.show(""));
  showHome("");
  if (map) home.form.suggest(map);
  if (token && (await home.signIn(token)) && map) home.form.join(map);
}

ignoreRepeats();
addEventListener("popstate", followAddress);
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
followAddress();
