/** A Python editor. It shows text and reports changes; it stores and runs nothing. */
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Annotation } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { highlighter } from "./highlight";
import { type LineMark, lineMarks, showMark } from "./marks";
import "./editor.css";

export interface EditorProps {
  value: string;
  onChange(text: string): void;
  /** Ctrl+Enter, or Cmd+Enter. */
  onRun?(): void;
  onFocus?(): void;
  onBlur?(): void;
  /** A new object lights its line and brings it into view. */
  mark?: LineMark;
}

const fromOutside = Annotation.define<true>();

export function Editor(props: EditorProps) {
  const box = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | undefined>(undefined);
  const latest = useRef(props);
  latest.current = props;
  const keysId = useId();

  useLayoutEffect(() => {
    const run = () => {
      latest.current.onRun?.();
      return true;
    };
    view.current = new EditorView({
      parent: box.current ?? undefined,
      doc: props.value,
      extensions: [
        pythonLanguage,
        syntaxHighlighting(highlighter),
        indentUnit.of("    "),
        indentOnInput(),
        bracketMatching(),
        highlightSpecialChars(),
        lineNumbers(),
        lineMarks,
        history(),
        keymap.of([{ key: "Mod-Enter", run }, indentWithTab, ...defaultKeymap, ...historyKeymap]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({
          "aria-label": "Python code",
          "aria-describedby": keysId,
          tabindex: "0",
        }),
        EditorView.domEventHandlers({
          focus: () => latest.current.onFocus?.(),
          blur: () => latest.current.onBlur?.(),
        }),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (docChanged && !transactions.some((each) => each.annotation(fromOutside)))
            latest.current.onChange(state.doc.toString());
        }),
      ],
    });
    return () => view.current?.destroy();
  }, []);

  // Text from outside, as after a reset, is one step for Ctrl+Z.
  useLayoutEffect(() => {
    const { current } = view;
    if (!current || current.state.doc.eq(current.state.toText(props.value))) return;
    current.dispatch({
      changes: { from: 0, to: current.state.doc.length, insert: props.value },
      annotations: [fromOutside.of(true), isolateHistory.of("full")],
    });
  }, [props.value]);

  useLayoutEffect(() => view.current && showMark(view.current, props.mark), [props.mark]);

  return (
    <div ref={box} class="code editor" data-editor>
      <span id={keysId} hidden>
        Control and Enter runs the code. Tab indents. To leave the editor, press Escape and then Tab.
      </span>
    </div>
  );
}
