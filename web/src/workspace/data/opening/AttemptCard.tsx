/** The file on its way in, and why it could not be opened, with the other ways of reading it. */
import { useRef } from "preact/hooks";
import { engine } from "../../../engine/client";
import { type Attempt, attempt, endAttempt } from "../../../state/openAttempt";
import { useWork } from "../../../state/query";
import { StoreContext } from "../../../state/store";
import { useFit } from "../../shared/fit";
import { WaysOn } from "../../shared/Trouble";
import { open } from "./open";
import { isLoadingSheet, SHEET_PATIENCE } from "./sheetLoading";

function Card({ current }: { current: Attempt }) {
  const fit = useRef(useFit());
  fit.current = useFit();
  const { name } = current.files[0];
  const query = useWork(JSON.stringify(current.choices.settings.value), (job) =>
    open(current, () => fit.current, job),
  );
  const dismiss = (label: string) => (
    <button type="button" onClick={endAttempt}>
      {label}
    </button>
  );
  if (query.isStopped) {
    return (
      <div class="message" role="status">
        <p>Stopped opening {name}. Your work is as it was.</p>
        <div class="cures">
          <button type="button" onClick={query.retry}>
            Try again
          </button>
          {dismiss("Dismiss")}
        </div>
      </div>
    );
  }
  if (query.isStale || !query.error) {
    const isWaiting = engine.status.value.state !== "ready";
    const reading = isLoadingSheet(name)
      ? `Loading the sheet of ${name}… ${SHEET_PATIENCE}`
      : `Reading ${name}…`;
    return (
      <div key="reading" class="message reading-file" role="status">
        <p>{isWaiting ? `${name} will open once Python has started.` : reading}</p>
        {dismiss("Cancel")}
      </div>
    );
  }
  return (
    <div key="fault" class="message fault" role="alert" data-open-fault>
      <p>
        <strong>{name} was not opened.</strong> {query.error.message}
      </p>
      <StoreContext.Provider value={current.choices}>
        <WaysOn query={query}>{dismiss("Dismiss")}</WaysOn>
      </StoreContext.Provider>
    </div>
  );
}

export default function AttemptCard() {
  const current = attempt.value;
  return current ? <Card key={current.id} current={current} /> : null;
}
