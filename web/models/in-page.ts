/** A GGUF model run inside the page by wllama. Import this lazily: it brings 10 MB with it. */

import { LogLevel, Wllama } from "@wllama/wllama";
import wasm from "@wllama/wllama/esm/wasm/wllama.wasm?url";
import type { Model } from "./model.ts";
import { piecesOf } from "./openai.ts";

/** A file, or a Hugging Face name: `owner/repository`, optionally with `:QUANTISATION`. */
export type Weights = File | string;

/** The share of the download that has arrived, or null once the model is loaded. */
type OnProgress = (share: number | null) => void;

/** Room for the prompt, an answer and two rounds of repair. */
const CONTEXT_TOKENS = 6144;

/** Small, since Stop takes effect only between two batches of the prompt. */
const BATCH_TOKENS = 128;

/** Loads take turns, so that Stop and Retry never hold two copies of the weights. */
let lastLoad: Promise<unknown> = Promise.resolve();
let loaded: { weights: Weights; runtime: Wllama } | null = null;

async function load(weights: Weights, signal: AbortSignal, report: OnProgress): Promise<Wllama> {
  if (loaded?.weights === weights) return loaded.runtime;
  await loaded?.runtime.exit();
  loaded = null;
  const runtime = new Wllama(
    { default: new URL(wasm, location.href).href },
    { suppressNativeLog: true },
  );
  // Otherwise some browsers would fetch another build from a CDN.
  runtime.setCompat(null);
  const options = {
    n_ctx: CONTEXT_TOKENS,
    n_batch: BATCH_TOKENS,
    n_parallel: 1,
    log_level: LogLevel.ERROR,
  };
  try {
    report(weights instanceof File ? 1 : 0);
    if (weights instanceof File) await runtime.loadModel([weights], options);
    else {
      const [repo = "", quant] = weights.split(":");
      await runtime.loadModelFromHF(quant ? { repo, quant } : { repo }, {
        ...options,
        signal,
        progressCallback: ({ loaded, total }) => report(total ? loaded / total : 0),
      });
    }
  } catch (error) {
    await runtime.exit().catch(() => undefined);
    throw new Error(`The model could not be loaded in this page (${error}).`);
  } finally {
    report(null);
  }
  loaded = { weights, runtime };
  return runtime;
}

export function inPage(weights: Weights, report: OnProgress): Model {
  return async function* ({ messages, grammar, max_tokens }, signal) {
    const loading = lastLoad.then(() => load(weights, signal, report));
    lastLoad = loading.catch(() => undefined);
    const runtime = await loading;
    const options = { messages, max_tokens, grammar: grammar ?? undefined, abortSignal: signal };
    yield* piecesOf(await runtime.createChatCompletion({ ...options, stream: true }));
  };
}
