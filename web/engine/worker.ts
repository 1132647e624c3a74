/** A worker: restores the Python snapshot, then carries JSON to it and back. */
import { expose } from "comlink";
import type { Lockfile } from "pyodide";
import { emscripten, maskSnapshot, startInterpreter } from "./interpreter.ts";
import type { Runtime } from "./protocol.ts";

/** Never fetched: it only gives Pyodide's two requests a name by which to answer them. */
const INDEX = "https://runtime.invalid/";

let respond: (request: string) => string;
let memory: WebAssembly.Memory;

// The files carry their own compression, since a plain static host adds none.
const inflate = (file: Blob, type = "") =>
  new Response(file.stream().pipeThrough(new DecompressionStream("gzip")), {
    headers: { "content-type": type },
  });
const bytes = async (file: Blob) => new Uint8Array(await inflate(file).arrayBuffer());

async function importScript(file: Blob) {
  const url = URL.createObjectURL(await inflate(file, "text/javascript").blob());
  return import(/* @vite-ignore */ url).finally(() => URL.revokeObjectURL(url));
}

async function start(runtime: Runtime, onProgress: (stage: string, fraction: number) => void) {
  const served: Record<string, Response> = {
    [`${INDEX}pyodide.asm.wasm`]: inflate(runtime.binary, "application/wasm"),
    [`${INDEX}python_stdlib.zip`]: inflate(runtime.library),
  };
  // Pyodide has no other way to be handed these; and with this, Python cannot reach the network.
  globalThis.fetch = async (url) => served[String(url)] ?? Response.error();
  const [script, snapshot, multiarray, linalg, kernels] = await Promise.all([
    importScript(runtime.script),
    bytes(runtime.snapshot),
    bytes(runtime.multiarray),
    bytes(runtime.linalg),
    bytes(runtime.kernels),
  ]);
  const pyodide = await startInterpreter(
    {
      indexURL: INDEX,
      createPyodideModule: script.default,
      lockFileContents: LOCK_FILE,
      _loadSnapshot: snapshot,
    },
    { multiarray, linalg },
    (staticData) => maskSnapshot(snapshot, staticData),
  );
  memory = emscripten(pyodide).memory;
  respond = pyodide.pyimport("quantum_studio.hosts.page").wake(kernels, onProgress);
}

/** Pyodide's own lock file, less its packages. The build fills it in. */
declare const LOCK_FILE: Lockfile;

const api = {
  start,
  respond: (request: string) => ({ reply: respond(request), memory: memory.buffer.byteLength }),
};
export type WorkerApi = typeof api;
expose(api);
