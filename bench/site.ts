/** Serves the Studio, the benchmark's page and plain Pyodide as a good static host would. */
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { build } from "vite";
import { ensurePython, ROOT, run } from "../scripts/prerequisites.mjs";
import { filesUnder, versions } from "../scripts/runtime/cache.ts";
import { pythonRuntime } from "../scripts/runtime/plugin.ts";
import studioConfig from "../vite.config.ts";

const BUILT = join(ROOT, ".cache", "bench");
const NEEDED_WHEEL = /^\/wheels\/(?!micropip|pygridsynth)/;
const CHUNK_BYTES = 32_768;
/** These are sent compressed; the other files are archives already. */
const TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".mjs": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export interface Site {
  origin: string;
  /** Builds our wheel, and gives the addresses of all those that a first answer needs. */
  wheels(): string[];
  /** The width of one line that all responses share. */
  bitsPerSecond: number;
  sent: { path: string; bytes: number }[];
  close(): void;
}

async function buildPage(): Promise<string> {
  await build({
    configFile: false,
    logLevel: "error",
    root: join(ROOT, "bench", "page"),
    base: "./",
    plugins: [pythonRuntime()],
    worker: studioConfig.worker,
    build: { outDir: BUILT, emptyOutDir: true, reportCompressedSize: false },
  });
  return BUILT;
}

function contents(folder: string, prefix = ""): [string, Uint8Array][] {
  return filesUnder(folder).map((file) => [prefix + file, readFileSync(join(folder, file))]);
}

export async function serve(): Promise<Site> {
  const files = new Map([
    ...contents(await buildPage(), "/bench/"),
    ...contents(resolve(ROOT, process.env.STUDIO_DIST ?? "dist"), "/studio/"),
    ...contents(join(ROOT, "node_modules", "pyodide"), "/pyodide/"),
    ...contents(versions("wheels")[0] as string, "/wheels/"),
  ]);
  for (const [path, bytes] of files) if (TYPES[extname(path)]) files.set(path, gzipSync(bytes));

  let lineFreeAt = 0;
  const server = createServer(async (request, response) => {
    const path = (request.url ?? "").replace(/\?.*/, "").replace(/\/$/, "/index.html");
    const [body, type] = [files.get(path), TYPES[extname(path)]];
    if (!body) return response.writeHead(404).end();
    site.sent.push({ path, bytes: body.length });
    response.writeHead(200, {
      "cache-control": "max-age=3600",
      "content-length": body.length,
      ...(type && { "content-type": type, "content-encoding": "gzip" }),
    });
    for (let start = 0; start < body.length; start += CHUNK_BYTES) {
      const chunk = body.subarray(start, start + CHUNK_BYTES);
      // The line may catch up by a few milliseconds, since timers wake late.
      const begins = Math.max(lineFreeAt, performance.now() - 10);
      lineFreeAt = begins + (8000 * chunk.length) / site.bitsPerSecond;
      if (lineFreeAt > performance.now()) await sleep(lineFreeAt - performance.now());
      response.write(chunk);
    }
    return response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const site: Site = {
    origin,
    wheels() {
      const folder = join(BUILT, "wheel");
      run(ensurePython(), [
        "-m",
        "pip",
        "wheel",
        "-q",
        "--no-deps",
        "-w",
        folder,
        join(ROOT, "py"),
      ]);
      for (const [path, bytes] of contents(folder, "/wheels/")) files.set(path, bytes);
      return [...files.keys()]
        .filter((path) => NEEDED_WHEEL.test(path))
        .map((path) => origin + path);
    },
    bitsPerSecond: Number.POSITIVE_INFINITY,
    sent: [],
    close: () => server.close().closeAllConnections(),
  };
  return site;
}
