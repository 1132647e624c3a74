/** `npm run pyodide -- SCRIPT [ARGUMENT…]` runs a script on the page's Python and kernels. */
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { gunzipSync } from "node:zlib";
import { installKernels } from "../web/engine/interpreter.ts";
import { fail } from "./prerequisites.mjs";
import { buildRuntime } from "./runtime/build.ts";
import { startPython } from "./runtime/node.ts";

const [script = fail("give the Python script to run."), ...args] = process.argv.slice(2);
const path = resolve(process.env.INIT_CWD ?? "", script);
const { kernels } = await buildRuntime();
const pyodide = await startPython();
await installKernels(pyodide, gunzipSync(readFileSync(kernels)));

// The script sees its own folder as the working directory, and the project as /project.
pyodide.mountNodeFS("/script", dirname(path));
pyodide.globals.set("arguments", pyodide.toPy([script, ...args]));
pyodide.runPython('import os; os.chdir("/script"); sys.argv[:] = arguments');
try {
  pyodide.runPython(readFileSync(path, "utf8"), { filename: script });
} catch (error) {
  fail((error as Error).message);
}
