/** Lines that are lit: that of the timeline's step, of an error, or of a lab's task. A mark moves with the edits. */
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

export interface LineMark {
  /** From 1. */
  line: number;
  /** A `task` begins at this line, so the lines below it are shown too. */
  kind: "step" | "error" | "task";
  /** Light it without scrolling to it. */
  isQuiet?: boolean;
}

const setMark = StateEffect.define<DecorationSet>();

export const lineMarks: Extension = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { effects, changes }) =>
    effects.find((effect) => effect.is(setMark))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export function showMark(view: EditorView, mark: LineMark | undefined): void {
  const { doc } = view.state;
  if (!mark || mark.line > doc.lines) {
    view.dispatch({ effects: setMark.of(Decoration.none) });
    return;
  }
  const { from } = doc.line(mark.line);
  const lit = Decoration.line({ attributes: { "data-lit": mark.kind } });
  view.dispatch({ effects: setMark.of(Decoration.set([lit.range(from)])) });
  if (mark.isQuiet) return;
  // Only the editor scrolls. Moving the page would take the picture away from the user.
  const { scrollDOM } = view;
  const { top, bottom } = view.lineBlockAt(from);
  if (mark.kind === "task") scrollDOM.scrollTop = top - view.defaultLineHeight;
  else if (top < scrollDOM.scrollTop || bottom > scrollDOM.scrollTop + scrollDOM.clientHeight)
    scrollDOM.scrollTop = top - scrollDOM.clientHeight / 2;
}
