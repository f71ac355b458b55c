/**
 * Keeps one whole release for use without a network. offline.ts decides when it starts.
 * Tabs that were open when it took over still run an older release, whose files stay until those tabs are gone.
 */
import { cacheNames } from "workbox-core";
import { PrecacheController, type PrecacheEntry, PrecacheRoute } from "workbox-precaching";
import { registerRoute } from "workbox-routing";

// TypeScript's own types for a service worker cannot share a program with those for a page.
type ExtendableEvent = MessageEvent & { waitUntil(work: Promise<unknown>): void };
declare const self: {
  __WB_MANIFEST: PrecacheEntry[];
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void>; matchAll(): Promise<{ id: string }[]> };
  skipWaiting(): void;
  addEventListener(type: string, listener: (event: ExtendableEvent) => void): void;
};

/** The browser stops an idle service worker, so the ids of the older tabs are stored, in a cache of their own. */
const OLDER_TABS = `${self.registration.scope}older-tabs`;

const release = new PrecacheController();
release.addToCacheList(self.__WB_MANIFEST);

const openTabs = async () => (await self.clients.matchAll()).map(({ id }) => id);

async function takeOver(event: ExtendableEvent): Promise<void> {
  await self.clients.claim();
  await (await caches.open(OLDER_TABS)).put(OLDER_TABS, new Response(JSON.stringify(await openTabs())));
  await deleteOlderReleases(event);
}

async function deleteOlderReleases(event: ExtendableEvent): Promise<void> {
  const older: string[] | undefined = await (await caches.match(OLDER_TABS))?.json();
  if (!older || (await openTabs()).some((id) => older.includes(id))) return;
  // All releases share one cache, and this would also delete the files of a newer one.
  if (self.registration.installing || self.registration.waiting) return;
  await release.activate(event);
  await caches.delete(OLDER_TABS);
}

self.addEventListener("install", (event) => release.install(event));
self.addEventListener("activate", (event) => event.waitUntil(takeOver(event)));
self.addEventListener("message", (event) => {
  // Tabs of every earlier release send this message, so its name must stay.
  if (event.data.type === "SKIP_WAITING") self.skipWaiting();
  if (event.data.type === "CLEAN_UP") event.waitUntil(deleteOlderReleases(event));
});

registerRoute(new PrecacheRoute(release, { ignoreURLParametersMatching: [/./] }));
// These files are named by their content, so an older release's can be served beside this one's.
registerRoute(
  ({ url }) =>
    ["assets/", "runtime/"].some((folder) => url.href.startsWith(self.registration.scope + folder)),
  async ({ request }) =>
    (await caches.match(request.url, { cacheName: cacheNames.precache })) ?? fetch(request),
);
