import type { Source } from "../../../engine/messages";
import { drawingLeft } from "../../../projects/status";
import { type Changes, groupOf, only, type Settings } from "../../../state/store";
import { choosingSource, type Setup } from "../../shared/setup";

const belongsToDrawing = (key: string) => ["data", "project"].includes(groupOf(key)) || key === "view.frame";

/** The changes that Draw makes. The drawing that was left for other data comes back, as the same project. */
export function choosingToDraw(settings: Settings, setup: Setup, source: Source): Changes {
  const left = drawingLeft.peek();
  const task = left?.["data.task"] === "regression" ? "regression" : source.task;
  return {
    ...choosingSource(settings, setup, { ...source, task }),
    ...only(left ?? {}, belongsToDrawing),
    // Someone who draws five points expects the model to learn from all five.
    "split.test": left ? (left["split.test"] ?? null) : "0",
  };
}
