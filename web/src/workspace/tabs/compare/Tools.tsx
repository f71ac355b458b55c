import type { ComponentChildren } from "preact";
import { useStore } from "../../../state/store";
import { FindBestButton, useCanSearch } from "../../model/FindBest";
import { request } from "../../shared/bestModel";
import { useFit } from "../../shared/fit";
import { SUITABLE } from "./Choices";

/** The two ways to compare many models, followed by the tools of the one on screen. */
export function Tools({ onCompare, children }: { onCompare?(): void; children: ComponentChildren }) {
  const store = useStore();
  const isFile = useFit().source?.kind === "file";
  const canSearch = useCanSearch();
  const compareAll = () => {
    request.value = undefined;
    store.change({ "compare.models": SUITABLE });
    onCompare?.();
  };
  return (
    <div class="tab-tools">
      <button type="button" class={isFile && canSearch ? undefined : "primary"} onClick={compareAll}>
        Compare the suitable models
      </button>
      {canSearch && <FindBestButton isPrimary={isFile} />}
      {children}
    </div>
  );
}
