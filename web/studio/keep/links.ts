/**
 * A link carries its text in the fragment, which browsers never send to the host:
 * `#KIND=1.DATA`, where DATA is the base64url of the zlib stream of the UTF-8 text.
 */

import { LINK_BYTES } from "../limits.ts";

export type LinkKind = "answer" | "task";

const VERSION = "1";
const FRAGMENT = /^#(answer|task)=([^.]*)\.?(.*)$/s;
const TOO_LARGE = `A link holds at most ${LINK_BYTES / 2 ** 20} MiB of text. Use a file instead. [J117]`;

export async function linkTo(kind: LinkKind, text: string): Promise<string> {
  const blob = new Blob([text]);
  if (blob.size > LINK_BYTES) throw new Error(TOO_LARGE);
  const packed = new Response(blob.stream().pipeThrough(new CompressionStream("deflate")));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const data = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(`#${kind}=${VERSION}.${data}`, location.href).href;
}

/** Deflate expands a thousandfold at most, so small slices keep the memory bounded too. */
const SLICE = 1024;

async function unpack(data: string): Promise<string> {
  const binary = atob(data.replaceAll("-", "+").replaceAll("_", "/"));
  let offset = 0;
  const reader = new ReadableStream<BufferSource>({
    pull(controller) {
      if (offset >= binary.length) return controller.close();
      const slice = binary.slice(offset, offset + SLICE);
      controller.enqueue(Uint8Array.from(slice, (character) => character.charCodeAt(0)));
      offset += SLICE;
    },
  })
    .pipeThrough(new DecompressionStream("deflate"))
    .getReader();
  const parts: BlobPart[] = [];
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > LINK_BYTES) {
      await reader.cancel();
      throw new RangeError(TOO_LARGE);
    }
    parts.push(part.value);
  }
  return new TextDecoder("utf-8", { ignoreBOM: true }).decode(await new Blob(parts).arrayBuffer());
}

export function isLink(fragment: string): boolean {
  return FRAGMENT.test(fragment);
}

export async function readLink(fragment: string): Promise<{ kind: LinkKind; text: string }> {
  const [, kind, version, data = ""] = FRAGMENT.exec(fragment) ?? [];
  if (version !== VERSION && /^\d+$/.test(version ?? "")) {
    throw new Error("This link was made by a later release of the Studio. Update to open it.");
  }
  try {
    return { kind: kind as LinkKind, text: await unpack(data) };
  } catch (error) {
    if (error instanceof RangeError) throw error;
    throw new Error(
      "This link is damaged: it was probably cut short on its way. Ask for it again.",
    );
  }
}
