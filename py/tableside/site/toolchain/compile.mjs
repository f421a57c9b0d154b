// Runs archiver.py inside Pyodide, then proves its archives by starting and resuming as a phone does.
// Usage: compile.mjs JOB.json

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const job = JSON.parse(readFileSync(process.argv[2], "utf8"));
const archiver = readFileSync(new URL("archiver.py", import.meta.url), "utf8");
const built = (...names) => join(job.out, ...names);
const stock = (name) => join(job.modules, "pyodide", name);

async function pack() {
  const { loadPyodide } = await import(pathToFileURL(stock(job.runtime.pyodide)));
  // A fixed hash seed keeps the archives the same from build to build.
  // Column positions would add a sixth to their size.
  const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
  const pyodide = await loadPyodide({ env, stdLibURL: built("lean.zip") });
  pyodide.mountNodeFS("/build", job.out);
  pyodide.runPython(archiver);
  pyodide.globals.get("pack")(pyodide.toPy(job));
}

async function prove() {
  const { attach, resumePython, snapshotPython } = await import(pathToFileURL(built("runtime.mjs")));
  const urls = {
    pyodide: pathToFileURL(built("pyodide", job.runtime.pyodide)).href,
    glue: pathToFileURL(built("pyodide", job.runtime.glue)).href,
    core: built("core.bin"),
    lockInfo: JSON.parse(readFileSync(stock("pyodide-lock.json"))).info,
  };
  const archive = (name) => readFileSync(built(`${name}.bin`));
  const options = { indexURL: built("pyodide") };
  const exercise = (pyodide, names) => pyodide.runPython(`${archiver}\nexercise(${JSON.stringify(names)})`);
  const archives = ["library", "app"].map(archive);
  const snapshot = await snapshotPython(urls, archives, (pyodide) => exercise(pyodide, job.atStart), options);
  const resumed = await resumePython(urls, snapshot, options);
  attach(resumed._module, archive("extras"));
  exercise(resumed, job.later);
}

try {
  await pack();
  await prove();
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
