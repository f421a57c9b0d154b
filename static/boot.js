// Gets Python running as fast as it can, and says why if it cannot.

import { cacheNames, digest } from "./caches.js";
import { isAnsweringTap, listen } from "./controls.js";
import { download, handOver, lending } from "./downloads.js";
import { beforeMorph, isEdited } from "./edits.js";
import { early } from "./outbox.js";
import { holdsVersion, isOwnWorkerInControl, next, ownRegistration } from "./registration.js";
import { attach, resumePython, startPython } from "./runtime.js";
import { lastGame, rememberGame, showFailure, showForms, showProgress } from "./waiting.js";

const REPAIRED = "tableside:repaired";
const UPDATE_MS = 5000;
const build = JSON.parse(document.getElementById("build").textContent);
const urls = { lockInfo: build.lockInfo };
for (const [name, file] of Object.entries(build.files)) {
  urls[name] = file.url = new URL(file.url, location).href;
}
const names = cacheNames(location);
const snapshotKey = new URL(`snapshot-${build.version}`, location).href;
let hasSnapshot = false;
let hasExtras = false;
let hasFailed = false;

const bytesOf = ({ response }) => response.then((it) => it.arrayBuffer());

async function checked(snapshot) {
  if (!snapshot) throw new Error("No snapshot");
  const bytes = await snapshot.arrayBuffer();
  if ((await digest(bytes)) !== snapshot.headers.get("Digest")) throw new Error("Damaged snapshot");
  return bytes;
}

async function fromSnapshot() {
  const snapshot = caches.match(snapshotKey, { cacheName: names.snapshot }).then(checked);
  const resume = async () => resumePython(urls, await snapshot);
  const pyodide = await lending(download(build.files.wasm), download(build.files.core), resume);
  hasSnapshot = true;
  return pyodide;
}

function fromArchives() {
  const { files } = build;
  const total = files.wasm.sent + files.library.sent + files.app.sent;
  let sent = 0;
  const onBytes = (bytes) => showProgress((sent += bytes) / total);
  // Each stage of Python's start blocks the page, so the next one's files arrive meanwhile.
  const wasm = download(files.wasm, null, onBytes);
  const library = download(files.library, wasm.near, onBytes);
  const app = download(files.app, library.near, onBytes);
  wasm.arrived.then(() => performance.mark("runtime arrived"));
  const archives = [library, app].map(bytesOf);
  const started = lending(wasm, download(files.core), () => startPython(urls, archives));
  return Promise.all([started, ...archives]).then(([pyodide]) => pyodide);
}

async function loadPython() {
  const pyodide = await (isOwnWorkerInControl ? fromSnapshot().catch(fromArchives) : fromArchives());
  showProgress(1);
  performance.mark("python started");
  return pyodide;
}

async function loadExtras(pyodide) {
  if (!hasExtras) attach(pyodide._module, await bytesOf(download(build.files.extras)));
  hasExtras = true;
}

async function makeSnapshot() {
  if (hasSnapshot) return;
  // WebKit can lose what a worker has put in a cache, unless the page holds that cache open too.
  tableside.snapshots = await caches.open(names.snapshot);
  const worker = new Worker(urls.snapshot, { type: "module" });
  const { platform, maxTouchPoints } = navigator;
  worker.postMessage({ urls, device: { platform, maxTouchPoints }, cacheName: names.snapshot, key: snapshotKey });
}

/** Restarts on the version that is waiting, or on the one that another tab has switched to. */
async function takeUpdate(signal) {
  const waiting = (await ownRegistration())?.waiting;
  if (!waiting) return location.reload();
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload(), { signal });
  waiting.postMessage("take over");
}

/**
 * A waiting version does not take over by itself on a reload. This one starts if that is slow, or if
 * the player has begun to use the form, since another reload would lose what they did.
 */
async function updateFirst(python) {
  const downloaded = Promise.allSettled([python]);
  const update = new AbortController();
  const { signal } = update;
  const putOff = () => update.abort();
  for (const type of ["pointerdown", "click", "input"]) addEventListener(type, putOff, { capture: true, signal });
  if (!(isOwnWorkerInControl && (await ownRegistration())?.waiting)) return;
  // Chromium puts off the change, for up to five minutes, if a request reaches the old worker during it.
  await downloaded;
  if (signal.aborted) return;
  setTimeout(putOff, UPDATE_MS);
  await Promise.all([next(signal, "abort"), takeUpdate(signal)]);
}

/** Throws away a damaged cache or a page of an older deploy, once, if the site can be reached. */
async function repair() {
  const current = await fetch("sw.js", { cache: "no-store" });
  const isStale = !(await current.text()).includes(build.version);
  const tried = sessionStorage.getItem(REPAIRED) === build.version;
  if (!current.ok || tried || !(isStale || isOwnWorkerInControl)) return false;
  sessionStorage.setItem(REPAIRED, build.version);
  await (await ownRegistration())?.unregister();
  await Promise.all(Object.values(names).map((name) => globalThis.caches?.delete(name)));
  location.reload();
  return true;
}

async function fail(error) {
  if (hasFailed) return;
  hasFailed = true;
  console.warn(error);
  if (await repair().catch(() => false)) return;
  showFailure("Tableside could not load its dice engine. Check your connection, then try again.");
}

/** The more that storage holds, the longer it takes to open, so that begins while Python starts. */
async function wakeStorage() {
  try {
    await indexedDB.databases();
  } catch {
    // Python finds out for itself whether storage is blocked.
  }
}

function start() {
  showForms();
  if (!(globalThis.WebAssembly && "".isWellFormed && CSS.supports("selector(:has(a))"))) {
    return showFailure("This browser is too old for Tableside. Use Safari 16.4, Chrome 112, Firefox 121 or later.");
  }
  const python = loadPython();
  wakeStorage();
  globalThis.tableside = {
    version: build.version,
    ...{ python, lastGame, rememberGame },
    ...{ early, listen, isAnsweringTap, isEdited, beforeMorph },
    ...{ handOver, makeSnapshot, takeUpdate, isOwnWorkerInControl, ownRegistration, holdsVersion },
    loadExtras: () => python.then(loadExtras),
    loadScanner: () => import(urls.scanner),
  };
  // Damage to the wasm's data passes validation, and then traps where Pyodide catches nothing.
  for (const type of ["error", "unhandledrejection"]) {
    addEventListener(type, ({ error, reason = error }) => {
      if (reason instanceof WebAssembly.RuntimeError && !("ready" in document.documentElement.dataset)) fail(reason);
    });
  }
  addEventListener("py:done", () => {
    if (!("ready" in document.documentElement.dataset)) return fail(new Error("Python stopped."));
    try {
      sessionStorage.removeItem(REPAIRED);
    } catch {
      // Without session storage, no repair was tried.
    }
  });
  updateFirst(python)
    // An update that cannot be looked for is no reason not to start.
    .catch(console.warn)
    .then(() => Promise.all([python, ...[urls.pyscript, urls.interpreter, urls.batches].map((url) => import(url))]))
    .catch(fail);
}

start();
