// Fetches the large files once, counts their bytes, and hands them to whoever needs them.

import { cacheNames } from "./caches.js";

const fetchFile = globalThis.fetch.bind(globalThis);
const kept = new Map();

async function count(response, onBytes) {
  const reader = response.body.getReader();
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    onBytes(part.value.length);
  }
}

/** Resolves `response` when the headers are in, and `done` with the last byte. */
export function download({ url, integrity }, onBytes) {
  // A checked fetch reports no progress, which only a first visit needs.
  const cached = Boolean(navigator.serviceWorker?.controller);
  const response = fetchFile(url, cached ? { integrity } : {}).then((response) => {
    if (!response.ok) throw new Error(`${url} answered ${response.status}`);
    if (!cached && globalThis.caches) kept.set(url, response.clone());
    return response;
  });
  const done = response.then((response) => cached || count(response.clone(), onBytes));
  return { response, done };
}

/** Pyodide fetches its own files. While `start` runs, it gets those already under way. */
export async function lending(responses, start) {
  globalThis.fetch = (url, options) => {
    const response = responses.get(String(url));
    responses.delete(String(url));
    return response ?? fetchFile(url, options);
  };
  try {
    return await start();
  } finally {
    globalThis.fetch = fetchFile;
  }
}

/** Puts what was downloaded into the service worker's cache, so that it does not fetch it again. */
export async function handOver() {
  const cache = await caches.open(cacheNames(location).files);
  await Promise.all([...kept].map(([url, response]) => cache.put(url, response)));
  kept.clear();
}
