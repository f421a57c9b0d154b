// Writes a copy of Pyodide with a smaller wasm and smaller glue. Usage: trim.mjs JOB.json

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

import { trimGlue } from "./trim/glue.mjs";
import { trimWasm } from "./trim/wasm.mjs";

const job = JSON.parse(readFileSync(process.argv[2], "utf8"));
const esbuild = createRequire(join(job.modules, "index.js"))("esbuild");
const read = (name) => readFileSync(join(job.modules, "pyodide", name));
const write = (name, content) => writeFileSync(join(job.out, "pyodide", name), content);

const [loader, wasm] = [read("pyodide.mjs"), read("pyodide.asm.wasm")];
const imports = WebAssembly.Module.imports(new WebAssembly.Module(wasm));
const glue = trimGlue(String(read("pyodide.asm.js")), String(loader), imports, esbuild);

mkdirSync(join(job.out, "pyodide"));
write("pyodide.mjs", loader);
write("pyodide.asm.js", glue.code);
// The glue looks for `main` under this other name too.
write("pyodide.asm.wasm", trimWasm(wasm, (name) => glue.exports.has(name) || name === "__main_argc_argv"));
