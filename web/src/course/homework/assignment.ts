/** A homework's link, and the questions and labs that it can name. Python reads and checks the link. */
import questions from "virtual:course-questions";
import labs from "virtual:labs";
import type { CourseFacts } from "../../engine/messages";
import { linkTo } from "../../state/link";
import type { Settings } from "../../state/store";

export const SET_PATH = "/learn/homework";
export const DO_PATH = `${SET_PATH}/do`;
export const MARK_PATH = `${SET_PATH}/mark`;

export const QUESTIONS = Object.fromEntries(questions.map((question) => [question.id, question]));
export const LABS = Object.fromEntries(labs.map((lab) => [lab.slug, lab]));

export const course: CourseFacts = {
  questions: Object.fromEntries(
    questions.map(({ id, exercise, blanks, options }) => [
      id,
      { exercise, blanks, n_options: options.length },
    ]),
  ),
  labs: Object.fromEntries(labs.map(({ slug, functions }) => [slug, functions])),
};

/** The version comes last, so that a link that is cut short is refused. */
export const settingsOf = (title: string, questionIds: string[], labSlugs: string[]): Settings => ({
  title: title.trim(),
  ...(questionIds.length > 0 && { questions: questionIds.join(",") }),
  ...(labSlugs.length > 0 && { labs: labSlugs.join(",") }),
  version: "1",
});

export const addressOf = (path: string, link: Settings) => new URL(linkTo(path, link), location.href).href;

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;
