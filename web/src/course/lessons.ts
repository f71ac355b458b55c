/** The course as tooling/lessons.py reads it. Text is HTML, typeset from our own files when the site is built. */

import type { Control } from "../engine/messages";
import type { Settings } from "../state/store";

export interface OwnFigure {
  type: "figure";
  name: string;
  settings: Settings;
  panels: string[];
  controls: Control[];
}

export interface WorkspaceFigure {
  type: "figure";
  settings: Settings;
  show: string[];
  controls: string[];
  models: string[];
  sources: string[];
}

export type FigureBlock = OwnFigure | WorkspaceFigure;

interface Asking {
  type: "question";
  ask: string;
  why: string;
  run?: FigureBlock;
}
export type ChoiceQuestion = Asking & { options: string[]; right: number };
export type NumberQuestion = Asking & { exercise: string };

/** A question as homework sets it. It has an `exercise` that fills its `blanks`, or `options` with the right one first. */
export interface HomeworkQuestion {
  id: string;
  lesson: string;
  ask: string;
  exercise?: string;
  blanks: string[];
  options: string[];
}

export type Block =
  | { type: "text"; text: string }
  | { type: "derivation"; title: string; text: string }
  | { type: "code"; source: string }
  | FigureBlock
  | ChoiceQuestion
  | NumberQuestion;

export interface Section {
  title: string;
  blocks: Block[];
}

/** A page without a `part` is for reference, and is no lesson. */
export interface Entry {
  slug: string;
  title: string;
  summary: string;
  part: string | null;
  workspace: Settings | null;
  questions: number;
  load(): Promise<{ default: { sections: Section[] } }>;
}

export interface Passage {
  slug: string;
  section: number;
  title: string;
  text: string;
}
