import { useEffect } from "preact/hooks";
import { useStore } from "../../state/store";
import { AUTO, findBestModel, searchKey } from "../shared/bestModel";
import { useFit } from "../shared/fit";
import { useAllowed, useHidden } from "../shared/hidden";

/** A link with `model=auto` starts its search once, so that Back can pass it. */
const started = new Set<string>();

/** Whether there is a target to search for, and the link lets the model change. */
export function useCanSearch(): boolean {
  const { dataTask } = useFit();
  const isHidden = useHidden();
  const isAllowed = useAllowed();
  return dataTask !== "unsupervised" && isAllowed({ model: "" }) && !["tabs", "compare"].some(isHidden);
}

export function FindBestButton({ isPrimary = false }) {
  const store = useStore();
  return (
    <button
      type="button"
      class={isPrimary ? "primary" : undefined}
      data-find-best
      title="Compares the suitable models, tunes the leading ones, and uses the best"
      onClick={() => findBestModel(store)}
    >
      Find the best model
    </button>
  );
}

/** The model panel offers the search for a user's file. For other data, only the Compare tab does. */
export function FindBest() {
  const store = useStore();
  const { source, description } = useFit();
  const canSearch = useCanSearch();
  const settings = store.settings.value;
  const isLinked = canSearch && settings.model === AUTO && !!description.value && !description.isStale;
  useEffect(() => {
    if (!isLinked || started.has(searchKey(settings))) return;
    started.add(searchKey(settings));
    findBestModel(store);
  }, [isLinked]);
  return canSearch && source?.kind === "file" ? <FindBestButton /> : null;
}
