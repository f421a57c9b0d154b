// Takes out of Pyodide's wasm what only other packages, encodings and modules would use.

import * as format from "./format.mjs";

const { OP, SECTION, Reader } = format;

// Addresses of tables that nothing here reads. They hold only for the build that trim.mjs knows.
const UNUSED_TABLES = {
  "Python's Chinese, Japanese and Korean codecs": [
    [605_408, 707_842],
    [710_352, 834_228],
    [835_056, 1_115_604],
    [1_116_176, 1_194_736],
  ],
  "the names of Unicode's characters": [
    [1_379_744, 1_634_448],
    [1_641_888, 1_784_944],
  ],
  "the C library's iconv": [[2_469_744, 2_604_206]],
};

// From here on no two strings share their bytes, so the help text after a signature can be blanked.
const DOCSTRINGS_START = 272_000;
const HELP_TEXT = /(?<=\)\n--\n\n)[^\0]+/g;
// A built-in module's functions run from its `PyInit_` up to the next one. The last module is
// followed by the libraries behind `_decimal`, `pyexpat` and the hashes, and then by this function.
const AFTER_MODULES = "_Py_Get_Getpath_CodeObject";

const MEMORY_BASE = 1024;
const BASES = { __memory_base: MEMORY_BASE, __table_base: 1 };
const RELOCATE = "__wasm_apply_data_relocs";
// Stands for an address that only the glue knows. It lies far beyond any real one.
const UNKNOWN = 0x7000_0000;

/** The wasm with only the exports that `isUsed` accepts, and only the code that can still run. */
export function trimWasm(wasm, isUsed, unusedModules) {
  const module = new WebAssembly.Module(wasm);
  const imported = WebAssembly.Module.imports(module).filter(({ kind }) => kind === "function").length;
  const sections = format.readSections(wasm);
  const read = (name) => new Reader(sections.get(SECTION[name]));
  const stockExports = read("export").list((it) => ({ name: it.sized().toString(), kind: it.number(), index: it.number() }));
  const exports = stockExports.filter(({ name }) => isUsed(name));
  const bodies = new Map(read("code").list((reader) => reader.sized()).map((body, at) => [imported + at, body]));

  const { memory, remaining } = relocated(module);
  bodies.set(exports.find(({ name }) => name === RELOCATE).index, remaining);
  for (const [start, end] of Object.values(UNUSED_TABLES).flat()) memory.fill(0, start, end);
  const text = Buffer.from(memory.buffer).toString("latin1", DOCSTRINGS_START, MEMORY_BASE + sections.get(SECTION.data).length);
  for (const { 0: help, index } of text.matchAll(HELP_TEXT)) memory.subarray(DOCSTRINGS_START + index).fill(0, 0, help.length);
  const data = Buffer.from(sections.get(SECTION.data));
  const [segment] = segments(new Reader(data), (reader) => reader.sized());
  segment.set(memory.subarray(MEMORY_BASE, MEMORY_BASE + segment.length));

  const table = segments(read("element"), (reader) => reader.list(() => reader.number())).flat();
  const isUnused = belongsTo(unusedModules, stockExports);
  const inUse = reachable(bodies, [
    read("start").number(),
    // Identical functions are merged, so one that is listed twice may serve another module too.
    ...table.filter((index) => !isUnused(index) || table.indexOf(index) !== table.lastIndexOf(index)),
    ...exports.filter(({ kind }) => kind === format.FUNCTION_KIND).map(({ index }) => index),
  ]);
  const code = [...bodies].map(([index, body]) => (inUse.has(index) ? body : format.body([OP.unreachable])));
  const entry = ({ name, kind, index }) => Buffer.from([...format.sized(name), kind, ...format.number(index)]);
  sections.set(SECTION.export, format.list(exports.map(entry)));
  sections.set(SECTION.code, format.list(code.map(format.sized)));
  sections.set(SECTION.data, data);
  return format.withSections(wasm, sections);
}

/** Returns a test of whether a function is private to one of these built-in modules. */
function belongsTo(modules, exports) {
  const functions = exports.filter(({ kind }) => kind === format.FUNCTION_KIND).sort((a, b) => a.index - b.index);
  const isStart = ({ name }) => name.startsWith("PyInit_") || name === AFTER_MODULES;
  const starts = functions.filter(isStart);
  const shared = new Set(functions.filter((each) => !isStart(each)).map(({ index }) => index));
  const moduleOf = (index) => starts.findLast((start) => start.index <= index)?.name.replace("PyInit_", "");
  return (index) => modules.includes(moduleOf(index)) && !shared.has(index);
}

/** Each segment opens with its kind, and three bytes that put it at a base address. */
const segments = (reader, content) => reader.list(() => ((reader.at += 4), content(reader)));

/**
 * The memory with its pointers filled in, which a function of 0.5 MB would do at every start,
 * and the body of a function that fills in the few that are not known yet.
 */
function relocated(module) {
  const memory = new WebAssembly.Memory({ initial: 320, maximum: 65_536 });
  const imports = {};
  let globals = 0;
  for (const { module: from, name, kind } of WebAssembly.Module.imports(module)) {
    const make = {
      function: () => () => {},
      memory: () => memory,
      table: () => new WebAssembly.Table({ element: "anyfunc", initial: 65_536 }),
      tag: () => new WebAssembly.Tag({ parameters: ["i32"] }),
      global() {
        const unknown = UNKNOWN + globals++;
        return new WebAssembly.Global({ value: "i32", mutable: !(name in BASES) }, BASES[name] ?? unknown);
      },
    };
    (imports[from] ??= {})[name] = make[kind]();
  }
  const { exports } = new WebAssembly.Instance(module, imports);
  const words = new Uint32Array(memory.buffer);
  const before = words.slice();
  exports[RELOCATE]();
  const stores = [];
  words.forEach((word, at) => {
    if (word === before[at] || word < UNKNOWN) return;
    stores.push(OP.constant, ...format.number(4 * at), OP.globalGet, ...format.number(word - UNKNOWN), OP.store, 2, 0);
    words[at] = 0;
  });
  return { memory: new Uint8Array(memory.buffer), remaining: format.body(stores) };
}

/** Any byte that looks like a call counts as one. That keeps too much, and never too little. */
function reachable(bodies, roots) {
  const found = new Set(roots);
  for (const index of found) {
    bodies.get(index)?.forEach((byte, at, body) => {
      if (format.NAMES_A_FUNCTION.has(byte)) found.add(new Reader(body, at + 1).number());
    });
  }
  return found;
}
