export { Batch } from "./batch.js";
export { Client, connect } from "./client.js";
export { IDENTITY, compose, dragged, toLocal } from "./geometry.js";
export { checkId, checkUser } from "./names.js";
export { Limits } from "./protocol.js";
export { Refusal } from "./refusal.js";
export { Scene, sceneOf } from "./scene.js";

/** @typedef {import("./batch.js").NewObject} NewObject */
/** @typedef {import("./drag.js").Drag} Drag */
/** @typedef {import("./geometry.js").Motion} Motion */
/** @typedef {import("./geometry.js").Transform} Transform */
/** @typedef {import("./objects.js").MapObject} MapObject */
/** @typedef {import("./options.js").Options} Options */
/** @typedef {import("./options.js").Socket} Socket */
/** @typedef {import("./outbox.js").Answer} Answer */
/** @typedef {import("./players.js").Player} Player */
/** @typedef {import("./players.js").Pose} Pose */
/** @typedef {import("./protocol.js").Vector} Vector */
/** @typedef {import("./scene.js").Copied} Copied */
/** @typedef {import("./session.js").Changes} Changes */
/** @typedef {import("./session.js").Events} Events */
/** @typedef {import("./session.js").Message} Message */
/** @typedef {import("./session.js").Rights} Rights */
/** @typedef {import("./session.js").Status} Status */
