/** The engine words a server's failure. What to try about it in a browser is added here. */

import { call } from "../../engine/index.ts";
import { ServerFailure } from "../../models/model.ts";
import { messageOf } from "../notices.ts";

export interface Trouble {
  readonly message: string;
  readonly fixes: readonly string[];
}

const UNREACHABLE = [
  "Check that the server is running, and that the address and the port are right.",
  `Let it answer this page (CORS). For Ollama, set OLLAMA_ORIGINS=${location.origin} and restart it.`,
  "A page on https can reach plain http only on localhost.",
  "If the browser asked about access to the local network, allow it.",
  "If the address redirects, enter the one that it leads to.",
];

const BY_STATUS: Record<number, string[]> = {
  401: ["Enter a key for this address. Unless you ask to keep it, a key lasts until a reload."],
  404: ["The address usually ends in /v1."],
};

export function worded({ message, code }: { message: string; code: string }): string {
  return `${message.charAt(0).toUpperCase()}${message.slice(1)} [${code}]`;
}

export async function explain(error: unknown, key: string): Promise<Trouble> {
  if (!(error instanceof ServerFailure)) return { message: messageOf(error), fixes: [] };
  const { status, message } = error;
  return {
    message: worded(await call("server_failure", [status, message, key])),
    fixes: status === null ? UNREACHABLE : (BY_STATUS[status] ?? []),
  };
}
