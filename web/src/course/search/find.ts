/** Ranks the course's lessons, sections and terms for a query. */
import pages from "virtual:course";
import passages from "virtual:course-passages";
import MiniSearch, { type SearchOptions } from "minisearch";
import type { Passage } from "../lessons";

const QUESTION_WORDS = new Set(
  "a an and are can define do does explain for how i in is it of on or the to what whats when which why with".split(
    " ",
  ),
);

/** One form for a word's case, accents, plural, and British or American spelling. */
export const normalised = (word: string) =>
  word
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "")
    .replace(/(?<=...)ies$/, "y")
    .replace(/(?<=..[^s])s$/, "")
    .replace(/(?<=..[iy])z(?=[aei])/, "s")
    .replace(/(?<=...)our/, "or")
    .replace(/tre$/, "ter");

export const WORD = /[\p{L}\p{N}]+(?:['’]\p{L}+)?/gu;
const wordsOf = (text: string) => text.match(WORD) ?? [];
const isTelling = (word: string) => !QUESTION_WORDS.has(word.toLowerCase().replace(/['’]/, ""));
/** The same for "k-means", "k means" and "What is KMeans?". */
const joined = (text: string) => wordsOf(text).filter(isTelling).map(normalised).join("");

const titleOf = (slug: string) => pages.find((page) => page.slug === slug)?.title ?? "";
const documents: Passage[] = [
  ...passages,
  ...pages.map(({ slug, title, summary }) => ({
    slug,
    section: "",
    title: "",
    text: summary,
    names: [title, slug],
  })),
];

const index = new MiniSearch({
  fields: ["names", "title", "text", "lesson"],
  // A word with a hyphen is also found without it.
  tokenize: (text) => [...wordsOf(text), ...(text.match(/\p{L}+(?:-\p{L}+)+/gu) ?? [])],
  processTerm: (word) => isTelling(word) && normalised(word),
  searchOptions: {
    tokenize: wordsOf,
    boost: { names: 4, title: 2 },
    prefix: (word) => word.length > 2,
  },
});
index.addAll(
  documents.map((passage, id) => ({
    ...passage,
    id,
    names: passage.names.join(", "),
    lesson: titleOf(passage.slug),
  })),
);

const fuzzy = (word: string) => word.length > 4 && 0.2;
/** Every word; or else every word with a spelling mistake allowed; or else any word. */
const ATTEMPTS: SearchOptions[] = [{ combineWith: "AND" }, { combineWith: "AND", fuzzy }, { fuzzy }];

export interface Found extends Passage {
  heading: string;
  /** The normalised words that matched. */
  words: string[];
}

/** One result a section. A term or a lesson with just this name comes first. */
export function find(query: string): Found[] {
  const ranked = ATTEMPTS.map((options) => index.search(query, options)).find((all) => all.length > 0) ?? [];
  const wanted = joined(query);
  const named = documents.filter(({ names }) => wanted && names.some((name) => joined(name) === wanted));
  const found = [
    ...named.map((passage) => ({ ...passage, words: wordsOf(query).filter(isTelling).map(normalised) })),
    ...ranked.map(({ id, terms }) => ({ ...documents[id], words: terms })),
  ];
  return found
    .filter(
      (one, place) =>
        place === found.findIndex(({ slug, section }) => slug === one.slug && section === one.section),
    )
    .map((one) => ({ ...one, heading: [titleOf(one.slug), one.title].filter(Boolean).join(": ") }));
}
