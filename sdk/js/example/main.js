import { Batch, Client } from "mapweave";
import { PerspectiveCamera, Vector2, WebGLRenderer } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { flipped, rotationOf } from "./axes.js";
import { Gizmo } from "./gizmo.js";
import { View } from "./view.js";

const OUTLINE_ROWS = 300, CLICK_PIXELS = 5;

const $ = (/** @type {string} */ selector) => /** @type {HTMLInputElement} */ (document.querySelector(selector));
const query = new URLSearchParams(location.search), canvas = $("canvas");

export const client = new Client({ url: query.get("url") ?? "http://localhost:8060", map: query.get("map") ?? "example", user: query.get("user") ?? "ann" });
export const camera = new PerspectiveCamera(), view = new View(client);
const renderer = new WebGLRenderer({ canvas, antialias: true });
const gizmo = new Gizmo(client, view.scene, camera, canvas), orbit = new OrbitControls(camera, canvas);

let due = false;
function drawSoon() {
  if (due) return;
  due = true;
  requestAnimationFrame((now) => {
    const gliding = client.animate(now);
    renderer.render(view.scene, camera);
    due = false;
    if (gliding) drawSoon();
  });
}

/** @param {string} id "" for none. @param {boolean} adds */
function select(id, adds) {
  if (!adds) client.setSelection(id ? [id] : []);
  else if (client.selection.has(id)) client.removeFromSelection([id]);
  else if (id) client.addToSelection([id]);
}

function showOutline() {
  const { scene } = client, rows = /** @type {HTMLElement[]} */ ([]);
  const list = (/** @type {string} */ id, /** @type {number} */ depth) => {
    if (rows.length === OUTLINE_ROWS) return;
    const row = document.createElement("button");
    row.textContent = `${scene.objects.get(id)?.asset} ${id.slice(-3)} ${scene.holder(id)}`;
    row.ariaPressed = String(client.selection.has(id));
    row.style.paddingLeft = `${8 + 16 * depth}px`;
    row.onclick = (event) => select(id, event.shiftKey);
    rows.push(row);
    for (const child of scene.children(id)) list(child, depth + 1);
  };
  for (const { id, parent } of scene.objects.values()) if (!parent) list(id, 0);
  $("#outline").replaceChildren(...rows);
}

function showStatus() {
  const others = Array.from(client.players.values(), (player) => player.nickname).join(", ") || "nobody";
  $("#status").value = client.error?.message ?? `${client.status} with ${others}, ${client.unconfirmed} unsaved`;
}

client.on("change", (changes) => {
  view.update(changes);
  gizmo.update();
  if (changes.objects.size || changes.locks.size) showOutline();
  showStatus();
  drawSoon();
});
client.on("status", showStatus);
client.on("refusal", ({ message }) => ($("#notice").value = message));
addEventListener("beforeunload", (event) => client.unconfirmed && event.preventDefault());

/** @param {string} label @param {Iterable<string>} ids @param {(batch: Batch, id: string) => Batch} change */
const edit = (label, ids, change) => client.apply([...ids].reduce(change, new Batch(label)));

$("#add").onclick = () => {
  const id = client.newId(), position = { x: 1.5 * (client.scene.objects.size % 8), y: 0.5, z: 0 };
  client.apply(new Batch("Add").create(id, { asset: "box", position, properties: { colour: $("#colour").value } }));
  client.setSelection([id]);
};
$("#duplicate").onclick = () => client.duplicate({ x: 0, y: 0, z: 1.5 });
$("#delete").onclick = () => edit("Delete", client.scene.topmost(client.selection), (batch, id) => batch.delete(id));
$("#attach").onclick = () => {
  const [parent, ...rest] = client.selection;
  edit("Attach", rest, (batch, id) => batch.setParent(id, parent));
};
$("#detach").onclick = () => edit("Detach", client.selection, (batch, id) => batch.setParent(id, ""));
$("#colour").onchange = () => edit("Paint", client.selection, (batch, id) => batch.set(id, "colour", $("#colour").value));
$("#undo").onclick = () => client.undo();
$("#redo").onclick = () => client.redo();
$("#mode").onchange = () => gizmo.controls.setMode(/** @type {"translate"} */ ($("#mode").value));
$("#invite").onclick = () => client.players.forEach(({ user }) => client.setCreator(user, true));

/** @type {Vector2 | undefined} Where a press began. */
let pressed;
canvas.onpointerdown = ({ offsetX, offsetY }) => (pressed = new Vector2(offsetX, offsetY));
canvas.onpointerup = ({ offsetX, offsetY, shiftKey }) => {
  if (!pressed || pressed.distanceTo(new Vector2(offsetX, offsetY)) > CLICK_PIXELS) return;
  select(view.pick(new Vector2((2 * offsetX) / canvas.clientWidth - 1, 1 - (2 * offsetY) / canvas.clientHeight), camera), shiftKey);
};

gizmo.controls.addEventListener("change", drawSoon);
gizmo.controls.addEventListener("dragging-changed", ({ value }) => (orbit.enabled = !value));
orbit.addEventListener("change", () => {
  client.move(flipped(camera.position), rotationOf(camera));
  client.lookAt(flipped(orbit.target));
  drawSoon();
});
camera.position.set(3, 6, 10);
orbit.update();

new ResizeObserver(() => {
  renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
  camera.aspect = canvas.clientWidth / canvas.clientHeight;
  camera.updateProjectionMatrix();
  drawSoon();
}).observe(canvas);
