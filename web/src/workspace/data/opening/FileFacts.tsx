/** The opened file's sheets, and the way to what the reader has to say about it. */
import { useRef } from "preact/hooks";
import { groupOf, only, useStore } from "../../../state/store";
import { useFit } from "../../shared/fit";
import { useHidden } from "../../shared/hidden";
import { ReadingMenu } from "../../shared/ReadingMenu";
import { rereading } from "./changes";
import { isLoadingSheet, SHEET_PATIENCE } from "./sheetLoading";

/** Another sheet, another way of reading and a reload all load the sheet anew. */
function SheetStatus() {
  const settings = useStore().settings.value;
  const { isStale } = useFit().description;
  const wanted = JSON.stringify(only(settings, (key) => key === "data.file" || groupOf(key) === "read"));
  const loaded = useRef("");
  if (!isStale) loaded.current = wanted;
  if (loaded.current === wanted || !isLoadingSheet(settings["data.name"])) return null;
  return (
    <p class="hint loading-sheet" role="status">
      Loading the sheet… {SHEET_PATIENCE}
    </p>
  );
}

export function FileFacts() {
  const store = useStore();
  const fit = useFit();
  const isHidden = useHidden();
  const settings = store.settings.value;
  const description = fit.description.value;
  // While a sheet loads, the description is still that of the one before.
  const chosen = description?.sheets?.choices.find(({ value }) => value === settings["read.sheet"]);
  const count = description?.note_count ?? 0;
  const showTable = () => {
    store.change({ "view.tab": "table" });
    requestAnimationFrame(() => document.querySelector(".tabs")?.scrollIntoView());
  };
  return (
    <>
      {description?.sheets && (
        <ReadingMenu
          menu={{ ...description.sheets, value: chosen?.value ?? description.sheets.value }}
          onChoose={(sheet) => store.change(rereading(settings, fit, { "read.sheet": sheet }))}
        />
      )}
      <SheetStatus />
      {description && !["tabs", "explore", "table"].some(isHidden) && (
        <p class={count > 0 ? "notice file-notes" : "file-notes"} data-notes={count}>
          <span>
            {count === 0
              ? "No notes on the reading"
              : `${count.toLocaleString("en")} ${count === 1 ? "note" : "notes"} on how it was read`}
          </span>
          <button type="button" onClick={showTable}>
            {count > 0 ? "Review" : "See the table"}
          </button>
        </p>
      )}
    </>
  );
}
