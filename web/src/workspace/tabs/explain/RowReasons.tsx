/** The panel that shows why the chosen row got its prediction. It floats, so every tab can open it. */
import { useEffect, useRef } from "preact/hooks";
import { useQuery } from "../../../state/query";
import { Icon } from "../../../ui/Icon";
import { SaveMenu } from "../../export/SaveMenu";
import { openRow, stopExplaining, useChosenRow } from "../../shared/explaining";
import { useFinished } from "../../shared/finished";
import { useFit } from "../../shared/fit";
import { Waterfall } from "./Waterfall";

export default function RowReasons() {
  const settings = useFinished();
  const { run } = useFit();
  const { row, among } = useChosenRow() ?? {};
  const args = settings && row !== undefined ? { settings, row } : undefined;
  const own = useQuery("explain_row", among ? undefined : args);
  const fresh = useQuery("explain_new_row", args && among && { ...args, ...among });
  const query = among ? fresh : own;
  const shownRow = own.value && !among ? row : undefined;
  useEffect(() => {
    openRow.value = shownRow;
    return () => {
      openRow.value = undefined;
    };
  }, [shownRow]);
  const panel = useRef<HTMLElement>(null);
  useEffect(() => {
    const opener = document.activeElement;
    const closeOnEscape = ({ key }: KeyboardEvent) => key === "Escape" && stopExplaining();
    panel.current?.focus({ preventScroll: true });
    addEventListener("keydown", closeOnEscape);
    return () => {
      removeEventListener("keydown", closeOnEscape);
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }, []);
  if (!run.value && !run.isStale) return null;
  return (
    <aside ref={panel} class="card row-reasons" tabIndex={-1} aria-label="Why this prediction" data-reasons>
      <div class="card-top">
        <h3>{query.value?.title ?? "Why this prediction"}</h3>
        {query.value && <SaveMenu />}
        <button type="button" class="quiet" aria-label="Close" onClick={stopExplaining}>
          <Icon name="remove" />
        </button>
      </div>
      <Waterfall query={query} />
      {run.value?.timeline && run.value.timeline.step < run.value.timeline.count && (
        <p class="hint">These are of the finished model, not of this step.</p>
      )}
    </aside>
  );
}
