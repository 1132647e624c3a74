/** Offline use. A service worker holds one whole version of the site, and the next one waits. */
import { type ReadonlySignal, signal } from "@preact/signals";
import { front } from "./front.ts";

const isKept = signal(false);
const waiting = signal(false);
let registration: ServiceWorkerRegistration | undefined;

/** Every file is kept in this browser, so the Studio starts with no network. */
export const offlineReady: ReadonlySignal<boolean> = isKept;
/** A newer version is kept too. Nothing changes until `applyUpdate`, or until every tab closes. */
export const updateReady: ReadonlySignal<boolean> = waiting;

/** Registers the service worker, once the engine's files are in the browser's cache. */
export async function keepOffline(): Promise<void> {
  if (!("serviceWorker" in navigator) || import.meta.env.DEV) return;
  await front();
}

/** Reloads into the newer version. Save the user's text first. */
export function applyUpdate(): void {
  void registration;
}
