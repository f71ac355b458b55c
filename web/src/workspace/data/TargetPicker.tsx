import { useId } from "preact/hooks";
import type { Description } from "../../engine/messages";
import { useStore } from "../../state/store";
import { useFit } from "../shared/fit";
import { useAllowed } from "../shared/hidden";
import { choosingTarget, choosingTask } from "../shared/setup";

/** The column to predict, and for a column of numbers whether they are classes or amounts. */
export function TargetPicker({ description }: { description: Description }) {
  const id = useId();
  const store = useStore();
  const fit = useFit();
  const settings = store.settings.value;
  const target = settings["data.target"] ?? description.target ?? "";
  const column = description.columns.find(({ name }) => name === target);
  const isAwaited = !target && fit.task === "unsupervised" && !fit.model?.tasks.includes("unsupervised");
  const chooseTarget = (name: string) => store.change(choosingTarget(settings, fit, description, name));
  const isAllowed = useAllowed();
  const swapsHiddenModel = (name: string) => {
    if (!("hide" in settings)) return false;
    const { model } = choosingTarget(settings, fit, description, name);
    return model !== undefined && !isAllowed({ model });
  };
  const chooseTask = (task: string) =>
    store.change({
      ...choosingTask(settings, fit, task === "regression" ? task : "classification"),
      "data.task": task,
    });
  return (
    <>
      <div class="field choice">
        <label for={id}>Predict</label>
        <select
          id={id}
          data-target
          class={isAwaited ? "awaited" : undefined}
          value={target}
          onChange={(event) => chooseTarget(event.currentTarget.value)}
        >
          <option value="" disabled={!!target && swapsHiddenModel("")}>
            {isAwaited ? "Choose a column…" : "Nothing (find groups)"}
          </option>
          {description.columns.map(({ name, task }) => (
            <option key={name} value={name} disabled={!task || swapsHiddenModel(name)}>
              {name}
            </option>
          ))}
        </select>
      </div>
      {column?.kind === "number" && (
        <div class="field choice">
          <label for={`${id}-task`}>As</label>
          <select
            id={`${id}-task`}
            data-param="data.task"
            value={fit.dataTask}
            onChange={(event) => chooseTask(event.currentTarget.value)}
          >
            <option value="regression">A number (regression)</option>
            <option value="classification">A class (classification)</option>
          </select>
        </div>
      )}
    </>
  );
}
