/** What opening and saving have to say. It floats over the page, since a file may be dropped on any part. */
import { useLayoutEffect } from "preact/hooks";
import { SaveFault } from "../../../projects/SaveFault";
import { remark, saveFault } from "../../../projects/status";
import { attempt, endAttempt } from "../../../state/openAttempt";
import { Lazy } from "../../../ui/Lazy";
import "./opening.css";

export function Messages() {
  useLayoutEffect(() => endAttempt, []);
  const dismiss = () => {
    remark.value = "";
  };
  return (
    <div class="floating-messages">
      {attempt.value && <Lazy key="attempt" load={() => import("./AttemptCard")} />}
      {saveFault.value && <SaveFault />}
      {remark.value && (
        <div class="notice" role="status" data-remark>
          <p>{remark.value}</p>
          <button type="button" onClick={dismiss}>
            Dismiss
          </button>
        </div>
      )}
    </div>
  );
}
