import { useId } from "preact/hooks";
import type { Description } from "../../engine/messages";
import { unsetting, useStore } from "../../state/store";
import { useFit } from "../shared/fit";
import { belongsToModel, choosingTask } from "../shared/setup";

/** The column to predict, and for a column of numbers whether they are classes or amounts. */
export function TargetPicker({ description }: { description: Description }) {
  const id = useId();
  const store = useStore();
  const fit = useFit();
  const settings = store.settings.value;
  const target = settings["data.target"] ?? description.target ?? "";
  const column = description.columns.find(({ name }) => name === target);
  const isAwaited = !target && fit.task === "unsupervised" && !fit.model?.tasks.includes("unsupervised");
  const chooseTarget = (name: string) => {
    const task = description.columns.find((other) => other.name === name)?.task;
    const findsGroups = !!fit.model?.tasks.includes("unsupervised");
    // Gaining a target or losing it changes the job, which a model of the other sort cannot do.
    const needsOther = task ? findsGroups && !target : !findsGroups;
    const model = needsOther
      ? { ...unsetting(settings, belongsToModel), model: null }
      : task && choosingTask(settings, fit, task);
    store.change({ ...model, "data.target": name, "data.task": null });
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
          <option value="">{isAwaited ? "Choose a column…" : "Nothing (find groups)"}</option>
          {description.columns.map(({ name, task }) => (
            <option key={name} value={name} disabled={!task}>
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
            <option value="regression">An amount (regression)</option>
            <option value="classification">A class (classification)</option>
          </select>
        </div>
      )}
    </>
  );
}
