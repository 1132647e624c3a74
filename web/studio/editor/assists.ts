/** What the editor can do without at first: completion, search, and problems in the gutter. */

import { autocompletion } from "@codemirror/autocomplete";
import { bracketMatching } from "@codemirror/language";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import type { Extension, Text } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import { effect } from "@preact/signals";
import type * as Answer from "../../generated/answer.ts";
import { diagnostics, isError } from "../answer.ts";
import { complete } from "./completion.ts";
import { applyFix, fixes } from "./fixes.ts";

/** More would only slow the editor down: the list below it has the count. */
const MOST_MARKS = 500;

function marked(doc: Text, problem: Answer.Diagnostic): Diagnostic {
  const line = doc.line(Math.max(1, Math.min(problem.line, doc.lines)));
  // The engine counts columns in code points.
  const before = [...line.text].slice(0, Math.max(0, problem.column - 1)).join("");
  return {
    from: line.from + (before.length < line.length ? before.length : 0),
    to: line.to,
    severity: isError(problem) ? "error" : "warning",
    message: `${problem.message} [${problem.code}]`,
    actions: fixes.value
      .filter((fix) => fix.line === problem.line)
      .map((fix) => ({ name: fix.title, apply: () => applyFix(fix) })),
  };
}

export const assists: Extension = [
  autocompletion({ override: [complete], icons: false }),
  bracketMatching(),
  lintGutter(),
  keymap.of([...searchKeymap, ...lintKeymap]),
];

export function markProblems(editor: EditorView): void {
  effect(() => {
    const [problems] = [diagnostics.value.slice(0, MOST_MARKS), fixes.value];
    // A change of draft may come from inside the editor's own update.
    queueMicrotask(() => {
      const marks = problems.map((problem) => marked(editor.state.doc, problem));
      editor.dispatch(setDiagnostics(editor.state, marks));
    });
  });
}
