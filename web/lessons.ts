/** Typesets the course while the site is built, so that a reader downloads neither Markdown's code nor KaTeX's. */
import { readFileSync } from "node:fs";
import katex from "katex";
import { Marked, type TokenizerAndRendererExtension } from "marked";
import type { Plugin } from "vite";

function inline(
  name: string,
  opening: string,
  pattern: RegExp,
  html: (inner: string, punctuation?: string) => string,
): TokenizerAndRendererExtension {
  return {
    name,
    level: "inline",
    start: (source) => source.indexOf(opening),
    tokenizer(source) {
      const match = pattern.exec(source);
      return match ? { type: name, raw: match[0], inner: match[1], punctuation: match[2] } : undefined;
    },
    renderer: (token) => html(token.inner, token.punctuation),
  };
}

/** A browser would break the line between a formula or a button and its full stop. */
const joined = (html: string, punctuation?: string) =>
  punctuation ? `<span class="joined">${html}${punctuation}</span>` : html;

const formula = (displayMode: boolean) => (tex: string, punctuation?: string) => {
  if (/\{\{\w+\}\}/.test(tex)) throw new Error(`A {{value}} cannot stand inside a formula: ${tex}`);
  const html = katex.renderToString(tex, { displayMode, strict: "error" });
  // A formula wider than a phone scrolls, and so must be reachable by keyboard.
  return displayMode ? `<span class="formula" tabindex="0">${html}</span>` : joined(html, punctuation);
};

const marked = new Marked({
  extensions: [
    inline("formula", "$", /^\$([^$]+)\$([.,:;?!)]*)/, formula(false)),
    inline("display", "$$", /^\$\$([^$]+)\$\$/, formula(true)),
    inline("value", "{{", /^\{\{(\w+)\}\}/, (name) => `<span data-fill="${name}">…</span>`),
  ],
  walkTokens(token) {
    if (token.type !== "text") return;
    token.text = token.text
      .replace(/(^|[\s(])"(?=\w)/g, "$1“")
      .replaceAll('"', "”")
      .replaceAll("'", "’");
  },
  renderer: {
    link({ href, tokens }) {
      if (!href.startsWith("set:")) return false;
      const settings = href.slice("set:".length).replaceAll("&", "&amp;").replaceAll('"', "&quot;");
      return `<button type="button" class="try" data-set="${settings}">${this.parser.parseInline(tokens)}</button>`;
    },
  },
  hooks: {
    postprocess: (html) =>
      html
        .replace(/(<button.*?<\/button>)([.,:;?!)]*)/gs, (_, button, punctuation) =>
          joined(button, punctuation),
        )
        .replaceAll("<table>", '<div class="scrolls" tabindex="0"><table>')
        .replaceAll("</table>", "</table></div>"),
  },
});

type Text = { markdown: string };
type Block = { type: string; text?: Text };
type Question = Block & {
  id: string;
  ask: Text;
  exercise?: string;
  options?: Text[];
  right: number;
  wrong: number[];
};
type Lesson = { slug: string; sections: { title: string; blocks: Block[] }[] };

const questionsOf = ({ sections }: Pick<Lesson, "sections">) =>
  sections.flatMap(({ blocks }) => blocks).filter((block): block is Question => block.type === "question");

/** A lesson's questions for homework: without their explanations, and with the options as they were written. */
const homeworkOf = (lesson: Lesson) =>
  questionsOf(lesson).map(({ id, ask, exercise, options, right, wrong }) => ({
    id,
    lesson: lesson.slug,
    ask,
    exercise,
    blanks: [...ask.markdown.matchAll(/\{\{(\w+)\}\}/g)].map(([, name]) => name),
    options: options ? [right, ...wrong].map((place) => options[place]) : [],
  }));

const typeset = (content: unknown) =>
  JSON.stringify(content, (_, value) =>
    value?.markdown === undefined ? value : marked.parse(value.markdown),
  );

/** Each section's words, without formulas or marks, for the search. */
const passages = ({ slug, sections }: Lesson) =>
  sections.map(({ title, blocks }, section) => {
    const text = blocks.map((block) => block.text?.markdown ?? "").join(" ");
    const words = text.replace(/\$\$?[^$]+\$\$?/g, "…").replace(/\]\([^)]*\)|[[*`|]|-{3,}/g, "");
    return { slug, section, title, text: words.replace(/\s+/g, " ").trim() };
  });

type Lab = Lesson & { title: string; summary: string; lessons: string[]; functions: string[] };

/** Offers `virtual:course` and `virtual:labs`, lists with a loader for each page, from what tooling/site.py wrote. */
export function course(file: string): Plugin {
  const { lessons, labs }: { lessons: Lesson[]; labs: Lab[] } = JSON.parse(readFileSync(file, "utf8"));
  const data = (json: string) => `export default JSON.parse(${JSON.stringify(json)})`;
  const entries = lessons.map(({ sections, ...about }) => {
    const questions = questionsOf({ sections }).length;
    return `{...${JSON.stringify({ ...about, questions })}, load: () => import("virtual:course/${about.slug}")}`;
  });
  const labEntries = labs.map(
    ({ slug, title, summary, lessons, functions }) =>
      `{...${JSON.stringify({ slug, title, summary, lessons, functions })}, load: () => import("virtual:labs/lab-${slug}")}`,
  );
  const modules: Record<string, () => string> = {
    "virtual:labs": () => `export default [${labEntries}]`,
    ...Object.fromEntries(labs.map((lab) => [`virtual:labs/lab-${lab.slug}`, () => data(typeset(lab))])),
    "virtual:course": () => `export default [${entries}]`,
    "virtual:course-passages": () => data(JSON.stringify(lessons.flatMap(passages))),
    "virtual:course-questions": () => data(typeset(lessons.flatMap(homeworkOf))),
    ...Object.fromEntries(
      lessons.map((lesson) => [`virtual:course/${lesson.slug}`, () => data(typeset(lesson))]),
    ),
  };
  return {
    name: "pyml-course",
    resolveId: (id) => (id in modules ? `\0${id}` : null),
    load: (id) => modules[id.slice(1)]?.() ?? null,
  };
}
