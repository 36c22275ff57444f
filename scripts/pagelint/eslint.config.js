import js from "@eslint/js";
import globals from "globals";

// Whatever parses text as HTML. Names and snippets come from files that anyone may have written.
const parsers = [
  "innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "parseHTMLUnsafe",
  "createContextualFragment", "parseFromString", "srcdoc",
];
const message = "Build elements with dom.js, so that text stays text.";

export default [
  { ignores: ["**/vendor/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ["error", "smart"],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-new-func": "error",
      "no-restricted-properties": [
        "error",
        ...parsers.map((property) => ({ property, message })),
        ...["write", "writeln"].map((property) => ({ object: "document", property, message })),
      ],
      "no-script-url": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
