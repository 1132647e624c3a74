import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The first of these programs that is on PATH. */
export function onPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** Undefined leaves it to Playwright, which says how to install its own. */
export const chromiumPath = () => onPath("chromium", "chromium-browser", "google-chrome");
