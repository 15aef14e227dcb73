import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-shadow": "error" } },
  { files: ["assets/**"], languageOptions: { globals: globals.browser } },
  // The tests run in Node, and hand some functions to the page.
  { files: ["browser/**"], languageOptions: { globals: { ...globals.node, document: "readonly" } } },
];
