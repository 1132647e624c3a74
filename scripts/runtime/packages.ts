import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadPyodide } from "pyodide";
import { EXTENSIONS } from "../../web/engine/interpreter.ts";
import { ensurePython, ROOT, run } from "../prerequisites.mjs";
import { cached } from "./cache.ts";

const PINS = "scripts/runtime/wheels.txt";
const INSTALLER = "scripts/runtime/install.py";
const PLATFORM = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"];

/** Downloads the pinned wheels and has micropip install them. Gives their `site-packages`. */
export async function installPackages(): Promise<string> {
  const files = [PINS, INSTALLER, "scripts/runtime/packages.ts", "py/pyproject.toml"];
  const wheels = await cached("wheels", { files: [PINS] }, async (folder) => {
    const options = ["--quiet", "--no-deps", "--only-binary=:all:", "--require-hashes"];
    const download = ["download", ...options, ...PLATFORM, "-r", PINS, "--dest", folder];
    run(ensurePython(), ["-m", "pip", ...download]);
  });
  return cached("packages", { files }, async (folder) => {
    const pyodide = await loadPyodide();
    pyodide.mountNodeFS("/wheels", wheels);
    pyodide.mountNodeFS("/project", ROOT);
    pyodide.mountNodeFS("/out", folder);
    pyodide.runPython(readFileSync(join(ROOT, INSTALLER), "utf8"));
    await pyodide.runPythonAsync("await install()");
    // Python needs to find each extension, but would copy what it found into the snapshot.
    for (const [name, path] of Object.entries(EXTENSIONS)) {
      renameSync(join(folder, path), join(folder, name));
      writeFileSync(join(folder, path), "");
    }
  });
}
