// A worker that saves Python's memory with the app loaded, so that later starts skip the imports.

import { digest } from "./caches.js";
import { snapshotPython } from "./runtime.js";

onmessage = async ({ data: { urls, device, cacheName, key } }) => {
  // Pyodide tells an iPad from a Mac by its touch points, which a worker is not told of. It must
  // take the same path here as on the page, or the snapshot will not fit.
  for (const [name, value] of Object.entries(device)) Object.defineProperty(navigator, name, { value });
  try {
    const bytes = (url) => fetch(url).then((response) => response.arrayBuffer());
    const archives = [urls.library, urls.app].map(bytes);
    const warmUp = (pyodide) => pyodide.runPython("from tableside.games.warmup import warm_up\nwarm_up()");
    const snapshot = await snapshotPython(urls, archives, warmUp);
    const headers = { Digest: await digest(snapshot) };
    const cache = await caches.open(cacheName);
    for (const older of await cache.keys()) await cache.delete(older);
    await cache.put(key, new Response(snapshot, { headers }));
  } catch (error) {
    console.warn("No snapshot was saved, so the next start is a plain one.", error);
  }
  close();
};
