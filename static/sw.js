// Keeps one whole version of the site for offline use. The build defines FILES above this.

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

addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", ({ data }) => data === "take over" && skipWaiting());
