/** Keeping the site for use without a network, and offering a new release instead of switching to it. */
import { signal } from "@preact/signals";

/** A newer release has been downloaded whole, and this tab does not run it yet. */
export const updateReady = signal(false);

let registration: ServiceWorkerRegistration | undefined;

export function keepOffline(): void {
  // Private windows and sandboxed frames may refuse a service worker. The site then needs the network.
  watchForUpdates().catch(console.debug);
  firstPicture()
    .then(() => navigator.serviceWorker.register("sw.js"))
    .then(cleanUp)
    .catch(console.debug);
}

/** Lets the new release take over, so that a reload starts it. Each tab runs its own release until it reloads. */
export function activateUpdate(): Promise<unknown> {
  const waiting = registration?.waiting;
  return new Promise((resolve) => {
    if (!waiting) return resolve(undefined);
    waiting.addEventListener("statechange", resolve, { once: true });
    waiting.postMessage({ type: "SKIP_WAITING" });
  });
}

/** The last tab of an older release may have closed or reloaded. */
function cleanUp({ active }: ServiceWorkerRegistration): void {
  active?.postMessage({ type: "CLEAN_UP" });
}

/** Caching the rest of the site any sooner would compete with the files that the first picture needs. */
function firstPicture(): Promise<void> {
  const root = document.documentElement;
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (root.dataset.engine !== "ready") return;
      observer.disconnect();
      resolve();
    });
    observer.observe(root, { attributeFilter: ["data-engine"] });
  });
}

/** This does not wait for a picture, since the update may be the cure for a release that shows none. */
async function watchForUpdates(): Promise<void> {
  const current = await navigator.serviceWorker.ready;
  registration = current;
  const check = () => {
    if (current.waiting) updateReady.value = true;
    current.installing?.addEventListener("statechange", check, { once: true });
  };
  current.addEventListener("updatefound", check);
  check();
  // Browsers look for a release when a page loads, but an installed app may stay open for weeks.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    cleanUp(current);
    current.update().catch(console.debug);
  });
}
