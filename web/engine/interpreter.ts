/** Starts Pyodide the one way that both makes and restores our memory snapshot. */
import { loadPyodide, type PyodideAPI, type PyodideConfig } from "pyodide";

export const SITE_PACKAGES = "/lib/python3.14/site-packages";

/** The parts of numpy that are shared libraries, by the name of the file that ships each. */
export const EXTENSIONS = {
  multiarray: "numpy/_core/_multiarray_umath.cpython-314-wasm32-emscripten.so",
  linalg: "numpy/linalg/_umath_linalg.cpython-314-wasm32-emscripten.so",
} as const;

export type Extensions = Record<keyof typeof EXTENSIONS, Uint8Array>;

/** Emscripten's module. Pyodide does not document it, so its version is pinned. */
export interface Emscripten {
  memory: WebAssembly.Memory;
  HEAPU8: Uint8Array;
  FS_preloadFile(
    ...file: [folder: string, name: null, bytes: Uint8Array],
    ...flags: [canRead: true, canWrite: false, dontCreateFile: true]
  ): Promise<void>;
  _emscripten_get_sbrk_ptr(): number;
  growMemory(size: number): void;
  _malloc(size: number): number;
  _free(address: number): void;
}

export const emscripten = (pyodide: PyodideAPI): Emscripten =>
  (pyodide as unknown as { _module: Emscripten })._module;

/** Folds `mask` into the memory that a snapshot holds. Doing it twice gives the snapshot back. */
export function maskSnapshot(snapshot: Uint8Array, mask: Uint8Array): void {
  const start = new DataView(snapshot.buffer, snapshot.byteOffset).getUint32(4, true);
  const words = new Uint32Array(snapshot.buffer, snapshot.byteOffset + start, mask.length >> 2);
  const maskWords = new Uint32Array(mask.buffer, mask.byteOffset, words.length);
  for (let i = 0; i < words.length; i++) words[i] = (words[i] as number) ^ (maskWords[i] as number);
}

/**
 * A snapshot holds memory alone, so the extensions are linked before Python starts: that puts
 * them at the same addresses and table slots every time. `onStaticData` sees the memory that the
 * binaries bring, which a snapshot need not carry a second time.
 */
export function startInterpreter(
  config: PyodideConfig & Required<Pick<PyodideConfig, "createPyodideModule">>,
  extensions: Extensions,
  onStaticData: (data: Uint8Array) => void,
): Promise<PyodideAPI> {
  let module: Emscripten;
  return loadPyodide({
    ...config,
    async createPyodideModule(settings) {
      // Emscripten builds the module in the object that holds its settings.
      module = settings as unknown as Emscripten;
      const created = await config.createPyodideModule(settings);
      // Pyodide asks for room for the snapshot with a setting that its own build passes over.
      const missing = (settings.INITIAL_MEMORY ?? 0) - module.HEAPU8.length;
      if (missing > 0) module.growMemory(settings.INITIAL_MEMORY as number);
      return created;
    },
    async fsInit() {
      for (const [name, path] of Object.entries(EXTENSIONS)) {
        const bytes = extensions[name as keyof Extensions];
        await module.FS_preloadFile(`${SITE_PACKAGES}/${path}`, null, bytes, true, false, true);
      }
      const end = new DataView(module.memory.buffer).getUint32(
        module._emscripten_get_sbrk_ptr(),
        true,
      );
      onStaticData(module.HEAPU8.subarray(0, end));
    },
  });
}
