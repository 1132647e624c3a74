/** The places where a model can run, and how each is reached. */

import { anthropic, anthropicHeaders } from "./anthropic.ts";
import { send } from "./http.ts";
import type { Endpoint, Model } from "./model.ts";
import { openAi, openAiHeaders } from "./openai.ts";

export interface Server {
  readonly label: string;
  readonly url: string;
  /** Whether it takes a GBNF grammar, under which every answer reads. */
  readonly takesGrammar: boolean;
  readonly connect: (endpoint: Endpoint) => Model;
  readonly headers: (endpoint: Endpoint) => Record<string, string>;
}

const compatible = {
  takesGrammar: false,
  connect: (endpoint: Endpoint) => openAi(endpoint, "max_tokens"),
  headers: openAiHeaders,
};

export const SERVERS = {
  "llama.cpp": {
    ...compatible,
    label: "llama.cpp",
    url: "http://localhost:8080/v1",
    takesGrammar: true,
  },
  ollama: { ...compatible, label: "Ollama", url: "http://localhost:11434/v1" },
  compatible: {
    ...compatible,
    label: "vLLM, or another OpenAI-compatible server",
    url: "http://localhost:8000/v1",
  },
  openai: {
    ...compatible,
    label: "OpenAI",
    url: "https://api.openai.com/v1",
    connect: (endpoint) => openAi(endpoint, "max_completion_tokens"),
  },
  anthropic: {
    label: "Anthropic",
    url: "https://api.anthropic.com/v1",
    takesGrammar: false,
    connect: anthropic,
    headers: anthropicHeaders,
  },
} as const satisfies Record<string, Server>;

export type Provider = keyof typeof SERVERS | "in-page";

/** Tuned on code, Apache-2.0, and at 1.1 GB within the 2 GB that one file may take in a page. */
export const IN_PAGE_DEFAULT = "Qwen/Qwen2.5-Coder-1.5B-Instruct-GGUF:Q4_K_M";

/** Both APIs list their models in the same form. */
export async function listModels(server: Server, endpoint: Endpoint): Promise<string[]> {
  const response = await send(endpoint, "/models", { headers: server.headers(endpoint) });
  const { data }: { data: { id: string }[] } = await response.json();
  return data.map(({ id }) => id).sort();
}
