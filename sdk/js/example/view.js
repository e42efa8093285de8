import * as THREE from "three";
import { place } from "./axes.js";

/** @import { Changes, Client } from "mapweave" */
/** @typedef {THREE.Mesh<THREE.BufferGeometry, THREE.MeshLambertMaterial>} Mesh */

const BOX = new THREE.BoxGeometry(), CONE = new THREE.ConeGeometry(0.3, 0.8).rotateX(-Math.PI / 2);

/** A box for each object and a cone for each player. It touches only what a change names. */
export class View {
  scene = new THREE.Scene();
  /** @type {Map<string, Mesh>} */
  boxes = new Map();
  /** @type {Map<string, Mesh>} */
  avatars = new Map();
  #client;

  /** @param {Client} client */
  constructor(client) {
    this.#client = client;
    this.scene.background = new THREE.Color("#eef1f5");
    this.scene.add(new THREE.GridHelper(40, 40, "#99a", "#ccd"), new THREE.HemisphereLight("white", "#445", 3));
  }

  /** @param {Changes} changes */
  update({ objects, locks, players }) {
    const { scene, user } = this.#client;
    for (const id of [...objects, ...locks]) {
      const box = this.#show(this.boxes, id, BOX, scene.world(id)), holder = scene.holder(id);
      box?.material.color.set(String(scene.properties(id).colour ?? "#aaaaaa"));
      box?.material.emissive.set(holder === user ? "#1c3f80" : holder ? "#801c1c" : "black");
    }
    for (const other of players) this.#show(this.avatars, other, CONE, this.#client.players.get(other)?.pose)?.material.color.set("crimson");
  }

  /** The id of the object under a pointer, or "". @param {THREE.Vector2} pointer @param {THREE.Camera} camera */
  pick(pointer, camera) {
    const ray = new THREE.Raycaster();
    ray.setFromCamera(pointer, camera);
    return ray.intersectObjects([...this.boxes.values()])[0]?.object.name ?? "";
  }

  /**
   * Makes, moves or removes a mesh.
   * @param {Map<string, Mesh>} meshes
   * @param {string} name
   * @param {THREE.BufferGeometry} shape
   * @param {Parameters<typeof place>[1] | null | undefined} where
   */
  #show(meshes, name, shape, where) {
    let mesh = meshes.get(name);
    if (!where) {
      mesh?.removeFromParent().material.dispose();
      return void meshes.delete(name);
    }
    if (!mesh) {
      meshes.set(name, (mesh = new THREE.Mesh(shape, new THREE.MeshLambertMaterial())));
      this.scene.add(Object.assign(mesh, { name }));
    }
    place(mesh, where);
    return mesh;
  }
}
