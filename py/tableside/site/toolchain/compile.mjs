// Runs archiver.py inside Pyodide, then proves its archives on the trimmed one.
// Usage: compile.mjs JOB.json

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const job = JSON.parse(readFileSync(process.argv[2], "utf8"));
const stock = join(job.modules, "pyodide");
const archiver = readFileSync(new URL("archiver.py", import.meta.url), "utf8");

async function run(call, runtime, library) {
  const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
  // Pyodide would keep the glue of an earlier start.
  delete globalThis._createPyodideModule;
  // A fixed hash seed keeps the archives the same from build to build.
  // Column positions would add a sixth to their size.
  const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
  const pyodide = await loadPyodide({ env, indexURL: runtime, stdLibURL: join(job.out, library), lockFileURL: join(stock, "pyodide-lock.json") });
  pyodide.mountNodeFS("/build", job.out);
  pyodide.runPython(archiver);
  pyodide.globals.get(call)(pyodide.toPy(job));
}

try {
  await run("pack", stock, "lean.zip");
  await run("prove", join(job.out, "pyodide"), "library.bin");
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
