// Pyodide's glue offers every C function and all of SDL and OpenGL to packages. None is ever loaded.

const OPENING = "var moduleRtn;";
const CLOSING = "return moduleRtn;";

function replaced(text, pattern, replacement) {
  const result = text.replace(pattern, replacement);
  if (result === text) throw new Error(`Pyodide's glue no longer has ${pattern}. See trim/glue.mjs.`);
  return result;
}

const matches = (text, pattern) => new Set(Array.from(text.matchAll(pattern), (match) => match[1]));

/** The glue with only what `loader` and the wasm's `imports` lead to, and the exports that it uses. */
export function trimGlue(glue, loader, imports, esbuild) {
  const [start, end] = [glue.indexOf(OPENING) + OPENING.length, glue.lastIndexOf(CLOSING)];
  let code = glue.slice(start, end);
  const edit = (pattern, replacement) => (code = replaced(code, pattern, replacement));

  const wanted = imports.filter(({ name }) => !name.startsWith("emscripten_gl"));
  const names = new Set(wanted.map(({ name }) => name));
  const isImported = (entry) => names.has(entry.split(":")[0]);
  edit(/(?<=var wasmImports=\{)[^}]+/, (entries) => entries.split(",").filter(isImported).join());
  // The OpenGL functions stay null. Making a pointer to each would compile a module for each.
  edit("if(!value&&!entry.required){continue}", "if(!value){continue}");
  const pointers = new Set(wanted.filter(({ module }) => module === "GOT.func").map(({ name }) => `_${name}`));
  edit(/(?<![\w.$])([\w$]+)\.sig="\w+";/g, (all, name) => (pointers.has(name) ? all : ";"));

  const properties = matches(code + loader, /(?:\.|Module\["(?=\w+"\](?!=[^=])))(\w+)/g);
  // Counts the JavaScript objects that Python holds, which shows a leak.
  properties.add("_hiwire_num_refs");
  edit(/Module\["(\w+)"\]=(?=wasmExports\[|\d|\1\b)/g, (all, name) => (properties.has(name) ? all : ""));
  edit(/(?<==)wasmExports\["(\w+)"\](?=;)/g, '/* @__PURE__ */ wasmExport("$1")');
  // These would keep every variable alive. The page's security policy forbids them anyway.
  edit(/(?<![\w.])eval\(/g, "(0,eval)(");

  // esbuild drops unused code only at the top level, so the function's body is treated as a module.
  const shaken = esbuild.transformSync(code, { format: "esm", treeShaking: true, minifySyntax: true }).code;
  const whole = `${glue.slice(0, start)}var wasmExport=(name)=>wasmExports[name];${shaken}${glue.slice(end)}`;
  return {
    code: esbuild.transformSync(`(()=>{${whole}})()`, { minify: true }).code,
    exports: matches(shaken, /(?:wasmExport\("|resolveGlobalSymbol\("|wasmExports\.)(\w+)/g),
  };
}
