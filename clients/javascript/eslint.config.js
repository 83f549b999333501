import js from "@eslint/js";

const globals = (...names) => ({ globals: Object.fromEntries(names.map((name) => [name, "readonly"])) });

export default [
  { ignores: ["types"] },
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "prefer-const": "error" } },
  // Only what browsers, Node and React Native all have.
  { languageOptions: globals("AbortController", "Request", "clearTimeout", "fetch", "setTimeout") },
  { files: ["generate.js"], languageOptions: globals("URL", "console", "process") },
  // The page's files that begin with `// @ts-check`, in which `tsc` finds the names that are not defined.
  { files: ["service/page/**"], rules: { "no-undef": "off" } },
];
