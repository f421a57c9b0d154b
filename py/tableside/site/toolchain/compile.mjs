// Runs archiver.py inside the Pyodide that ships, then proves its archives. Usage: compile.mjs JOB.json

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const job = JSON.parse(readFileSync(process.argv[2], "utf8"));
const runtime = join(job.modules, "pyodide");
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
const archiver = readFileSync(new URL("archiver.py", import.meta.url), "utf8");

async function run(call, options) {
  // A fixed hash seed keeps the archives the same from build to build.
  // Column positions would add a sixth to their size.
  const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
  const pyodide = await loadPyodide({ env, ...options });
  pyodide.mountNodeFS("/build", job.out);
  pyodide.runPython(archiver);
  pyodide.globals.get(call)(pyodide.toPy(job));
}

try {
  await run("pack", { stdLibURL: join(job.out, "lean.zip") });
  await run("prove", { stdLibURL: join(job.out, "library.bin") });
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
