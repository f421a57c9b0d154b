// Bundles the page's scripts and styles, and PyScript itself. Usage: bundle.mjs JOB.json

import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";

const job = JSON.parse(readFileSync(process.argv[2], "utf8"));
const esbuild = createRequire(join(job.modules, "index.js"))("esbuild");

const STAND_INS = {
  // The page has no editor or terminal, and reports errors itself. Turning the plugins off in the
  // configuration is not enough, since PyScript still fetches them all for MicroPython.
  "./plugins.js": "export default {}",
  // PyScript would write its Python package out as source and compile it at every start.
  // The library archive has it compiled already.
  "./stdlib.js": `export const stdlib = "", optional = ""`,
  // PyScript opens databases for packages and folders that we never use, and stops if it cannot.
  "@webreflection/idb-map": "export default class {}",
  "@webreflection/idb-map/sync":
    "export default class extends Map { constructor() { super() } sync() {} close() {} }",
};

const leanPyScript = {
  name: "lean-pyscript",
  setup(build) {
    const unused = new Set(Object.keys(STAND_INS));
    build.onResolve({ filter: /./ }, ({ path, kind }) => {
      if (path in STAND_INS) return unused.delete(path), { path, namespace: "stand-in" };
      // Parts that PyScript loads on demand, and that nothing here asks for.
      if (kind === "dynamic-import") return { external: true };
    });
    build.onLoad({ filter: /./, namespace: "stand-in" }, ({ path }) => ({ contents: STAND_INS[path] }));
    build.onEnd(() => ({ errors: [...unused].map((path) => ({ text: `PyScript has no ${path}` })) }));
  },
};

const common = { bundle: true, minify: true, metafile: true, outdir: job.out, nodePaths: [job.modules] };
const ours = (...names) => names.map((name) => join(job.static, name));

const results = await Promise.all([
  // The loader has to parse in an old browser, to tell it that it is too old.
  esbuild.build({ ...common, entryPoints: ours("boot.js"), target: "es2017", supported: { "dynamic-import": true } }),
  esbuild.build({ ...common, entryPoints: ours("sw.js"), define: { "process.env.NODE_ENV": '"production"' } }),
  esbuild.build({ ...common, entryPoints: ours("interpreter.js", "batches.js", "snapshot.js", "scanner.js"), format: "esm" }),
  // For the build itself, which starts Python as the page does.
  esbuild.build({ ...common, entryPoints: ours("runtime.js"), format: "esm", outExtension: { ".js": ".mjs" } }),
  esbuild.build({ ...common, entryPoints: ours("css/style.css"), target: ["safari16.4", "chrome112"] }),
  esbuild.build({
    ...common,
    entryPoints: ours("pyscript.js"),
    alias: { "@pyscript/core": join(job.modules, "@pyscript/core/src/core.js") },
    format: "esm",
    // PyScript would search each change of the document for scripts, and none is ever added.
    banner: { js: "class MutationObserver { observe() {} }" },
    plugins: [leanPyScript],
    logLevel: "error",
  }),
]);
const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
writeFileSync(join(job.out, "bundled.json"), JSON.stringify(inputs.map((path) => resolve(path))));
