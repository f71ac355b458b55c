/** What the workspace offers, as pyml/workbench/catalog describes it. It is there before Python is. */
import described from "virtual:catalog";
import type { Model, Task } from "../engine/messages";

export const catalog = described;
export const modelNamed = (id: string) => catalog.models.find((model) => model.id === id);
export const sourceNamed = (id: string) => catalog.sources.find((source) => source.id === id);

export const suits = (model: Model, task: Task) =>
  model.tasks.includes(task) || model.tasks.includes("unsupervised");
