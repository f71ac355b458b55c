/** Code that the reader can edit and run. It runs only on a press of the button, in a worker of its own. */
import { useEffect, useState } from "preact/hooks";
import { Engine } from "../engine/client";
import type { Printed } from "../engine/messages";
import { holdUntil } from "../state/activity";
import { asEngineError } from "../state/query";

/** It is given none of the user's files, and whatever the code breaks there leaves the figures alone. */
let sandbox: Engine | undefined;

export function CodeSample({ source }: { source: string }) {
  const [code, setCode] = useState(source);
  const [running, setRunning] = useState<AbortController>();
  const [printed, setPrinted] = useState<Printed>();
  const status = running && sandbox?.status.value;
  useEffect(() => () => running?.abort(), [running]);
  useEffect(() => {
    if (status?.state === "failed") running?.abort(status.message);
  }, [status]);

  const run = async () => {
    const controller = new AbortController();
    sandbox ??= new Engine();
    sandbox.retry();
    setRunning(controller);
    setPrinted(undefined);
    const { signal } = controller;
    const fault = (cause: unknown) => ({
      output: "",
      error: signal.aborted ? signal.reason : asEngineError(cause).message,
    });
    setPrinted(await sandbox.call("run_code", { source: code }, { signal }).catch(fault));
    setRunning(undefined);
  };

  return (
    <div class="sample">
      <textarea
        aria-label="Python code"
        rows={code.split("\n").length}
        wrap="off"
        spellcheck={false}
        autocapitalize="off"
        value={code}
        onInput={(event) => setCode(event.currentTarget.value)}
        onKeyDown={(event) =>
          event.key === "Enter" && (event.ctrlKey || event.metaKey) && !running && holdUntil(run())
        }
      />
      <div class="answer">
        <button
          type="button"
          class="primary"
          onClick={() => (running ? running.abort("Stopped.") : holdUntil(run()))}
        >
          {running ? "Stop" : "Run"}
        </button>
        {code !== source && (
          <button type="button" onClick={() => setCode(source)}>
            Restore the code
          </button>
        )}
        <span class="hint" role="status">
          {running && (status?.state === "ready" ? "Running…" : "Starting Python…")}
        </span>
      </div>
      <div aria-live="polite">
        {printed && (printed.output || !printed.error) && (
          <pre data-output>{printed.output || "It ran, and printed nothing."}</pre>
        )}
        {printed?.error && (
          <pre class="fault" role="alert">
            {printed.error}
          </pre>
        )}
      </div>
    </div>
  );
}
