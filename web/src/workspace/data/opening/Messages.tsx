/** What opening and saving have to say. It floats over the page, since a file may be dropped on any part. */
import { useLayoutEffect } from "preact/hooks";
import { SaveFault } from "../../../projects/SaveFault";
import { remark, saveFault } from "../../../projects/status";
import { attempt, endAttempt } from "../../../state/openAttempt";
import { useStore } from "../../../state/store";
import { Lazy } from "../../../ui/Lazy";
import "./opening.css";

function dismiss(): void {
  remark.value = "";
}

function dismissAll(): void {
  endAttempt();
  dismiss();
}

export function Messages() {
  const { data, "data.file": file } = useStore().settings.value;
  // A message is about the work on screen, so it goes when other data is chosen, or a link is followed.
  useLayoutEffect(() => endAttempt, [data, file]);
  useLayoutEffect(() => {
    addEventListener("popstate", dismissAll);
    return () => removeEventListener("popstate", dismissAll);
  }, []);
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
