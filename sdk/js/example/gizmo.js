import { IDENTITY } from "mapweave";
import { Object3D, Vector3 } from "three";
import { TransformControls } from "three/addons/controls/TransformControls.js";
import { flipped, place, rotationOf } from "./axes.js";

/** @import { Client, Drag } from "mapweave" */

/** Handles at the middle of the selection. They start each drag unturned, so their transform is its motion. */
export class Gizmo {
  #client;
  #handle = new Object3D();
  #pivot = new Vector3();
  /** @type {Drag | undefined} */
  #drag;

  /** @param {Client} client @param {import("three").Scene} scene @param {import("three").Camera} camera @param {HTMLElement} canvas */
  constructor(client, scene, camera, canvas) {
    this.#client = client;
    this.controls = new TransformControls(camera, canvas);
    scene.add(this.#handle, this.controls.getHelper());
    this.controls.addEventListener("mouseDown", () => (this.#drag = client.beginDrag(this.#pivot)));
    this.controls.addEventListener("objectChange", () => this.#drag?.to({
      translation: new Vector3().copy(flipped(this.#handle.position)).sub(this.#pivot),
      rotation: rotationOf(this.#handle),
      scale: this.#handle.scale,
    }));
    this.controls.addEventListener("mouseUp", () => {
      this.#drag?.drop();
      this.#drag = undefined;
      this.update();
    });
    addEventListener("keydown", ({ key }) => key === "Escape" && this.#drag?.cancel());
  }

  update() {
    if (this.#drag) return;
    const { scene, selection } = this.#client;
    if (!selection.size) return void this.controls.detach();
    this.#pivot.set(0, 0, 0);
    for (const id of selection) this.#pivot.add((scene.world(id) ?? IDENTITY).position);
    place(this.#handle, { ...IDENTITY, position: this.#pivot.divideScalar(selection.size) });
    this.controls.attach(this.#handle);
  }
}
