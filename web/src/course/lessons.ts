/** The course as tooling/lessons.py reads it. Text is HTML, typeset from our own files when the site is built. */

import type { Control } from "../engine/messages";
import { linkTo } from "../state/link";
import type { Settings } from "../state/store";

export const linkToSection = (slug: string, section: string) =>
  linkTo(`/learn/${slug}`, section ? { section } : {});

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
  /** Its name in the stored progress, wherever in the course it stands. */
  progress_key: string;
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
  | { type: "derivation" | "mistake"; title: string; text: string }
  | { type: "code"; source: string }
  | FigureBlock
  | ChoiceQuestion
  | NumberQuestion;

export interface Section {
  title: string;
  anchor: string;
  optional: boolean;
  blocks: Block[];
}

/** A page without a `part` is for reference, and is no lesson. */
export interface Entry {
  slug: string;
  title: string;
  summary: string;
  part: string | null;
  workspace: Settings | null;
  minutes: number | null;
  needs: string[];
  maths: string | null;
  lab: string | null;
  has_textbook: boolean;
  /** The `progress_key` of each question. */
  questions: string[];
  load(): Promise<{ default: LessonText }>;
}

/** `terms` are those that are marked in the sections. */
export interface LessonText {
  sections: Section[];
  terms: Term[];
}

/** An entry of the glossary, with the lesson and the section that introduce it. */
export interface Term {
  name: string;
  means: string;
  also: string[];
  lesson: string;
  section: string;
}

/** The plain text of a section, or the definition of a term with its `names`. */
export interface Passage {
  slug: string;
  section: string;
  title: string;
  text: string;
  names: string[];
}
