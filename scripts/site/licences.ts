import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";
import { ROOT } from "../prerequisites.mjs";
import { filesUnder } from "../runtime/cache.ts";
import { installPackages } from "../runtime/packages.ts";

const NOTICE = /^(?<wheel>[^/]+)\.dist-info\/(?:licenses\/(?<path>.+)|(?<file>LICEN[CS]E.*))$/;

/** Adds our licence and the wheels' to `licenses/`, beside those of `public/` and Vite's list. */
export function licences(): Plugin {
  return {
    name: "licences",
    async generateBundle() {
      const emit = (name: string, from: string) =>
        this.emitFile({ type: "asset", fileName: `licenses/${name}`, source: readFileSync(from) });
      emit("quantum-studio.txt", join(ROOT, "LICENSE"));
      const packages = await installPackages();
      for (const name of filesUnder(packages)) {
        const found = NOTICE.exec(name)?.groups;
        if (found) emit(`wheels/${found.wheel}/${found.path ?? found.file}`, join(packages, name));
      }
    },
  };
}
