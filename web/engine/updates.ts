/** Offline use. A service worker holds one whole version of the site, and the next one waits. */
import { type ReadonlySignal, signal } from "@preact/signals";
import { front } from "./front.ts";

const isKept = signal(false);
const isOutdated = signal(false);
let registration: ServiceWorkerRegistration | undefined;

/** Every file is kept in this browser, so the Studio starts with no network. */
export const offlineReady: ReadonlySignal<boolean> = isKept;
/** A newer version is kept too. This tab stays as it is until `applyUpdate` or a later visit. */
export const updateReady: ReadonlySignal<boolean> = isOutdated;

/** Registers the service worker, once the engine's files are in the browser's cache. */
export async function keepOffline(): Promise<void> {
  if (!("serviceWorker" in navigator)) return;
  const workers = navigator.serviceWorker;
  isKept.value = workers.controller !== null;
  workers.addEventListener("controllerchange", () => {
    // Any change after the first means that a tab has applied an update.
    if (isKept.peek()) isOutdated.value = true;
    isKept.value = true;
  });
  await front();
  try {
    registration = await workers.register("./sw.js");
  } catch (error) {
    console.warn("The Studio will not start offline.", error);
  }
  const look = () => {
    if (registration?.active && registration.waiting) isOutdated.value = true;
    registration?.installing?.addEventListener("statechange", look);
  };
  registration?.addEventListener("updatefound", look);
  look();
}

/** Reloads this tab into the newer version. Save the user's text first. */
export function applyUpdate(): void {
  const reload = () => location.reload();
  if (registration?.waiting) {
    navigator.serviceWorker.addEventListener("controllerchange", reload);
    registration.waiting.postMessage("take over");
  } else reload();
}
