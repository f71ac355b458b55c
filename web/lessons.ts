/** Typesets the course while the site is built, so that a reader downloads neither Markdown's code nor KaTeX's. */
import { readFileSync } from "node:fs";
import katex from "katex";
import { Marked, type MarkedExtension, type TokenizerAndRendererExtension } from "marked";
import type { Plugin } from "vite";
import { glossaryOf, markingTerms, type Term } from "./glossary.ts";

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

const format: MarkedExtension = {
  extensions: [
    inline("formula", "$", /^\$([^$]+)\$([.,:;?!)]*)/, formula(false)),
    inline("display", "$$", /^\$\$([^$]+)\$\$/, formula(true)),
    inline("value", "{{", /^\{\{(\w+)\}\}/, (name) => `<span data-fill="${name}">…</span>`),
  ],
  walkTokens(token) {
    if (token.type !== "text") return;
    token.text = token.text
      .replace(/(^|[\s(])"(?=\w)/g, "$1“")
      // A marked term ends the token just after the quote that opens it.
      .replace(/([\s(])"$/, "$1“")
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
};
const marked = new Marked(format);

type Text = { markdown: string };
type Block = { type: string; text?: Text };
type Question = Block & {
  id: string;
  progress_key: string;
  ask: Text;
  exercise?: string;
  options?: Text[];
  right: number;
  wrong: number[];
};
export type Lesson = {
  slug: string;
  terms: Pick<Term, "name" | "means" | "also" | "ambiguous">[];
  sections: { title: string; anchor: string; blocks: Block[] }[];
};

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

/** A lesson with the first use of each term marked in its running text, and the definitions of those terms. */
function withDefinitions({ slug, sections }: Lesson, glossary: Term[]) {
  const used = new Set<Term>();
  const marking = new Marked(format, markingTerms(glossary, slug, used));
  const mark = (block: Block) =>
    block.type === "text" && block.text ? { ...block, text: marking.parse(block.text.markdown) } : block;
  const markedSections = sections.map((section) => ({ ...section, blocks: section.blocks.map(mark) }));
  return { sections: markedSections, terms: [...used] };
}

/** Text without its marks. A formula stays if it is as simple as $k$ or $R^2$. */
const wordsOf = (markdown: string) =>
  markdown
    .replace(/\$\$?([^$]+)\$\$?/g, (_, tex: string) => {
      const plain = tex.replaceAll("^2", "²").replaceAll("_", "");
      return /^[^\\{^]{1,20}$/.test(plain) ? plain : "…";
    })
    .replace(/\]\([^)]*\)|[[*`|]|-{3,}/g, "")
    .replace(/\s+/g, " ")
    .trim();

/** What the search looks through: each section, and each term at the section that introduces it. */
function passages({ slug, sections }: Lesson, glossary: Term[]) {
  const ofSections = sections.map(({ title, anchor, blocks }) => {
    const text = wordsOf(blocks.map((block) => block.text?.markdown ?? "").join(" "));
    return { slug, section: anchor, title, text, names: [] };
  });
  const ofTerms = glossary
    .filter(({ lesson }) => lesson === slug)
    .map(({ name, also, means, section }) => ({
      slug,
      section,
      title: sections.find(({ anchor }) => anchor === section)?.title ?? "",
      text: `${name}: ${wordsOf(means.markdown)}`,
      names: [name, ...also],
    }));
  return [...ofSections, ...ofTerms];
}

type Lab = Lesson & { title: string; summary: string; lessons: string[]; functions: string[] };

/** Offers `virtual:course` and `virtual:labs`, lists with a loader for each page, from what tooling/site.py wrote. */
export function course(file: string): Plugin {
  const { lessons, labs }: { lessons: Lesson[]; labs: Lab[] } = JSON.parse(readFileSync(file, "utf8"));
  const data = (json: string) => `export default JSON.parse(${JSON.stringify(json)})`;
  const glossary = glossaryOf(lessons);
  const entries = lessons.map(({ sections, terms: _, ...about }) => {
    const questions = questionsOf({ sections }).map((question) => question.progress_key);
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
    "virtual:course-passages": () =>
      data(JSON.stringify(lessons.flatMap((lesson) => passages(lesson, glossary)))),
    "virtual:course-glossary": () => data(typeset(glossary)),
    "virtual:course-questions": () => data(typeset(lessons.flatMap(homeworkOf))),
    ...Object.fromEntries(
      lessons.map((lesson) => [
        `virtual:course/${lesson.slug}`,
        () => data(typeset(withDefinitions(lesson, glossary))),
      ]),
    ),
  };
  return {
    name: "pyml-course",
    resolveId: (id) => (id in modules ? `\0${id}` : null),
    load: (id) => modules[id.slice(1)]?.() ?? null,
  };
}
