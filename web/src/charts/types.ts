/** The plain data of pyml/workbench/results/picture_types.py, which says what each field means. */

export type Numbers = ArrayLike<number> & Iterable<number>;
export type Tone = number | "ink" | "muted" | "train" | "test" | "accent" | "paper";
export type Tones = Tone | Numbers;
export type Pick = Readonly<Record<string, string | null>>;
export type Mark = "dot" | "hollow" | "ring" | "cross" | "centre" | "line" | "dash" | "box";

export interface Axis {
  label: string;
  domain: [number, number];
  scale: "linear" | "log" | "whole" | "time" | "hidden";
  names?: string[];
}

interface Ends {
  x1: Numbers;
  y1: Numbers;
  x2: Numbers;
  y2: Numbers;
}

export interface Layers {
  surface: { width: number; depth: Numbers; tones?: Numbers };
  points: {
    x: Numbers;
    y: Numbers;
    tones: Tones;
    mark: "dot" | "ring" | "cross" | "centre";
    hollow?: Numbers;
    sizes?: Numbers | number;
    amounts?: Numbers;
    opacity?: number;
    tips?: string[];
  };
  line: { x: Numbers; y: Numbers; tone: Tone; width: number; dashed: boolean; opacity?: number };
  band: { x: Numbers; low: Numbers; high: Numbers; tone: Tone };
  segments: Ends & { tones: Tones; width: number; dashed: boolean; arrow: boolean; opacity?: number };
  boxes: Ends & {
    tones: Tones;
    outline: boolean;
    amounts?: Numbers;
    opacity?: Numbers | number;
    tips?: string[];
    picks?: Pick[];
  };
  labels: {
    x: Numbers;
    y: Numbers;
    texts: string[];
    tones: Tones;
    anchor: "start" | "middle" | "end";
    lift: number;
    in_cells: boolean;
  };
  rule: { axis: "x" | "y"; value: number; label: string; tone: Tone; dashed: boolean };
  contours: {
    width: number;
    values: Numbers;
    levels: Numbers;
    tone: Tone;
    line_width: number;
    dashed: boolean;
  };
  handle: { x: number; y: number; label: string; action: string; index: number; along: "x" | "y" | "xy" };
}

export type Layer = { [Type in keyof Layers]: Layers[Type] & { type: Type } }[keyof Layers];

export interface Described {
  summary: string;
  caption: string;
  legend: { label: string; tone: Tone; mark: Mark }[];
  ramp?: { label: string; low: string; high: string };
}

export interface Plot extends Described {
  type: "plot";
  x: Axis;
  y: Axis;
  layers: Layer[];
  square: boolean;
}

export interface Grid extends Described {
  type: "grid";
  header: string[];
  rows: string[][];
  text_columns: number;
}

export interface Gallery extends Described {
  type: "gallery";
  panels: { title: string; plot: Plot }[];
  with_axes: boolean;
}

export interface TreeNode {
  id: number;
  parent: number;
  branch: string;
  label: string;
  test: string;
  rows: number;
  tip: string;
  is_leaf: boolean;
  is_cut: boolean;
  tone: number;
  shares: [tone: number, share: number][];
  amount?: number;
}

export interface TreeDiagram extends Described {
  type: "tree";
  nodes: TreeNode[];
  newest?: number;
}

export type Picture = Plot | Grid | Gallery | TreeDiagram;

export type Focus = { x: number; y: number } | { node: number };

/** How a picture answers the user, and what is lit in it. All are optional: a picture can be a still. */
export interface Interaction {
  onPick?(pick: Pick): void;
  onDrag?(handle: Layers["handle"], x: number, y: number): void;
  onFocus?(focus: Focus | undefined): void;
  litLayers?: Layer[];
  litNodes?: Numbers;
}
