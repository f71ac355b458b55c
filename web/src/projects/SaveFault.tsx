import { useState } from "preact/hooks";
import { useStore } from "../state/store";
import { saveAgain } from "./projects";
import { isListOpen, saveFault } from "./status";

/** Once dismissed it stays away for this project, whose panel goes on saying that it is not saved. */
export function SaveFault() {
  const [dismissed, setDismissed] = useState<string>();
  const fault = saveFault.value;
  if (fault?.id !== useStore().settings.value.project || !fault || fault.id === dismissed) return null;
  const openList = () => {
    isListOpen.value = true;
  };
  return (
    <div class="message fault" role="alert" data-save-fault>
      <p>
        <strong>This project is not saved.</strong> {fault.message} You can go on working, and keep a copy
        with Export.
      </p>
      <div class="cures">
        <button type="button" onClick={saveAgain}>
          Try again
        </button>
        <button type="button" onClick={openList}>
          Manage projects
        </button>
        <button type="button" onClick={() => setDismissed(fault.id)}>
          Dismiss
        </button>
      </div>
    </div>
  );
}
