/** What the Studio asks of any model. Transports carry text; what to say is decided in Python. */

import type { Finish, ModelRequest } from "../generated/writer.ts";

/** Reasoning is kept apart from the reply, since it must never reach the reader. */
export type Piece = { readonly text: string } | { readonly thinking: true } | { finish: Finish };

/** A stream that ends with no `finish` was cut off. */
export type Model = (request: ModelRequest, signal: AbortSignal) => AsyncIterable<Piece>;

export interface Endpoint {
  /** The base of the API, such as `http://localhost:8080/v1`. */
  readonly url: string;
  readonly model: string;
  readonly key: string;
}

/** The message is the server's own and may quote the key: the engine words it for the user. */
export class ServerFailure extends Error {
  /** Null when there was no response at all. */
  readonly status: number | null;

  constructor(status: number | null, error: unknown) {
    super(String((error as { message?: unknown } | null)?.message ?? error));
    this.status = status;
  }
}
