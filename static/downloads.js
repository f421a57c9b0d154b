// Fetches the large files once, counts their bytes, and hands them to whoever needs them.

import { XzReadableStream } from "xz-decompress";

import { cacheNames } from "./caches.js";
import { isOwnWorkerInControl } from "./registration.js";

// About one round trip's worth: asking for the next file this early leaves no gap on the line.
const LOOKAHEAD_BYTES = 150_000;

const fetchFile = globalThis.fetch.bind(globalThis);
const kept = new Map();

async function fetchOk(url, options) {
  const response = await fetchFile(url, options);
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response;
}

async function fromNetwork(file, onBytes) {
  const { body, headers } = await fetchOk(file.packed?.url ?? file.url);
  const counted = body.pipeThrough(
    new TransformStream({ transform: (chunk, next) => (onBytes(chunk.length), next.enqueue(chunk)) }),
  );
  const type = file.packed ? "application/wasm" : headers.get("Content-Type");
  const response = new Response(file.packed ? new XzReadableStream(counted) : counted, {
    headers: { "Content-Type": type },
  });
  const whole = response.clone().blob();
  kept.set(file.url, whole);
  return { response, whole };
}

async function fromCache({ url, integrity, packed }) {
  // The browser validates wasm anyway, and reuses its compiled code only for an unchecked fetch.
  return { response: await fetchOk(url, packed ? {} : { integrity }) };
}

/**
 * Starts a file once `turn` has come. It promises its `response`, and the moments when its last
 * byte is `near`, has `arrived`, and is `done` with. `onBytes` counts bytes as sent on the line.
 */
export function download(file, turn, onBytes = () => {}) {
  let left = (file.packed ?? file).size;
  const share = file.sent / left;
  let isNear, hasArrived;
  const near = new Promise((resolve) => (isNear = resolve));
  const arrived = new Promise((resolve) => (hasArrived = resolve));
  const count = (bytes) => {
    onBytes(bytes * share);
    if ((left -= bytes) * share < LOOKAHEAD_BYTES) isNear();
    if (left <= 0) hasArrived();
  };
  const started = isOwnWorkerInControl ? fromCache(file) : Promise.resolve(turn).then(() => fromNetwork(file, count));
  return { url: file.url, response: started.then((it) => it.response), near, arrived, done: started.then((it) => it.whole) };
}

/**
 * Pyodide fetches its own files, late, and waits for ever if its wasm fails. While `start` runs,
 * it gets these two downloads instead, with the wasm compiled as it arrives, and a failure is thrown.
 */
export async function lending(wasm, core, start) {
  const { instantiateStreaming } = WebAssembly;
  const compiled = WebAssembly.compileStreaming(wasm.response);
  globalThis.fetch = (url, options) =>
    [wasm, core].find((file) => file.url === String(url))?.response ?? fetchFile(url, options);
  const failed = new Promise((_, fail) => {
    for (const step of [compiled, wasm.done, core.done]) step.catch(fail);
    WebAssembly.instantiateStreaming = (_, imports) =>
      compiled.then(async (module) => ({ module, instance: await WebAssembly.instantiate(module, imports) })).catch(fail);
  });
  try {
    return await Promise.race([start(), failed]);
  } finally {
    globalThis.fetch = fetchFile;
    WebAssembly.instantiateStreaming = instantiateStreaming;
  }
}

/** Puts what was downloaded into the service worker's cache, so that it does not fetch it again. */
export async function handOver() {
  const cache = await caches.open(cacheNames(location).files);
  for (const [url, whole] of kept) await whole.then((blob) => cache.put(url, new Response(blob)), () => {});
  kept.clear();
}
