/** What stands around an editor: Run and Stop, the ways back to other code, and the output. */
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { sandboxState } from "../engine/sandbox/runner";
import type { Draft } from "./drafts";
import "./editor.css";

interface RunProps {
  draft: Draft;
  isRunning: boolean;
  onRun(): void;
  onStop(): void;
  children?: ComponentChildren;
}

export function RunBar({ draft, isRunning, onRun, onStop, children }: RunProps) {
  const doing = sandboxState.value === "starting" ? "Starting Python…" : "Running…";
  return (
    <div class="run-bar">
      <button
        type="button"
        class="primary"
        data-run
        title={isRunning ? undefined : "Ctrl+Enter"}
        onClick={isRunning ? onStop : onRun}
      >
        {isRunning ? "Stop" : "Run"}
      </button>
      {draft.isEdited && (
        <button type="button" title="Go back to the original code. You can undo this." onClick={draft.reset}>
          Reset
        </button>
      )}
      {draft.undo && (
        <button type="button" title="Bring back the edits that were replaced." onClick={draft.undo}>
          {draft.isEdited ? "Earlier edits" : "Undo reset"}
        </button>
      )}
      {children}
      <span class="hint" role="status">
        {isRunning
          ? doing
          : !draft.isSaved && "The browser refuses to store your edits. Copy them before you leave."}
      </span>
    </div>
  );
}

export interface Fault {
  message: string;
  line?: number;
}

/** What the code printed, and why it failed. Both are only ever text. */
export function Output({ text, fault }: { text: string; fault?: Fault }) {
  const printed = useRef<HTMLPreElement>(null);
  useLayoutEffect(() => printed.current?.scrollTo({ top: printed.current.scrollHeight }), [text, fault]);
  return (
    <div class="output">
      {text && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
        <pre ref={printed} role="log" aria-label="Output" tabIndex={0} data-output>
          {text}
        </pre>
      )}
      {fault && (
        <pre class="fault" role="alert">
          {fault.line ? `Line ${fault.line}: ${fault.message}` : fault.message}
        </pre>
      )}
    </div>
  );
}
