// Fetches the large files once, counts their bytes, and hands them to whoever needs them.

import { XzReadableStream } from "xz-decompress";

import { cacheNames } from "./caches.js";

// About one round trip's worth: asking for the next file this early leaves no gap on the line.
const LOOKAHEAD_BYTES = 150_000;

const fetchFile = globalThis.fetch.bind(globalThis);
const isCached = Boolean(navigator.serviceWorker?.controller);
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
 * Starts the files one after another, so that Python can work on each while the next arrives.
 * Each gives a promise of its `response`, and one that is `done` with its last byte.
 */
export function downloadInOrder(files, onProgress = () => {}) {
  const total = files.reduce((sum, file) => sum + file.sent, 0);
  let arrived = 0;
  let turn = Promise.resolve();
  return files.map((file) => {
    const previous = turn;
    let giveWay;
    let left = file.sent;
    turn = new Promise((resolve) => (giveWay = resolve));
    const onBytes = (bytes) => {
      const sent = (bytes * file.sent) / (file.packed ?? file).size;
      onProgress((arrived += sent) / total);
      if ((left -= sent) < LOOKAHEAD_BYTES) giveWay();
    };
    const started = isCached ? fromCache(file) : previous.then(() => fromNetwork(file, onBytes));
    return { response: started.then((it) => it.response), done: started.then((it) => it.whole) };
  });
}

/**
 * Pyodide fetches its own files, and waits for ever if its wasm fails.
 * While `start` runs, it gets the responses already under way, and such a failure is thrown.
 */
export async function lending(responses, start) {
  const { instantiateStreaming } = WebAssembly;
  globalThis.fetch = (url, options) => {
    const response = responses.get(String(url));
    responses.delete(String(url));
    return response ?? fetchFile(url, options);
  };
  const failed = new Promise((_, fail) => {
    WebAssembly.instantiateStreaming = (...given) => {
      const instance = instantiateStreaming(...given);
      instance.catch(fail);
      return instance;
    };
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
