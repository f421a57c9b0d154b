// Gets Python running as fast as it can, and says why if it cannot.

import { cacheNames, digest } from "./caches.js";
import { early, isTyping, listen } from "./controls.js";
import { download, handOver, lending } from "./downloads.js";
import { startPython } from "./runtime.js";
import { lastGame, rememberGame, showFailure, showForms, showProgress } from "./waiting.js";

const REPAIRED = "tableside:repaired";
const build = JSON.parse(document.getElementById("build").textContent);
const urls = { lockInfo: build.lockInfo };
for (const [name, file] of Object.entries(build.files)) {
  urls[name] = file.url = new URL(file.url, location).href;
}
const names = cacheNames(location);
const snapshotKey = new URL(`snapshot-${build.version}`, location).href;
const workers = navigator.serviceWorker;
let hasSnapshot = false;
let isLeaving = false;

async function savedSnapshot() {
  const saved = await caches.match(snapshotKey, { cacheName: names.snapshot });
  const bytes = await saved.arrayBuffer();
  return (await digest(bytes)) === saved.headers.get("Digest") ? bytes : undefined;
}

async function loadPython() {
  const large = [build.files.wasm, build.files.library, build.files.app];
  const total = large.reduce((sum, file) => sum + file.size, 0);
  let received = 0;
  const onBytes = (bytes) => showProgress((received += bytes) / total);
  const [wasm, library, app] = large.map((file) => download(file, onBytes));
  const responses = new Map([
    [urls.wasm, wasm.response],
    [urls.library, library.response],
  ]);
  const appBytes = app.response.then((response) => response.arrayBuffer());
  const started = lending(responses, async () => {
    const _loadSnapshot = await savedSnapshot().catch(() => undefined);
    performance.mark("snapshot read");
    hasSnapshot = Boolean(_loadSnapshot);
    return startPython(urls, appBytes, { _loadSnapshot }).catch((error) => {
      if (!hasSnapshot) throw error;
      hasSnapshot = false;
      return startPython(urls, appBytes);
    });
  });
  // Pyodide waits for ever on a file that fails, so the downloads are watched here.
  const downloaded = Promise.all([wasm.done, library.done, app.done]).then(() => {
    showProgress(1);
    performance.mark("downloaded");
  });
  const [pyodide] = await Promise.all([started, downloaded]);
  performance.mark("python started");
  return pyodide;
}

function makeSnapshot() {
  if (hasSnapshot) return;
  const worker = new Worker(urls.snapshot, { type: "module" });
  worker.postMessage({ urls, cacheName: names.snapshot, key: snapshotKey });
}

/** Restarts on the version that is waiting, or on the one that another tab has switched to. */
async function takeUpdate() {
  isLeaving = true;
  const waiting = (await workers.getRegistration())?.waiting;
  if (!waiting) return location.reload();
  workers.addEventListener("controllerchange", () => location.reload());
  waiting.postMessage("take over");
}

/** Throws away a damaged cache or a page of an older deploy, once, if the site can be reached. */
async function repair() {
  const current = await fetch("sw.js", { cache: "no-store" });
  const isStale = !(await current.text()).includes(build.version);
  const tried = sessionStorage.getItem(REPAIRED) === build.version;
  if (!current.ok || tried || !(isStale || workers?.controller)) return false;
  sessionStorage.setItem(REPAIRED, build.version);
  await (await workers?.getRegistration())?.unregister();
  await Promise.all(Object.values(names).map((name) => globalThis.caches?.delete(name)));
  location.reload();
  return true;
}

async function fail(error) {
  if (isLeaving) return;
  isLeaving = true;
  console.warn(error);
  if (await repair().catch(() => false)) return;
  showFailure("Tableside could not load its dice engine. Check your connection, then try again.");
}

function start() {
  showForms();
  if (!(globalThis.WebAssembly && "".isWellFormed && CSS.supports("selector(:has(a))"))) {
    return showFailure("This browser is too old for Tableside. Use Safari 16.4, Chrome 112, Firefox 121 or later.");
  }
  // A waiting version does not take over by itself on a reload, so a start asks it to.
  if (workers?.controller) workers.getRegistration().then((it) => it?.waiting && takeUpdate());
  const python = loadPython();
  globalThis.tableside = {
    version: build.version,
    ...{ python, early, listen, isTyping, lastGame, rememberGame, fail },
    ...{ handOver, makeSnapshot, takeUpdate },
    extras: () => download(build.files.extras, () => {}).response.then((it) => it.arrayBuffer()),
  };
  addEventListener("py:done", () => {
    if (!("ready" in document.documentElement.dataset)) return fail(new Error("Python stopped."));
    try {
      sessionStorage.removeItem(REPAIRED);
    } catch {
      // Without session storage, no repair was tried.
    }
  });
  Promise.all([python, ...[urls.pyscript, urls.interpreter, urls.morph].map((url) => import(url))]).catch(fail);
}

start();
