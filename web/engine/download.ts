import runtimeFiles from "virtual:runtime";
import { signal } from "@preact/signals";
import type { Runtime } from "./protocol.ts";

/** How much of the runtime has arrived, from 0 to 1. */
export const downloaded = signal(0);

/** The files carry their own compression, since a plain static host adds none. */
export async function downloadRuntime(): Promise<Runtime> {
  const total = runtimeFiles.reduce((sum, file) => sum + file.size, 0);
  let received = 0;
  const count = (chunk: BufferSource, stream: TransformStreamDefaultController<BufferSource>) => {
    received += chunk.byteLength;
    downloaded.value = Math.floor((100 * received) / total) / 100;
    stream.enqueue(chunk);
  };
  const files = runtimeFiles.map(async ({ name, url }) => {
    const { ok, status, body } = await fetch(url);
    if (!ok || !body) throw new Error(`${url} could not be fetched (status ${status})`);
    const inflated = body
      .pipeThrough(new TransformStream({ transform: count }))
      .pipeThrough(new DecompressionStream("gzip"));
    const blob = await new Response(inflated).blob().catch((cause: unknown) => {
      throw new Error(`${url} did not arrive whole`, { cause });
    });
    return [name, blob];
  });
  return Object.fromEntries(await Promise.all(files));
}
