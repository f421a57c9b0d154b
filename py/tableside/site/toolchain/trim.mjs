// Writes a copy of Pyodide, with a smaller wasm and smaller glue if it is the build that the
// trimmers know. Usage: trim.mjs JOB.json

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

import { trimGlue } from "./trim/glue.mjs";
import { trimWasm } from "./trim/wasm.mjs";

// The glue's patterns and the wasm's addresses were worked out for this one build.
const KNOWN = "8f933e436e4cb65def4c780d4827c3096b5ce5889685aeeec2430088e1648c36";

const job = JSON.parse(readFileSync(process.argv[2], "utf8"));
const mapValues = (object, change) => Object.fromEntries(Object.entries(object).map(([key, it]) => [key, change(it)]));

function trimmed({ pyodide, glue, wasm }) {
  const esbuild = createRequire(join(job.modules, "index.js"))("esbuild");
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(wasm));
  const { code, exports } = trimGlue(String(glue), String(pyodide), imports, esbuild);
  // The glue looks for `main` under this other name too.
  const isUsed = (name) => exports.has(name) || name === "__main_argc_argv";
  return { pyodide, glue: code, wasm: trimWasm(wasm, isUsed, job.unusedModules) };
}

const stock = mapValues(job.runtime, (name) => readFileSync(join(job.modules, "pyodide", name)));
const hash = createHash("sha256").update(stock.glue).update(stock.wasm).digest("hex");
if (hash !== KNOWN) {
  console.warn(`The trimmers do not know this build of Pyodide (${hash}).`);
  console.warn("It is shipped whole, and so starts more slowly. See docs/deploying.md.");
}
const files = hash === KNOWN ? trimmed(stock) : stock;
mkdirSync(join(job.out, "pyodide"));
for (const [role, name] of Object.entries(job.runtime)) writeFileSync(join(job.out, "pyodide", name), files[role]);
