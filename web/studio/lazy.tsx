import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useEffect } from "preact/hooks";
import { report } from "./notices.ts";

/** A component whose code is fetched when it is first drawn, which keeps the shell small. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  const loaded = signal<ComponentType<Props> | null>(null);
  return (props: Props) => {
    useEffect(() => void load().then((component) => (loaded.value = component), report), []);
    return loaded.value && <loaded.value {...props} />;
  };
}
