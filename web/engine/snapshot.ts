/**
 * The memory of a started engine, made on the first visit and kept for every later worker.
 * It is made here because it would double the download, and before it has seen any text or key.
 */
import runtimeFiles from "virtual:runtime";
import { createStore, get, set } from "idb-keyval";

interface Kept {
  build: string;
  snapshot: Blob;
}

/** Each file's name holds its content's hash, and a snapshot fits those very files alone. */
const BUILD = runtimeFiles.map(({ url }) => url).join();
const store = createStore("quantum-studio-engine", "snapshot");

/** Where there is no storage, or no room in it, a visit only starts more slowly. */
const doWithout = () => undefined;

let current: Promise<Blob | undefined> | undefined;

async function load(): Promise<Blob | undefined> {
  const kept = await get<Kept>("kept", store);
  return kept?.build === BUILD ? kept.snapshot : undefined;
}

/** Lends `start` the snapshot, and keeps the one that it makes. One that fails is made again. */
export async function withSnapshot(
  start: (snapshot: Blob | undefined) => Promise<Blob | undefined>,
): Promise<void> {
  current ??= load().catch(doWithout);
  const snapshot = await current;
  let made: Blob | undefined;
  try {
    made = await start(snapshot);
  } catch (error) {
    if (!snapshot) throw error;
    made = await start(undefined);
  }
  if (!made) return;
  current = Promise.resolve(made);
  const kept: Kept = { build: BUILD, snapshot: made };
  void (async () => set("kept", kept, store))().catch(doWithout);
}
