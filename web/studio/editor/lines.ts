/** The link between a line of the text and what the views draw of it. */

import { RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";
import { computed, signal } from "@preact/signals";

export const pointedLine = signal<number | null>(null);
export const caretLine = signal<number | null>(null);

/** The line that both the editor and the views highlight. */
export const linkedLine = computed(() => pointedLine.value ?? caretLine.value);

export const markLine = StateEffect.define<number | null>();

const mark = Decoration.line({ class: "cm-linked-line" });

const markedLine = StateField.define<number | null>({
  create: () => null,
  update: (line, { effects }) =>
    effects.reduce((last, effect) => (effect.is(markLine) ? effect.value : last), line),
});

export const linkedLines = [
  markedLine,
  EditorView.decorations.compute([markedLine, "doc"], (state) => {
    const line = state.field(markedLine);
    if (line === null || line < 1 || line > state.doc.lines) return RangeSet.empty;
    return RangeSet.of(mark.range(state.doc.line(line).from));
  }),
  EditorView.updateListener.of(({ state, view }) => {
    caretLine.value = view.hasFocus ? state.doc.lineAt(state.selection.main.head).number : null;
  }),
  EditorView.domEventObservers({
    mousemove(event, view) {
      const { from } = view.lineBlockAtHeight(event.clientY - view.documentTop);
      pointedLine.value = view.state.doc.lineAt(from).number;
    },
    mouseleave() {
      pointedLine.value = null;
    },
    keydown() {
      pointedLine.value = null;
    },
  }),
];
