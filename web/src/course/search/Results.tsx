import { useKeptPlace } from "../../state/returning";
import { linkToSection } from "../lessons";
import { type Found, find, normalised, WORD } from "./find";

const MOST_RESULTS = 20;
const CONTEXT_WORDS = 14;

/** A whole definition or summary, or else the words around a section's first match. */
function Excerpt({ text, words, names }: Found) {
  const all = [...text.matchAll(WORD)];
  const at = all.findIndex(([word]) => words.includes(normalised(word)));
  const [from, to] = at < 0 ? [0, 0] : [all[at].index, all[at].index + all[at][0].length];
  const [first, last] = names.length > 0 ? [] : [all[at - CONTEXT_WORDS], all[at + CONTEXT_WORDS]];
  return (
    <p>
      {first && "…"}
      {text.slice(first?.index, from)}
      {at >= 0 && <mark>{text.slice(from, to)}</mark>}
      {text.slice(to, last?.index)}
      {last && "…"}
    </p>
  );
}

export function Results({ query }: { query: string }) {
  // The page is tall enough for its kept place only now.
  useKeptPlace(() => scrollY);
  const results = find(query).slice(0, MOST_RESULTS);
  if (results.length === 0) {
    return (
      <p role="status">
        No lesson has these words. Try others, or look in the <a href="#/learn/glossary">glossary</a>.
      </p>
    );
  }
  return (
    <ul class="results">
      {results.map((found) => (
        <li key={`${found.slug} ${found.section}`}>
          <a href={linkToSection(found.slug, found.section)}>{found.heading}</a>
          <Excerpt {...found} />
        </li>
      ))}
    </ul>
  );
}
