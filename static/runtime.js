// Starts Pyodide on the trimmed library: for the page, for the snapshot worker and for the build.

import { packSnapshot, unpackSnapshot } from "./memory.js";

let createModule;

/** Unlike `runPython`, this works before Pyodide's own Python is loaded. */
function run({ API }, code) {
  const [failed, message] = API.rawRun(code);
  if (failed) throw new Error(message);
}

/** Makes an archive's modules importable. */
export function attach(module, bytes) {
  const { FS } = module;
  FS.writeFile("/tmp/archive", new Uint8Array(bytes), { canOwn: true });
  run(module, "__import__('tableside_archives').attach('/tmp/archive')");
  FS.unlink("/tmp/archive");
}

/** Pyodide calls `create` for Emscripten's module, and then loads its own Python into that. */
async function load(urls, create, options) {
  // Pyodide would run each task on a stack of its own, which nothing here needs. Chromium on Arm
  // crashes the tab if it samples an allocation there.
  delete WebAssembly.Suspending;
  const [{ loadPyodide }, glue] = await Promise.all([import(urls.pyodide), import(urls.glue)]);
  // Before version 314, the glue and Pyodide meet at this global, and not by an export and an option.
  createModule ??= globalThis._createPyodideModule ?? glue.default;
  globalThis._createPyodideModule = create;
  return loadPyodide({
    createPyodideModule: create,
    indexURL: urls.pyodide.replace(/[^/]+$/, ""),
    stdLibURL: urls.core,
    // No package is ever installed, so the real lock file would be dead weight.
    lockFileContents: { info: urls.lockInfo, packages: {} },
    ...options,
  });
}

/**
 * `urls` locates the runtime's files. `archives` promises the bytes of the libraries and then
 * of the app. Each is awaited only when it is needed: CPython starts on `urls.core` alone.
 */
export async function startPython(urls, [library, app], { beforeMain, ...options } = {}) {
  async function create(settings) {
    settings.onRuntimeInitialized = () => beforeMain?.(settings);
    const module = await createModule(settings);
    attach(module, await library);
    return module;
  }
  const pyodide = await load(urls, create, options);
  attach(pyodide._module, await app);
  return pyodide;
}

/** Starts Python, lets `warmUp` use it, and returns its memory for `resumePython`. */
export async function snapshotPython(urls, archives, warmUp, options) {
  let fresh;
  const beforeMain = ({ HEAPU8 }) => (fresh = HEAPU8.slice());
  const pyodide = await startPython(urls, archives, { ...options, beforeMain, _makeSnapshot: true });
  warmUp(pyodide);
  return packSnapshot(pyodide.makeMemorySnapshot(), fresh);
}

/** A snapshot holds the archives too, so none is needed. */
export function resumePython(urls, snapshot, options) {
  const { header, pages, size } = unpackSnapshot(snapshot);
  async function create(settings) {
    const module = await createModule(Object.assign(settings, { INITIAL_MEMORY: size }));
    for (const [address, page] of pages) module.HEAPU8.set(page, address);
    return module;
  }
  return load(urls, create, { ...options, _loadSnapshot: header });
}
