// Writes api.d.ts and src/operations.js from openapi.yaml. With --check, it only fails if they are stale.

import { readFileSync, writeFileSync } from "node:fs";
import openapiTS, { astToString } from "openapi-typescript";

const HEADER = "// Made from openapi.yaml by `npm run generate`.\n\n";
const here = (name) => new URL(name, import.meta.url);

const tree = await openapiTS(here("../../openapi.yaml"), { defaultNonNullable: false });
const rows = [];
for (const path of tree.find((node) => node.name?.text === "paths").members) {
  for (const { name, type } of path.type.members) {
    // A method that the path has is typed as operations["itsName"].
    const operation = type.indexType?.literal.text;
    if (operation) rows.push(`  ${operation}: "${name.text.toUpperCase()} ${path.name.text}",\n`);
  }
}
const files = {
  "api.d.ts": HEADER + astToString(tree),
  "src/operations.js": `${HEADER}export const OPERATIONS = {\n${rows.join("")}};\n`,
};

for (const [name, text] of Object.entries(files)) {
  if (!process.argv.includes("--check")) writeFileSync(here(name), text);
  else if (readFileSync(here(name), "utf8") !== text) {
    console.error(`${name} is stale. Run \`npm run generate\` in clients/javascript.`);
    process.exitCode = 1;
  }
}
