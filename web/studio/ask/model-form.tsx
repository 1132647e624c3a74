/** The dialog in which the user says where the model runs. */

import { useSignal } from "@preact/signals";
import { IN_PAGE_DEFAULT, listModels, type Provider, SERVERS } from "../../models/providers.ts";
import { closeDialog } from "../dialog.tsx";
import { Field, FileButton, useOutcome } from "../field.tsx";
import { explain } from "./failures.ts";
import { type Choice, choice, choose, isKept, keyFor, weightsFile } from "./settings.ts";

function defaults(provider: Provider): Choice {
  if (provider === choice.value?.provider) return choice.value;
  if (provider === "in-page") return { provider, url: "", model: IN_PAGE_DEFAULT };
  return { provider, url: SERVERS[provider].url, model: "" };
}

/** Another address starts with its own key, or none, never with the last one's. */
function formFor(next: Choice) {
  return { ...next, key: keyFor(next.url), keep: isKept(next.url) };
}

export function ModelForm() {
  const form = useSignal(formFor(choice.value ?? defaults("in-page")));
  const file = useSignal(weightsFile.value);
  const offered = useSignal<string[]>([]);
  const [attempt, outcome] = useOutcome();
  const { provider, url, model, key, keep } = form.value;
  const change = (fields: Partial<typeof form.value>) => {
    form.value = { ...form.value, ...fields };
  };

  async function test(server: keyof typeof SERVERS): Promise<string> {
    try {
      offered.value = await listModels(SERVERS[server], { url, model, key });
    } catch (error) {
      const { message, fixes } = await explain(error, key);
      throw new Error([message, ...fixes.map((fix) => `• ${fix}`)].join("\n"));
    }
    if (!model && offered.value.length === 1) change({ model: offered.value[0] });
    return `Connected. Models on offer: ${offered.value.length}.`;
  }

  function use(event: Event): void {
    event.preventDefault();
    weightsFile.value = file.value;
    choose({ provider, url, model: model.trim() }, key, keep);
    closeDialog();
  }

  const modelInput = (
    <input
      value={model}
      list="offered-models"
      required={provider !== "llama.cpp" && provider !== "compatible"}
      spellcheck={false}
      onInput={(event) => change({ model: event.currentTarget.value })}
    />
  );

  return (
    <form class="stack" onSubmit={use}>
      <Field label="Where it runs">
        <select
          value={provider}
          onChange={(event) => change(formFor(defaults(event.currentTarget.value as Provider)))}
        >
          <option value="in-page">In this page, with no account</option>
          {Object.entries(SERVERS).map(([id, { label }]) => (
            <option key={id} value={id}>
              {label}
            </option>
          ))}
        </select>
      </Field>
      {provider === "in-page" ? (
        <>
          {!file.value && (
            <Field
              label="Hugging Face name"
              hint="A GGUF repository. It is downloaded when you first ask (the default is about 1.1 GB) and kept in this browser. Your questions stay on this machine."
            >
              {modelInput}
            </Field>
          )}
          <div class="row">
            <FileButton label="Use a GGUF file" onFile={(chosen) => (file.value = chosen)} />
            {file.value && (
              <>
                <code>{file.value.name}</code>
                <button type="button" class="quiet" onClick={() => (file.value = null)}>
                  Remove
                </button>
              </>
            )}
          </div>
        </>
      ) : (
        <>
          <Field label="Address">
            <input
              type="url"
              required
              value={url}
              onInput={(event) =>
                change(formFor({ provider, model, url: event.currentTarget.value }))
              }
            />
          </Field>
          <Field
            label="API key"
            hint="Sent only to this address, and never put in a link, file or receipt."
          >
            <input
              type="password"
              autocomplete="off"
              pattern="[!-~]*"
              value={key}
              onInput={(event) => change({ key: event.currentTarget.value.trim() })}
            />
          </Field>
          <label class="row">
            <input
              type="checkbox"
              checked={keep}
              onChange={(event) => change({ keep: event.currentTarget.checked })}
            />
            Keep the key in this browser, unencrypted
          </label>
          <Field label="Model name">{modelInput}</Field>
          <datalist id="offered-models">
            {offered.value.map((name) => (
              <option key={name} value={name} />
            ))}
          </datalist>
        </>
      )}
      {outcome}
      <div class="row end">
        {provider !== "in-page" && (
          <button type="button" onClick={() => attempt(() => test(provider))}>
            Test connection
          </button>
        )}
        <button type="submit" class="primary">
          Use this model
        </button>
      </div>
    </form>
  );
}
