// Starts Pyodide on the trimmed library: for the page, for the snapshot worker and for the build.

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

/**
 * `urls` locates the runtime's files. `archives` promises the bytes of Pyodide's own library and
 * then of the rest, each of which is awaited only when it is needed. A snapshot needs none.
 */
export async function startPython(urls, [library, ...rest], options = {}) {
  // Pyodide looks at a promised snapshot late, and until then its failure would count as unhandled.
  options._loadSnapshot?.catch(() => {});
  // Pyodide would run each task on a stack of its own, which nothing here needs. Chromium on Arm
  // crashes the tab if it samples an allocation there.
  delete WebAssembly.Suspending;
  const [{ loadPyodide }] = await Promise.all([import(urls.pyodide), import(urls.glue)]);
  createModule ??= globalThis._createPyodideModule;
  // CPython starts on a few modules, while the library is still on its way.
  globalThis._createPyodideModule = async (settings) => {
    const module = await createModule(settings);
    if (library) {
      attach(module, await library);
      run(module, "__import__('tableside_patterns')");
    }
    return module;
  };
  const pyodide = await loadPyodide({
    indexURL: urls.pyodide.replace(/[^/]+$/, ""),
    stdLibURL: urls.core,
    // No package is ever installed, so the real lock file would be dead weight.
    lockFileContents: { info: urls.lockInfo, packages: {} },
    ...options,
  });
  for (const bytes of rest) attach(pyodide._module, await bytes);
  return pyodide;
}
