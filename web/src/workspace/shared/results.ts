/** What pyml/workbench/calls/workspace.py and description.py return. */
import type { Layer, Numbers, Picture, Plot } from "../../charts/types";
import type { Control, Task } from "../../state/catalog";
import type { Changes } from "../../state/store";
import type { Menu } from "./ReadingMenu";

export interface Cure {
  label: string;
  changes: Changes;
}

export interface Notice {
  kind: string;
  message: string;
  cures: Cure[];
}

export interface Score {
  metric: string;
  label: string;
  help: string;
  train?: number;
  test?: number;
  baseline?: number;
}

export interface AxesMenu {
  columns: string[];
  target?: string;
  can_project: boolean;
  projected: boolean;
  x: string;
  y: string;
}

export interface MainPicture {
  kind: string;
  plot: Plot;
  axes?: AxesMenu;
}

export interface OfferedView {
  kind: string;
  title: string;
  place: "side" | "diagnose" | "explain";
  costly: boolean;
  /** The data is large, so it should be computed only when the user asks. */
  waits: boolean;
}

export interface Run {
  model: string;
  task: Task;
  rows: Record<"train" | "test" | "unlabelled", number>;
  scores: Score[];
  notices: Notice[];
  notes: string[];
  views: OfferedView[];
  main?: MainPicture;
  timeline?: { count: number; step: number; sentence: string };
}

export type AdjustablePicture = Picture & { controls: Control[] };

export interface Probe {
  text: string;
  layers: Layer[];
  nodes: Numbers;
}

export interface Description {
  rows: number;
  rows_in_use: number;
  is_sample: boolean;
  columns: { name: string; kind: string; task?: Task; left_out?: "chosen" | "id" | "empty" | "split" }[];
  target?: string;
  task: Task;
  classes: string[];
  note_count: number;
  sheets?: Menu;
}
