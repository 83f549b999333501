import js from "@eslint/js";

const globals = (...names) => ({ globals: Object.fromEntries(names.map((name) => [name, "readonly"])) });

export default [
  { ignores: ["types"] },
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "prefer-const": "error" } },
  // Only what browsers, Node and React Native all have.
  { languageOptions: globals("AbortController", "Request", "clearTimeout", "fetch", "setTimeout") },
  { files: ["generate.js"], languageOptions: globals("URL", "console", "process") },
  // The support console, which `check:console` lints from the root of the repository.
  {
    files: ["service/page/{console,people}/**"],
    languageOptions: globals(
      "AbortSignal",
      "Event",
      "addEventListener",
      "dispatchEvent",
      "document",
      "location",
    ),
    rules: {
      // The page's modules that it imports have no types, so `tsc` checks only the files that ask for it.
      "no-restricted-syntax": [
        "error",
        { selector: 'Program:not([comments.0.value=" @ts-check"])', message: "Begin with // @ts-check." },
      ],
    },
  },
];
