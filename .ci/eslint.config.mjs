// Run from the repository's root.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error", "no-implied-eval": "error" } },
  { files: ["server/internal/console/**"], languageOptions: { globals: globals.browser } },
  { files: ["sdk/js/src/**"], languageOptions: { globals: globals["shared-node-browser"] } },
  { files: ["sdk/js/example/**"], languageOptions: { globals: globals.browser } },
  { files: ["sdk/testdata/**"], languageOptions: { globals: globals.node } },
  { ignores: ["sdk/js/types"] },
  // Generated, with a codec for every type that the schema may come to use.
  { files: ["**/protocol.js"], rules: { "no-unused-vars": "off", "preserve-caught-error": "off" } },
  { files: ["bench/**"], languageOptions: { globals: globals.node } },
];
