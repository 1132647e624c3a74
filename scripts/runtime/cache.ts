import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import { ROOT } from "../prerequisites.mjs";

export const CACHE = join(ROOT, ".cache", "runtime");
const KEPT_VERSIONS = 8;

/** The files under a folder, by their paths from it, in order. */
export function filesUnder(folder: string): string[] {
  return fs
    .readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => !path.includes("__pycache__") && fs.statSync(join(folder, path)).isFile())
    .map((path) => path.replaceAll("\\", "/"))
    .sort();
}

/** The folders that a step has made, the latest first. */
export function versions(step: string): string[] {
  fs.mkdirSync(CACHE, { recursive: true });
  return fs
    .readdirSync(CACHE)
    .filter((name) => name.startsWith(`${step}-`))
    .map((name) => join(CACHE, name))
    .sort((a, b) => fs.statSync(b).mtimeMs - fs.statSync(a).mtimeMs);
}

/**
 * The folder that `make` fills, made once for each content of the input files and the folders
 * of earlier steps. It appears whole or not at all, so builds may run at the same time.
 */
export async function cached(
  step: string,
  inputs: { files: string[]; after?: string },
  make: (folder: string) => Promise<void>,
): Promise<string> {
  const hash = createHash("sha256").update(inputs.after ?? "");
  for (const file of inputs.files) hash.update(file).update(fs.readFileSync(join(ROOT, file)));
  const folder = join(CACHE, `${step}-${hash.digest("hex").slice(0, 16)}`);
  if (fs.existsSync(folder)) {
    fs.utimesSync(folder, new Date(), new Date());
    return folder;
  }
  console.error(`Making the page's Python: ${step}`);
  for (const old of versions(step).slice(KEPT_VERSIONS)) {
    fs.rmSync(old, { recursive: true, force: true });
  }
  const draft = fs.mkdtempSync(join(CACHE, "draft-"));
  try {
    await make(draft);
    if (!fs.existsSync(folder)) fs.renameSync(draft, folder);
  } finally {
    fs.rmSync(draft, { recursive: true, force: true });
  }
  return folder;
}
