/** Which data, task and model the settings name, and the changes that choosing others makes. */

import type { Control, Description, Model, Source, Task } from "../../engine/messages";
import { catalog, modelNamed, sourceNamed, suits } from "../../state/catalog";
import { ABOUT_DATA, type Changes, groupOf, type Settings, SHOWING, unsetting } from "../../state/store";

/** A link may name a source or a model that does not exist; Python then says so. */
export interface Setup {
  source?: Source;
  model?: Model;
  /** The task that the data's target sets. */
  dataTask: Task;
  /** The model's task: an unsupervised one sets the target aside. */
  task: Task;
  /** The defaults that take the place of the controls' own. */
  defaults: Settings;
}

export function setupOf(settings: Settings, description: Description | undefined): Setup {
  const source = sourceNamed(settings.data ?? catalog.default_source);
  const isUsual = source && source.kind !== "file" && !("data.target" in settings || "data.task" in settings);
  const dataTask = isUsual ? source.task : (description?.task ?? source?.task ?? "classification");
  const model = modelNamed(settings.model ?? catalog.default_models[dataTask]);
  const task = model?.tasks.includes("unsupervised") ? "unsupervised" : dataTask;
  const defaults = (source && model?.defaults[settings.v ?? "1"]?.[source.id]) ?? {};
  return { source, model, dataTask, task, defaults };
}

/** The value that Python gives a control when the link leaves it out. */
export const defaultOf = (control: Control, { defaults }: Setup) => defaults[control.key] ?? control.default;

/** Choosing a model or data is a new start, so it takes the newest defaults. Until then a link keeps its own. */
const NEWEST = { v: String(catalog.version) };

export const belongsToModel = (key: string) =>
  ![...ABOUT_DATA, ...SHOWING].includes(groupOf(key)) ||
  ["prep.degree", "prep.bins", "view.picture"].includes(key) ||
  ["tune", "code"].includes(groupOf(key));

/** Made-up data of the wrong kind gives way to data that the model can learn. */
export function choosingModel(settings: Settings, setup: Setup, model: Model): Changes {
  const swapsData = setup.source?.kind === "generator" && !suits(model, setup.dataTask);
  const data = catalog.sources.find((source) => source.kind === "generator" && suits(model, source.task));
  return {
    ...unsetting(settings, belongsToModel),
    ...(swapsData && data ? { data: data.id } : {}),
    model: model.id,
    ...NEWEST,
  };
}

/** Keeps the model if it can do the task. Its members may not, so a new task resets them. */
export function choosingTask(settings: Settings, { model, dataTask }: Setup, task: Task): Changes {
  if (model && task !== "unsupervised" && !suits(model, task)) {
    const kin = catalog.models.find((other) => other.family === model.family && other.tasks.includes(task));
    return { ...unsetting(settings, belongsToModel), model: kin?.id ?? null };
  }
  const slots = model?.controls.filter((control) => control.type === "members").map((slot) => slot.key) ?? [];
  return task === dataTask ? {} : unsetting(settings, (key) => slots.includes(groupOf(key)));
}

export function choosingTarget(
  settings: Settings,
  setup: Setup,
  description: Description,
  name: string,
): Changes {
  const task = description.columns.find((other) => other.name === name)?.task;
  const findsGroups = !!setup.model?.tasks.includes("unsupervised");
  // Gaining a target or losing it changes the job, which a model of the other sort cannot do.
  const needsOther = task ? findsGroups && !(settings["data.target"] ?? description.target) : !findsGroups;
  const model = needsOther
    ? { ...unsetting(settings, belongsToModel), model: null }
    : task && choosingTask(settings, setup, task);
  return { ...model, "data.target": name, "data.task": null };
}

/** Settings that only make sense for the rows and columns that they were chosen for. */
const belongsToRows = (key: string) =>
  ["data", "read", "goal", "predict", "project"].includes(groupOf(key)) ||
  ["split.by", "split.column", "prep.scale", "prep.select", "prep.pca", "prep.text", "prep.words"].includes(
    key,
  ) ||
  (groupOf(key) === "view" && !["view.tab", "view.picture"].includes(key));

/** The generators' own controls stay as they are from one generator to the next. */
export function choosingSource(settings: Settings, setup: Setup, source: Source): Changes {
  const kept = source.kind === "generator" ? catalog.generator_controls.map((control) => control.key) : [];
  const holdsPositions = (key: string) => belongsToModel(key) && settings[key].startsWith("[");
  return {
    ...unsetting(settings, (key) => (belongsToRows(key) && !kept.includes(key)) || holdsPositions(key)),
    ...(setup.source?.kind === "drawn" && settings["split.test"] === "0" ? { "split.test": null } : {}),
    ...choosingTask(settings, setup, source.task),
    data: source.id,
    ...NEWEST,
  };
}
