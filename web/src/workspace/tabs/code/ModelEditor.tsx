/** The textbook version of the model, to edit and to run on the data on screen. */
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { Output, RunBar } from "../../../editor/Controls";
import type { Draft } from "../../../editor/drafts";
import { Editor } from "../../../editor/Editor";
import type { LineMark } from "../../../editor/marks";
import { STOPPED } from "../../../editor/useRun";
import { prepareSandbox } from "../../../engine/sandbox/runner";
import { stopAll } from "../../../state/query";
import { useFit } from "../../shared/fit";
import { workspaceCode } from "../../shared/userCode";
import { LinkedCodeNote, useLinkedCode } from "./linkedCode";
import { UserModel } from "./userModel";

/** A step of the timeline is over sooner than this, and Run should not turn into Stop for each. */
const STOP_AFTER_MS = 400;

function useLasting(isTrue: boolean, restart: unknown): boolean {
  const [lasts, setLasts] = useState(false);
  useEffect(() => {
    setLasts(false);
    const timer = isTrue ? setTimeout(() => setLasts(true), STOP_AFTER_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isTrue, restart]);
  return isTrue && lasts;
}

interface Props {
  model: string;
  draft: Draft;
  /** The library's source is shown instead, and so is the library's picture. The editor keeps its history. */
  isHidden: boolean;
}

export function ModelEditor({ model, draft, isHidden }: Props) {
  const { run, settings } = useFit();
  const [code, setCode] = useState<UserModel>();
  const linked = useLinkedCode(model, draft);
  const show = (next?: UserModel) => {
    linked.write({ "view.step": null });
    setCode(next);
  };
  useLayoutEffect(() => {
    workspaceCode.value = isHidden ? undefined : code;
    return () => {
      workspaceCode.value = undefined;
    };
  }, [code, isHidden]);

  const result = code?.result.value;
  const fault = code && run.isStopped ? STOPPED : code?.fault.value;
  const isRunning =
    useLasting(!!code && run.isStale, run.value) || (!!code && run.isStale && !result && !fault);
  const isChanged = code && code.source !== draft.text;
  // A line's number holds only for the text that ran.
  const mark = useMemo((): LineMark | undefined => {
    const line = fault ? fault.line : result?.line;
    // After Run, the editor stays at the lines that the user is changing.
    const isQuiet = !fault && !("view.step" in settings);
    return line && !isChanged ? { line, kind: fault ? "error" : "step", isQuiet } : undefined;
  }, [fault, result?.line, result?.run.timeline?.step, code]);
  const onRun = () => show(new UserModel(model, draft.text));

  return (
    <div class="code-version" hidden={isHidden}>
      <LinkedCodeNote linked={linked} draft={draft} />
      <Editor
        value={draft.text}
        onChange={draft.edit}
        onRun={onRun}
        onFocus={prepareSandbox}
        onBlur={() => linked.write()}
        mark={mark}
      />
      <RunBar draft={draft} isRunning={isRunning} onRun={onRun} onStop={stopAll}>
        {code && (
          <button type="button" onClick={() => show()}>
            Show the library's model
          </button>
        )}
      </RunBar>
      <p class="code-status" role="status" data-difference>
        {!code && "The picture shows the library's model. Run draws it from this code instead."}
        {isChanged && <strong>Press Run to use your latest edits. </strong>}
        {code && !fault && result && `${result.difference} ${result.unused}`}
      </p>
      <Output text={code?.output.value ?? ""} fault={fault} />
    </div>
  );
}
