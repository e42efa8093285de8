// For the type checker: the server puts the JavaScript client in this folder.
export * from "../../../../../sdk/js/src/index.js";
