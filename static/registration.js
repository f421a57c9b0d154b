// This site's own service worker. Another site on the origin may have one that covers this page too.

const workers = navigator.serviceWorker;
const scope = new URL(".", location).href;

export const isOwnWorkerInControl = workers?.controller?.scriptURL === `${scope}sw.js`;

export async function ownRegistration() {
  const registration = await workers?.getRegistration();
  return registration?.scope === scope ? registration : undefined;
}

export const next = (target, type) => new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

/** Waits for the worker to be installed, then asks whether it holds every file of this version. */
export async function holdsVersion(registration, version) {
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  while (worker && !["activated", "redundant"].includes(worker.state)) await next(worker, "statechange");
  if (worker?.state !== "activated") return false;
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ holds: version }, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}
