// Keeps one whole version of the site for offline use. The build defines FILES and VERSION above this.

import { copyResponse } from "workbox-core";
import { PrecacheController, PrecacheRoute } from "workbox-precaching";
import { registerRoute } from "workbox-routing";

import { cacheNames, digest } from "./caches.js";

// The page checks the other files as it starts, but nothing else can check the page.
const soundPage = {
  async cachedResponseWillBeUsed({ request, cachedResponse }) {
    const integrity = precache.getIntegrityForCacheKey(request.url);
    if (!cachedResponse || !new URL(request.url).pathname.endsWith(".html")) return cachedResponse;
    const isSound = (await digest(await cachedResponse.clone().arrayBuffer())) === integrity;
    return isSound ? cachedResponse : null;
  },
};

const precache = new PrecacheController({
  cacheName: cacheNames(location).files,
  plugins: [soundPage],
});
precache.precache(self.FILES);
// Chat apps add tracking parameters to links.
registerRoute(new PrecacheRoute(precache, { ignoreURLParametersMatching: [/./] }));

/** Fetches whatever the cache has lost. Any site on this origin can empty it. */
async function refill() {
  const cache = await caches.open(cacheNames(location).files);
  const held = new Set((await cache.keys()).map((request) => request.url));
  for (const [url, key] of precache.getURLsToCacheKeys()) {
    if (held.has(key)) continue;
    const integrity = precache.getIntegrityForCacheKey(key);
    await cache.put(key, await copyResponse(await fetch(url, { integrity, cache: "no-cache" })));
  }
}

async function answer(version, port) {
  port.postMessage(version === self.VERSION && (await refill().then(() => true, () => false)));
}

addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) => {
  if (event.data === "take over") skipWaiting();
  else event.waitUntil(answer(event.data.holds, event.ports[0]));
});
