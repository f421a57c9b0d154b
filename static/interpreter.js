// PyScript imports this in place of pyodide.mjs.
export const loadPyodide = () => globalThis.tableside.python;
