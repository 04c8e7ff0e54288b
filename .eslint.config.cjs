// For scripts/lint-js, which installs these modules outside the tree.
const js = require("@eslint/js");
const globals = require("globals");

const pages = "referee/internal/show/page/assets/*.js";

module.exports = [
  { ignores: ["bin/", "dist/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-eval": "error" } },
  { ignores: [pages], languageOptions: { sourceType: "commonjs", globals: globals.node } },
  {
    files: [pages],
    languageOptions: { sourceType: "script", globals: globals.browser },
    rules: {
      // These scripts share one scope, which tsc checks as a whole.
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
      // Bots' names and stderr must stay text.
      "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }))],
    },
  },
];
