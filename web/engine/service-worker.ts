/// <reference lib="webworker" />
/** Serves one whole version of the site. `scripts/site/offline.ts` fills in its two constants. */
export {};

declare const self: ServiceWorkerGlobalScope;
/** Each file's path, and its hash in the form of subresource integrity. */
declare const FILES: Record<string, string>;
declare const VERSION: string;

const SCOPE = self.registration.scope;
const PREFIX = `quantum-studio ${SCOPE} `;
const CACHE = PREFIX + VERSION;
/** These have their content's hash in their names, so a copy from any version will do. */
const ASSETS = `${SCOPE}assets/`;

/** A file of another version fails its hash, and then nothing of this version is used. */
async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  const files = Object.entries(FILES).map(async ([path, integrity]) => {
    const url = SCOPE + path;
    const isAsset = url.startsWith(ASSETS);
    const earlier = isAsset ? await caches.match(url, { ignoreVary: true }) : undefined;
    const response =
      earlier ?? (await fetch(url, { integrity, cache: isAsset ? "force-cache" : "reload" }));
    // A copy, since a response that was redirected may not answer a navigation.
    await cache.put(url, new Response(response.body, response));
  });
  await Promise.all(files);
}

/** A tab that an older version opened may still need that version's files. */
async function forgetOlderVersions(opening: string): Promise<void> {
  const { installing, waiting } = self.registration;
  const tabs = await self.clients.matchAll();
  if (installing || waiting || tabs.some(({ id }) => id !== opening)) return;
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
}

async function respond(request: Request): Promise<Response> {
  const { origin, pathname } = new URL(request.url);
  const url = origin + pathname === SCOPE ? `${SCOPE}index.html` : origin + pathname;
  const isAsset = url.startsWith(ASSETS);
  const kept = await caches.match(url, {
    ignoreVary: true,
    cacheName: isAsset ? undefined : CACHE,
  });
  if (kept) return kept;
  const response = await fetch(request);
  // Some hosts answer for any missing file with their front page.
  const isPage = response.headers.get("content-type")?.startsWith("text/html");
  if (isAsset && response.status === 200 && !isPage) {
    const copy = response.clone();
    void caches.open(CACHE).then((cache) => cache.put(url, copy));
  }
  return response;
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("message", (event) => event.waitUntil(self.skipWaiting()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(SCOPE)) return;
  event.respondWith(respond(request));
  if (request.mode === "navigate") event.waitUntil(forgetOlderVersions(event.resultingClientId));
});
