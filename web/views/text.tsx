import type { ViewProps } from "./props.ts";

export function Text({ value }: ViewProps<"Text">) {
  return (
    <>
      <p class="qv-prose">
        {value.parts.map(({ text, is_number }, index) =>
          is_number ? (
            <mark key={index} class="qv-claim" title="The model’s number, not the engine’s">
              {text}
            </mark>
          ) : (
            text
          ),
        )}
      </p>
      {value.parts.some((part) => part.is_number) && (
        <p class="qv-note">
          <span class="qv-claim">Marked numbers</span> are the model’s own: the engine did not
          compute them.
        </p>
      )}
    </>
  );
}
