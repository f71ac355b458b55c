/** What to say while a workbook's sheet loads. That is one call, during which Python reports no progress. */
import { engine } from "../../../engine/client";
import { tasks } from "../../../state/query";

export const SHEET_PATIENCE = "A large sheet takes a while. The bar moves once it has loaded.";

/** Holds for a file that is being read, until the first of its rows count towards the progress. */
export function isLoadingSheet(fileName = ""): boolean {
  return (
    /\.(xls[xmb]?|ods)$/i.test(fileName) &&
    engine.status.value.state === "ready" &&
    tasks.value.length > 0 &&
    tasks.value.every((task) => task.share === 0)
  );
}
