/** Gathers the lessons' terms while the site is built, and marks where a lesson first uses each. */
import type { MarkedExtension, Token } from "marked";
import type { Lesson } from "./lessons.ts";

export interface Term {
  name: string;
  means: { markdown: string };
  also: string[];
  /** An everyday word, which is never marked. */
  ambiguous: boolean;
  lesson: string;
  section: string;
}

/** Matches a name or its plural as whole words. An abbreviation such as AUC must keep its capitals. */
function patternOf(name: string): RegExp {
  const words = name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&").replace(/[ -]/g, "[\\s-]");
  const edge = "[\\p{L}\\p{N}-]";
  return new RegExp(`(?<!${edge})${words}(?:e?s)?(?!${edge})`, /^.+\p{Lu}/u.test(name) ? "u" : "iu");
}

/** Every term in alphabetical order, with the first section that has it in bold, or else has it at all. */
export function glossaryOf(lessons: Lesson[]): Term[] {
  const terms = lessons.flatMap(({ slug, terms, sections }) => {
    const texts = sections.map(({ blocks }) => blocks.map((block) => block.text?.markdown ?? "").join(" "));
    const bold = texts.map((text) => text.match(/\*\*[^*]+\*\*/g)?.join(" ") ?? "");
    return terms.map((term) => {
      const patterns = [term.name, ...term.also].map(patternOf);
      const places = [bold, texts].map((all) =>
        all.findIndex((text) => patterns.some((one) => one.test(text))),
      );
      const place = places.find((index) => index >= 0) ?? 0;
      return { ...term, lesson: slug, section: sections[place].anchor };
    });
  });
  return terms.sort((one, other) => one.name.localeCompare(other.name, "en"));
}

/** Marks each term once, and adds it to `used`. A bold term of the lesson's own is being defined, and needs no mark. */
export function markingTerms(glossary: Term[], slug: string, used: Set<Term>): MarkedExtension {
  const met = new Set<Term>();
  // The longest name goes first, so that "training set" is not read as "training".
  const names = glossary
    .flatMap((term) => [term.name, ...term.also].map((name) => ({ term, name, pattern: patternOf(name) })))
    .sort((one, other) => other.name.length - one.name.length);
  const plain = (text: string): Token => ({ type: "text", raw: text, text });
  const html = (text: string): Token => ({ type: "html", raw: text, text, block: false });

  function split(text: string, isBold: boolean): Token[] {
    for (const { term, pattern } of names) {
      const match = pattern.exec(text);
      if (!match) continue;
      const tokens = [...split(text.slice(0, match.index), isBold), plain(match[0])];
      if (!met.has(term) && !term.ambiguous && !(isBold && term.lesson === slug)) {
        const attributes = `class="term" role="button" tabindex="0" aria-haspopup="dialog" data-term="${used.size}"`;
        tokens.splice(-1, 1, html(`<span ${attributes}>`), plain(match[0]), html("</span>"));
        used.add(term);
      }
      met.add(term);
      return [...tokens, ...split(text.slice(match.index + match[0].length), isBold)];
    }
    return text ? [plain(text)] : [];
  }

  const marked = (tokens: Token[], isBold: boolean): Token[] =>
    tokens.flatMap((token) => {
      if (token.type === "link") return token;
      if (token.type === "list") return { ...token, items: marked(token.items, isBold) };
      if ("tokens" in token && token.tokens)
        return { ...token, tokens: marked(token.tokens, isBold || token.type === "strong") };
      return token.type === "text" ? split(token.text, isBold) : token;
    });
  return { hooks: { processAllTokens: (tokens) => marked(tokens, false) } };
}
