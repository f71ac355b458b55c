/** Every term that a lesson introduces, by its first letter. */
import terms from "virtual:course-glossary";
import { linkStore, linkTo } from "../state/link";
import { useKeptPlace } from "../state/returning";
import { WhereExplained } from "./Definitions";
import type { Term } from "./lessons";
import { Prose } from "./Prose";

const letterOf = ({ name }: Term) => name.normalize("NFD")[0].toUpperCase();
const LETTERS = [...new Set(terms.map(letterOf))];

export default function Glossary() {
  const address = linkStore.settings.value;
  useKeptPlace(() => document.getElementById(`letter-${address.section}`)?.offsetTop ?? 0, address);
  return (
    <main class="course glossary">
      <p class="crumbs">
        <a href="#/learn">Course</a>
      </p>
      <h1>Glossary</h1>
      <p class="lead">Every term of the course, with the lesson that explains it.</p>
      <nav aria-label="Letters">
        {LETTERS.map((letter) => (
          <a key={letter} class="button quiet" href={linkTo("/learn/glossary", { section: letter })}>
            {letter}
          </a>
        ))}
      </nav>
      {LETTERS.map((letter) => (
        <section key={letter} id={`letter-${letter}`}>
          <h2>{letter}</h2>
          <dl>
            {terms
              .filter((term) => letterOf(term) === letter)
              .map((term) => (
                <div key={term.name}>
                  <dt>{term.name}</dt>
                  <dd>
                    <Prose html={term.means} />
                    <p class="explained">
                      {term.also.length > 0 && `Also: ${term.also.join(", ")}. `}
                      Lesson: <WhereExplained term={term} />
                    </p>
                  </dd>
                </div>
              ))}
          </dl>
        </section>
      ))}
    </main>
  );
}
