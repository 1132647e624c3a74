import runtimeFiles from "virtual:runtime";
import { signal } from "@preact/signals";
import type { Runtime } from "./protocol.ts";

/** How much of the runtime has arrived, from 0 to 1. */
export const downloaded = signal(0);

let runtime: Promise<Runtime> | undefined;

/**
 * The runtime's files, fetched once and kept, so that a worker can start again whatever has since
 * become of the network or of the site.
 */
export function downloadRuntime(): Promise<Runtime> {
  runtime ??= fetchAll().catch((error: unknown) => {
    runtime = undefined;
    throw error;
  });
  return runtime;
}

async function fetchAll(): Promise<Runtime> {
  const total = runtimeFiles.reduce((sum, file) => sum + file.size, 0);
  let received = 0;
  const count = (chunk: Uint8Array, stream: TransformStreamDefaultController<Uint8Array>) => {
    received += chunk.length;
    downloaded.value = Math.floor((100 * received) / total) / 100;
    stream.enqueue(chunk);
  };
  const files = runtimeFiles.map(async ({ name, url, size }) => {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url} could not be fetched (status ${response.status})`);
    const counted = response.body?.pipeThrough(new TransformStream({ transform: count }));
    const blob = await new Response(counted).blob();
    if (blob.size !== size) throw new Error(`${url} is not the file that was built`);
    return [name, blob];
  });
  return Object.fromEntries(await Promise.all(files));
}
