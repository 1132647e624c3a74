/** This browser's signing key, which cannot be read out, and the keys that its user trusts. */
import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { createStore, update } from "idb-keyval";
import type { Keyring, SignatureCheck } from "../generated/receipts.ts";
import { call } from "./call.ts";

export interface NamedKey {
  /** The public key, in hex. */
  key: string;
  fingerprint: string;
  name: string;
}

export interface Keys {
  /** Null until the first seal or import. */
  own: NamedKey | null;
  trusted: NamedKey[];
  onlyTrusted: boolean;
}

interface Stored extends Keys {
  privateKey: CryptoKey | null;
}

const NONE: Stored = { own: null, privateKey: null, trusted: [], onlyTrusted: false };
const ED25519 = "Ed25519";
const NO_WEBCRYPTO = "This browser cannot sign here: it needs Ed25519, and https or localhost.";

const store = createStore("quantum-studio-keys", "keys");
const otherTabs = new BroadcastChannel("quantum-studio-keys");
const stored = signal(NONE);

export const keys: ReadonlySignal<Keys> = stored;
export const keyring: ReadonlySignal<Keyring> = computed(() => ({
  own: stored.value.own?.key ?? null,
  trusted: stored.value.trusted.map(({ key }) => key),
  only_trusted: stored.value.onlyTrusted,
}));

/** One transaction reads and writes, so two tabs neither make two keys nor lose a change. */
async function transact(edit: (old: Stored) => Stored): Promise<void> {
  let next = NONE;
  const apply = (old = NONE) => {
    // Some browsers store all but a `CryptoKey`, so this page may hold the only one.
    const { own, privateKey } = old.own ? old : stored.peek();
    next = edit({ ...old, own, privateKey });
    return next;
  };
  try {
    await update<Stored>("keys", apply, store);
  } catch (error) {
    console.warn("Keys last only as long as this page, which may not store them.", error);
    apply(stored.peek());
  }
  stored.value = next;
}

async function change(edit: (old: Stored) => Stored): Promise<void> {
  await transact(edit);
  otherTabs.postMessage(null);
}

const reload = () => transact((old) => old);
otherTabs.onmessage = reload;
export const keysLoaded: Promise<void> = reload();

const toHex = (bytes: ArrayBuffer) =>
  Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");
const fromHex = (hex: string) =>
  Uint8Array.from(hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));

async function describeOwn(publicKey: CryptoKey): Promise<NamedKey> {
  const hex = toHex(await crypto.subtle.exportKey("raw", publicKey));
  return { ...(await call("name_key", [hex])), name: "This browser" };
}

async function makeOwnKey(): Promise<void> {
  let pair: CryptoKeyPair;
  try {
    pair = await crypto.subtle.generateKey(ED25519, false, ["sign", "verify"]);
  } catch (cause) {
    throw new Error(NO_WEBCRYPTO, { cause });
  }
  const own = await describeOwn(pair.publicKey);
  await change((old) => (old.own ? old : { ...old, own, privateKey: pair.privateKey }));
  // Asks the browser not to evict the key when it is short of space.
  void navigator.storage?.persist?.();
}

/** Signs each digest's 32 bytes with this browser's key, which is made on first use. */
export async function sign(
  digests: string[],
): Promise<{ key: string; signatures: Record<string, string> }> {
  await keysLoaded;
  if (!stored.peek().own) await makeOwnKey();
  const { own, privateKey } = stored.peek() as { own: NamedKey; privateKey: CryptoKey };
  const signatures: Record<string, string> = {};
  for (const digest of digests) {
    signatures[digest] = toHex(await crypto.subtle.sign(ED25519, privateKey, fromHex(digest)));
  }
  return { key: own.key, signatures };
}

/** Whether the signature holds; null where this browser cannot tell. */
export async function checkSignature(check: SignatureCheck): Promise<boolean | null> {
  try {
    const key = await crypto.subtle.importKey("raw", fromHex(check.key), ED25519, false, [
      "verify",
    ]);
    return await crypto.subtle.verify(
      ED25519,
      key,
      fromHex(check.signature),
      fromHex(check.digest),
    );
  } catch {
    return null;
  }
}

const without = (list: NamedKey[], key: string) => list.filter((entry) => entry.key !== key);

/** Trusts a public key, or renames one. Rejects with an `EngineRefusal` if it is no key. */
export async function trustKey(pasted: string, name: string): Promise<void> {
  const entry = { ...(await call("name_key", [pasted])), name };
  await change((old) => ({ ...old, trusted: [...without(old.trusted, entry.key), entry] }));
}

export const untrustKey = (key: string): Promise<void> =>
  change((old) => ({ ...old, trusted: without(old.trusted, key) }));

export const setOnlyTrusted = (onlyTrusted: boolean): Promise<void> =>
  change((old) => ({ ...old, onlyTrusted }));

/**
 * Makes the command line's key (`quantum-studio key --export`) this browser's own.
 * The key that it replaces stays trusted, so that its seals are still recognised.
 */
export async function importOwnKey(keyFile: string): Promise<void> {
  if (!crypto.subtle) throw new Error(NO_WEBCRYPTO);
  const pkcs8 = Uint8Array.from(await call("private_key", [keyFile]));
  const load = (extractable: boolean) =>
    crypto.subtle.importKey("pkcs8", pkcs8, ED25519, extractable, ["sign"]);
  // WebCrypto derives a public key only by way of an export.
  const { kty, crv, x } = await crypto.subtle.exportKey("jwk", await load(true));
  const own = await describeOwn(
    await crypto.subtle.importKey("jwk", { kty, crv, x }, ED25519, true, ["verify"]),
  );
  const privateKey = await load(false);
  await change((old) => {
    const replaced = old.own && old.own.key !== own.key ? old.own : null;
    const trusted = replaced
      ? [...without(old.trusted, replaced.key), { ...replaced, name: "This browser, earlier" }]
      : old.trusted;
    return { ...old, own, privateKey, trusted };
  });
}
