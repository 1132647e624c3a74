/** The dialog for this browser's key and the keys that its user trusts. */

import { signal, useSignal } from "@preact/signals";
import {
  importOwnKey,
  keys,
  setOnlyTrusted,
  sign,
  trustKey,
  untrustKey,
} from "../../engine/index.ts";
import { Icon } from "../../views/parts/icon.tsx";
import { Field, FileButton, useOutcome } from "../field.tsx";
import { textOf } from "../intake.ts";
import { copy } from "../keep/share.tsx";

/** The key in the form, which a verified answer can fill in with its signer's. */
export const keyToTrust = signal("");

function OwnKey() {
  const [attempt, outcome] = useOutcome();
  const { own } = keys.value;
  async function importFile(file: File): Promise<string> {
    await importOwnKey(await textOf(file));
    return "This browser now seals with the imported key.";
  }
  return (
    <section class="stack">
      <h3>Your key</h3>
      {own ? (
        <p>
          <code class="fingerprint">{own.fingerprint}</code> Give its public half to whoever should
          know your seals. The private half cannot be read out of this browser.
        </p>
      ) : (
        <p>This browser makes a key when it first seals.</p>
      )}
      <div class="row">
        <button
          type="button"
          onClick={() => attempt(async () => copy((await sign([])).key, "Public key"))}
        >
          Copy public key
        </button>
        <FileButton label="Import key" onFile={(file) => attempt(() => importFile(file))} />
      </div>
      <small>
        To seal with the command line's key, import the output of{" "}
        <code>quantum-studio key --export</code>.
      </small>
      {outcome}
    </section>
  );
}

function TrustedKeys() {
  const [attempt, outcome] = useOutcome();
  const name = useSignal("");
  const { trusted, onlyTrusted } = keys.value;
  async function trust(): Promise<void> {
    await trustKey(keyToTrust.value, name.value.trim());
    keyToTrust.value = name.value = "";
  }
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        void attempt(trust);
      }}
    >
      <h3>Trusted keys</h3>
      <p>A receipt does not say who holds its key. Name one when its holder has confirmed it.</p>
      <ul class="list">
        {trusted.map((each) => (
          <li key={each.key}>
            <span class="entry">
              <strong>{each.name}</strong>
              <code>{each.fingerprint}</code>
            </span>
            <button
              type="button"
              class="quiet"
              aria-label={`Stop trusting ${each.name}`}
              onClick={() => attempt(() => untrustKey(each.key))}
            >
              <Icon name="bad" />
            </button>
          </li>
        ))}
      </ul>
      <div class="row fields">
        <Field label="Name">
          <input
            required
            value={name.value}
            onInput={(event) => (name.value = event.currentTarget.value)}
          />
        </Field>
        <Field label="Public key">
          <input
            required
            spellcheck={false}
            placeholder="64 hexadecimal digits"
            value={keyToTrust.value}
            onInput={(event) => (keyToTrust.value = event.currentTarget.value)}
          />
        </Field>
        <button type="submit">Trust</button>
      </div>
      {outcome}
      <label class="row">
        <input
          type="checkbox"
          checked={onlyTrusted}
          onChange={(event) => setOnlyTrusted(event.currentTarget.checked)}
        />
        Accept receipts from these keys only
      </label>
    </form>
  );
}

export function Keys() {
  return (
    <>
      <OwnKey />
      <TrustedKeys />
    </>
  );
}
