/**
 * What a worker starts from. Once had it is kept, in memory and for later visits, so a worker can
 * start again whatever has become of the network or the site.
 */
import runtimeFiles from "virtual:runtime";
import { createStore, get, set } from "idb-keyval";
import { downloaded, downloadRuntime } from "./download.ts";
import type { Image } from "./protocol.ts";

interface Kept extends Image {
  build: string;
}

/** Each file's name holds its content's hash, and a snapshot fits those very files alone. */
const BUILD = runtimeFiles.map(({ url }) => url).join();
const store = createStore("quantum-studio-engine", "snapshot");

let current: Image | undefined;

// Where there is no storage, or no room in it, a visit only starts more slowly.
async function load(): Promise<Image | undefined> {
  try {
    const kept = await get<Kept>("kept", store);
    return kept?.build === BUILD ? kept : undefined;
  } catch {
    return undefined;
  }
}

async function keep(image: Image): Promise<void> {
  current = image;
  try {
    await set("kept", { ...image, build: BUILD } satisfies Kept, store);
  } catch (error) {
    console.warn("The engine's snapshot could not be kept.", error);
  }
}

/** Lends `start` the kept image. If there is none, or it fails, `start` makes a new snapshot. */
export async function withImage(start: (image: Image) => Promise<Blob | undefined>): Promise<void> {
  current ??= await load();
  if (current) {
    downloaded.value = 1;
    try {
      await start(current);
      return;
    } catch (error) {
      console.warn("The engine's snapshot is damaged, and is made again.", error);
    }
  }
  const files = await downloadRuntime();
  void keep({ files, snapshot: await start({ files }) });
}
