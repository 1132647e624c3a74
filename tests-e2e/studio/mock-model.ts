/** A model's server on loopback, which streams scripted replies in awkward splits. */
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as pause } from "node:timers/promises";
import type { Page } from "@playwright/test";
import { test as base } from "../fixtures.ts";

export type Script = (response: ServerResponse) => Promise<void> | void;

interface Received {
  path: string;
  headers: IncomingHttpHeaders;
  body: { messages: { role: string; content: string }[]; [field: string]: unknown };
}

export interface MockModel {
  url: string;
  /** One for each request to come, in order. */
  scripts: Script[];
  received: Received[];
}

const SIZES = [1, 7, 2, 13, 3, 29, 5];

function split<T extends string | Buffer>(whole: T, scale = 1): T[] {
  const parts: T[] = [];
  for (let at = 0; at < whole.length; ) {
    const size = (SIZES[parts.length % SIZES.length] ?? 1) * scale;
    parts.push(whole.slice(at, at + size) as T);
    at += size;
  }
  return parts;
}

/** Bytes go out in pieces that end inside events, line ends and UTF-8 sequences. */
export async function dribble(response: ServerResponse, text: string | Buffer): Promise<void> {
  if (!response.headersSent) response.writeHead(200, { "content-type": "text/event-stream" });
  for (const part of split(Buffer.from(text), 11)) {
    response.write(part);
    await pause(1);
  }
}

export const event = (data: object) => `data: ${JSON.stringify(data)}\r\n\r\n`;
export const delta = (fields: object, finish_reason: string | null = null) =>
  event({ choices: [{ index: 0, delta: fields, finish_reason }] });

/** Splitting by code units also parts surrogate pairs, as some servers do. */
export const content = (text: string) =>
  split(text)
    .map((part) => delta({ content: part }))
    .join("");

export const END = `${delta({}, "stop")}${event({ choices: [] })}data: [DONE]\n\n`;

export const streams =
  (events: string | Buffer): Script =>
  async (response) => {
    await dribble(response, events);
    response.end();
  };

export const says = (text: string) =>
  streams(`: ping\n\n${delta({ role: "assistant", content: null })}${content(text)}${END}`);

export const fails =
  (status: number, message: string): Script =>
  (response) => {
    response.writeHead(status, { "content-type": "application/json" });
    response.end(JSON.stringify({ error: { message } }));
  };

export function claudeSays(thinking: string, text: string): Script {
  const named = (type: string, fields: object) => `event: ${type}\n${event({ type, ...fields })}`;
  const block = (index: number, delta: object) => named("content_block_delta", { index, delta });
  return streams(
    [
      named("message_start", { message: { role: "assistant", content: [] } }),
      block(0, { type: "thinking_delta", thinking }),
      named("ping", {}),
      ...split(text).map((part) => block(1, { type: "text_delta", text: part })),
      named("message_delta", { delta: { stop_reason: "end_turn" } }),
      named("message_stop", {}),
    ].join(""),
  );
}

export const test = base.extend<{ model: MockModel }>({
  model: async ({ faults: _ }, use) => {
    const model: MockModel = { url: "", scripts: [], received: [] };
    const server = createServer(async (request, response) => {
      response.setHeader("access-control-allow-origin", "*");
      const asked = request.headers["access-control-request-headers"];
      if (asked) response.setHeader("access-control-allow-headers", asked);
      if (request.method === "OPTIONS") return void response.end();
      const body = JSON.parse(Buffer.concat(await request.toArray()).toString() || "{}");
      model.received.push({ path: request.url ?? "", headers: request.headers, body });
      await (model.scripts.shift() ?? fails(500, "no reply was scripted"))(response);
    });
    await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
    model.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
    await use(model);
    server.closeAllConnections();
    server.close();
  },
});

export async function chooseModel(page: Page, where: string, url: string, key?: string) {
  await page.getByRole("button", { name: /^(Choose a model|Model:)/ }).click();
  await page.getByLabel("Where it runs").selectOption({ label: where });
  await page.getByLabel("Address").fill(url);
  if (key) await page.getByLabel("API key").fill(key);
  await page.getByLabel("Model name").fill("scripted");
  await page.getByRole("button", { name: "Use this model" }).click();
}

export async function ask(page: Page, question: string): Promise<void> {
  await page.getByLabel("Question").fill(question);
  await page.getByLabel("Question").press("Enter");
}

export const rounds = (page: Page) => page.getByRole("list", { name: "Rounds" }).locator("> li");
