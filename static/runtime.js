// Starts Pyodide on the trimmed library. The page, the snapshot worker and the build all use this.

const APP = "/lib/app.zip";

/** `urls` locates the runtime's files, and `app` is a promise of the app archive's bytes. */
export async function startPython(urls, app, options = {}) {
  const { loadPyodide } = await import(urls.pyodide);
  const pyodide = await loadPyodide({
    indexURL: urls.pyodide.replace(/[^/]+$/, ""),
    stdLibURL: urls.library,
    // No package is ever installed, so the real lock file would be dead weight.
    lockFileContents: { info: urls.lockInfo, packages: {} },
    ...options,
  });
  pyodide.FS.writeFile(APP, new Uint8Array(await app));
  pyodide.runPython(`import sys\nif "${APP}" not in sys.path: sys.path.insert(0, "${APP}")`);
  return pyodide;
}
