/** Chat completions, as llama.cpp, Ollama, vLLM, OpenAI and wllama stream them. */

import { events } from "./http.ts";
import type { Endpoint, Model, Piece } from "./model.ts";

interface Chunk {
  readonly choices?: readonly {
    readonly delta?: {
      readonly content?: string | null;
      readonly reasoning?: string | null;
      readonly reasoning_content?: string | null;
    };
    readonly finish_reason?: string | null;
  }[];
  readonly error?: unknown;
}

export async function* piecesOf(chunks: AsyncIterable<Chunk>): AsyncGenerator<Piece> {
  for await (const chunk of chunks) {
    const { delta, finish_reason: reason } = chunk.choices?.[0] ?? {};
    if (delta?.reasoning_content || delta?.reasoning) yield { thinking: true };
    if (delta?.content) yield { text: delta.content };
    if (reason === "content_filter") yield { finish: "cut" };
    else if (reason) yield { finish: reason === "length" ? "length" : "stop" };
  }
}

export function openAiHeaders({ key }: Endpoint): Record<string, string> {
  return key ? { authorization: `Bearer ${key}` } : {};
}

/** OpenAI's reasoning models refuse `max_tokens`, the only name that Ollama knows. */
export function openAi(endpoint: Endpoint, bound: "max_tokens" | "max_completion_tokens"): Model {
  return ({ messages, grammar, max_tokens }, signal) => {
    const body = {
      model: endpoint.model,
      messages,
      [bound]: max_tokens,
      grammar: grammar ?? undefined,
    };
    const headers = openAiHeaders(endpoint);
    return piecesOf(events<Chunk>(endpoint, "/chat/completions", headers, body, signal));
  };
}
