/**
 * Keeps the editor from changing what is checked. CodeMirror would turn a lone CR into a line
 * end; here only LF ends a line, and only what §2 says is no part of the text goes unshown.
 */

import { EditorState, type Extension, type Transaction } from "@codemirror/state";
import { EditorView, highlightSpecialChars } from "@codemirror/view";
import { hasReceipt } from "../draft.ts";

export function shown(text: string): string {
  return text.replace(/^\uFEFF(?!\uFEFF)/, "").replace(/(?<!\r)\r\n/g, "\n");
}

/** Typing in a stored answer takes its markers away, in the same step, so undo restores them. */
function unsealed(change: Transaction) {
  if (!["input", "delete", "move"].some((event) => change.isUserEvent(event))) return change;
  const before = change.startState.doc.toString();
  if (!change.docChanged || !hasReceipt(before)) return change;
  const markers = Array.from(before.matchAll(/(?<=^|\n)\]\]>wai:[^\n]*\n?/g), (marker) => ({
    from: marker.index,
    to: marker.index + marker[0].length,
  }));
  return [change, { changes: markers }];
}

export const exactBytes: Extension = [
  EditorState.lineSeparator.of("\n"),
  EditorView.clipboardInputFilter.of(shown),
  EditorState.transactionFilter.of(unsealed),
  highlightSpecialChars(),
];
