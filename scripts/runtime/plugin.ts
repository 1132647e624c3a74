import { statSync } from "node:fs";
import { normalizePath, type Plugin } from "vite";
import { buildRuntime } from "./build.ts";

const ID = "virtual:runtime";

/** Gives the page the address and size of each runtime file, under a name that holds its hash. */
export function pythonRuntime(): Plugin {
  return {
    name: "python-runtime",
    resolveId: (id) => (id === ID ? `\0${ID}` : null),
    async load(id) {
      if (id !== `\0${ID}`) return null;
      const files = Object.entries(await buildRuntime());
      const imports = files.map(([name, path]) => {
        return `import ${name} from ${JSON.stringify(`${normalizePath(path)}?url&no-inline`)};`;
      });
      const list = files.map(([name, path]) => {
        return `{ name: "${name}", url: ${name}, size: ${statSync(path).size} }`;
      });
      return `${imports.join("\n")}\nexport default [${list.join(", ")}];`;
    },
  };
}
