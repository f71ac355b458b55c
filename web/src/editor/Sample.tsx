/** A script that the reader can edit and run for what it prints. */
import { useState } from "preact/hooks";
import { prepareSandbox, runPython } from "../engine/sandbox/runner";
import { Output, RunBar } from "./Controls";
import { useDraft } from "./drafts";
import { Editor } from "./Editor";
import { useErrorMark, useRun } from "./useRun";

export function Sample({ name, source }: { name: string; source: string }) {
  const draft = useDraft(name, source);
  const { start, stop, isRunning, output, fault } = useRun();
  const [hasRun, setHasRun] = useState(false);
  const run = async () => {
    await start((options) => runPython("user_code.run_script", { source: draft.text }, options));
    setHasRun(true);
  };
  const isSilent = hasRun && !isRunning && !fault && !output;
  return (
    <>
      <Editor
        value={draft.text}
        onChange={draft.edit}
        onRun={run}
        onFocus={prepareSandbox}
        mark={useErrorMark(fault)}
      />
      {/* The editor draws only the lines that are on screen. */}
      <pre class="code for-print">{draft.text}</pre>
      <RunBar draft={draft} isRunning={isRunning} onRun={run} onStop={stop} />
      <Output text={isSilent ? "It ran, and printed nothing." : output} fault={fault} />
    </>
  );
}
