// Starts Pyodide on the trimmed library, for the page and for the snapshot worker.

/** `urls` locates the runtime's files. `archives` promises the bytes of each further archive. */
export async function startPython(urls, archives, options = {}) {
  // Pyodide looks at a promised snapshot late, and until then its failure would count as unhandled.
  options._loadSnapshot?.catch(() => {});
  // Pyodide would run each task on a stack of its own, which nothing here needs. Chromium on Arm
  // crashes the tab if it samples an allocation there.
  delete WebAssembly.Suspending;
  const { loadPyodide } = await import(urls.pyodide);
  const pyodide = await loadPyodide({
    indexURL: urls.pyodide.replace(/[^/]+$/, ""),
    stdLibURL: urls.library,
    // No package is ever installed, so the real lock file would be dead weight.
    lockFileContents: { info: urls.lockInfo, packages: {} },
    ...options,
  });
  for (const [name, bytes] of Object.entries(archives)) {
    pyodide.FS.writeFile(`/lib/${name}.zip`, new Uint8Array(await bytes));
  }
  // A snapshot holds no files, but its paths are set already.
  if (!options._loadSnapshot) {
    pyodide.runPython(`from tableside_archives import attach\nfor name in "packages", "app": attach(f"/lib/{name}.zip")`);
  }
  return pyodide;
}
