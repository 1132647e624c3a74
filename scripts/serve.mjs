#!/usr/bin/env node
// Serves a built Studio on this machine alone.
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { parseArgs } from "node:util";
import sirv from "sirv";
import { DIST, fail } from "./prerequisites.mjs";

const USAGE = "usage: quantum-studio-web [--port PORT]";
// Keys, history and offline files belong to an origin, so the port never moves by itself.
const DEFAULT_PORT = "4173";

function readPort() {
  try {
    const { values } = parseArgs({
      options: { port: { type: "string" }, help: { type: "boolean" } },
    });
    if (values.help) {
      console.log(USAGE);
      process.exit(0);
    }
    const port = values.port ?? process.env.STUDIO_PORT ?? DEFAULT_PORT;
    if (/^\d+$/.test(port) && Number(port) < 65_536) return Number(port);
    return fail(`the port must be a number up to 65535.\n${USAGE}`);
  } catch (error) {
    return fail(`${/** @type {Error} */ (error).message}\n${USAGE}`);
  }
}

const port = readPort();
if (!existsSync(join(DIST, "index.html"))) fail(`${DIST} holds no build. Run npm run build.`);

const server = createServer(sirv(DIST, { dev: true, etag: true }));
server.on("error", (/** @type {NodeJS.ErrnoException} */ error) => {
  const isTaken = error.code === "EADDRINUSE";
  fail(isTaken ? `port ${port} is in use. Choose another with --port.` : error.message);
});
server.listen(port, "127.0.0.1", () => {
  const bound = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`Quantum Studio is at http://127.0.0.1:${bound.port}/`);
});
