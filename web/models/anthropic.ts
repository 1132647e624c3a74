/** Anthropic's Messages API. */

import type { Finish } from "../generated/writer.ts";
import { events } from "./http.ts";
import type { Endpoint, Model } from "./model.ts";

interface Event {
  readonly delta?: {
    readonly text?: string;
    readonly thinking?: string;
    readonly stop_reason?: string | null;
  };
  readonly error?: unknown;
}

const UNFINISHED: Record<string, Finish> = {
  max_tokens: "length",
  model_context_window_exceeded: "length",
  refusal: "cut",
};

export function anthropicHeaders({ key }: Endpoint): Record<string, string> {
  return {
    "x-api-key": key,
    "anthropic-version": "2023-06-01",
    "anthropic-dangerous-direct-browser-access": "true",
  };
}

export function anthropic(endpoint: Endpoint): Model {
  return async function* ({ messages: [system, ...messages], max_tokens }, signal) {
    const body = { model: endpoint.model, max_tokens, system: system?.content, messages };
    const stream = events<Event>(endpoint, "/messages", anthropicHeaders(endpoint), body, signal);
    for await (const { delta } of stream) {
      if (delta?.thinking) yield { thinking: true };
      if (delta?.text) yield { text: delta.text };
      if (delta?.stop_reason) yield { finish: UNFINISHED[delta.stop_reason] ?? "stop" };
    }
  };
}
