import { defineConfig } from "vite";
import { DIST } from "./scripts/prerequisites.mjs";
import { pythonRuntime } from "./scripts/runtime/plugin.ts";
import { licences } from "./scripts/site/licences.ts";
import { offline } from "./scripts/site/offline.ts";
import { contentSecurityPolicy } from "./scripts/site/policy.ts";

export default defineConfig({
  base: "./",
  plugins: [pythonRuntime(), contentSecurityPolicy(), licences(), offline()],
  // Pyodide imports these only under Node.js.
  worker: {
    format: "es",
    rolldownOptions: { external: [/^node:/, "ws"], checks: { bundlerTimings: false } },
  },
  build: {
    outDir: DIST,
    emptyOutDir: true,
    reportCompressedSize: false,
    modulePreload: { polyfill: false },
    license: { fileName: "licenses/javascript.md" },
    rolldownOptions: {
      input: { index: "index.html", "quantum-answer": "web/embed/index.ts" },
      checks: { bundlerTimings: false },
      preserveEntrySignatures: "allow-extension",
      output: {
        entryFileNames: ({ name }) => (name === "index" ? "assets/[name]-[hash].js" : "[name].js"),
      },
    },
  },
});
