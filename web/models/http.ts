/** One request to a model's server, and its reply as server-sent events. */

import { EventSourceParserStream } from "eventsource-parser/stream";
import { type Endpoint, ServerFailure } from "./model.ts";

function errorIn(body: string): unknown {
  try {
    return JSON.parse(body).error ?? body;
  } catch {
    return body;
  }
}

export async function send(endpoint: Endpoint, path: string, init: RequestInit): Promise<Response> {
  const response = await fetch(endpoint.url.replace(/\/*$/, path), {
    ...init,
    // A redirect would carry the key to an address that it was not entered for.
    redirect: "error",
    credentials: "omit",
    referrerPolicy: "no-referrer",
  }).catch(() => {
    init.signal?.throwIfAborted();
    throw new ServerFailure(null, endpoint.url);
  });
  if (response.ok) return response;
  throw new ServerFailure(response.status, errorIn(await response.text().catch(() => "")));
}

/** The JSON of each event, until the stream ends or breaks. The caller knows if it was complete. */
export async function* events<Event extends { readonly error?: unknown }>(
  endpoint: Endpoint,
  path: string,
  headers: Record<string, string>,
  body: object,
  signal: AbortSignal,
): AsyncGenerator<Event> {
  const response = await send(endpoint, path, {
    method: "POST",
    headers: { ...headers, "content-type": "application/json" },
    body: JSON.stringify({ ...body, stream: true }),
    signal,
  });
  if (!response.body || !response.headers.get("content-type")?.includes("text/event-stream")) {
    throw new ServerFailure(response.status, "its reply is not an event stream; check the address");
  }
  const reader = response.body
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .getReader();
  try {
    for (;;) {
      const data = (await reader.read().catch(() => null))?.value?.data;
      signal.throwIfAborted();
      if (data === undefined || data === "[DONE]") return;
      const event: Event = JSON.parse(data || "{}");
      if (event.error) throw new ServerFailure(response.status, event.error);
      yield event;
    }
  } catch (error) {
    throw error instanceof SyntaxError ? new ServerFailure(response.status, error) : error;
  } finally {
    reader.cancel().catch(() => undefined);
  }
}
