import { gallery } from "../../gallery/index.ts";
import { closeDialog } from "../dialog.tsx";
import { replay } from "./replay.ts";

function pick(example: (typeof gallery)[number]): void {
  closeDialog();
  // Closing may have put the focus back in the editor, which would hold the replay.
  document.getElementById("views")?.focus();
  replay(example);
}

export function ExampleCards({ count = gallery.length }: { count?: number }) {
  return (
    <ul class="gallery">
      {gallery.slice(0, count).map((example) => (
        <li key={example.id}>
          <button type="button" onClick={() => pick(example)}>
            <strong>{example.title}</strong>
            <span>{example.summary}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}
