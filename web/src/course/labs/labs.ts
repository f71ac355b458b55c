/** The labs as tooling/labs.py reads them. */
import type { LabTask } from "../../engine/messages";
import type { Section, WorkspaceFigure } from "../lessons";

/** What `virtual:labs` lists. `lessons` are the slugs of those that link to it. */
export interface LabEntry {
  slug: string;
  title: string;
  summary: string;
  lessons: string[];
  functions: string[];
  load(): Promise<{ default: Lab }>;
}

/** It holds the right results, but not the solution's code. */
export interface Lab extends Omit<LabEntry, "load"> {
  /** The id of the model, and so of its textbook file. */
  model: string;
  figure: WorkspaceFigure;
  /** The textbook file, without the bodies of `functions`. */
  start: string;
  tasks: LabTask[];
  sections: (Section & { function: string | null })[];
}

/** The name of a lab in the course's progress, and of its stored code. */
export const labKey = (slug: string) => `lab/${slug}`;
