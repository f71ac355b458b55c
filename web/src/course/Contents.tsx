import pages from "virtual:course";
import { useKeptPlace, useKeptStore } from "../state/returning";
import { Lazy } from "../ui/Lazy";
import { LabList } from "./labs/LabList";
import type { Entry } from "./lessons";
import { hasProgress, isNoted, resetProgress } from "./progress";
import "./contents.css";

const PARTS = [...new Set(pages.map((page) => page.part))].filter(Boolean);

function progressOf({ slug, questions }: Entry): string {
  const solved = questions.filter(isNoted).length;
  if (solved > 0) return solved === questions.length ? "✓ Done" : `${solved} of ${questions.length} right`;
  return isNoted(slug) ? "Opened" : "";
}

/** Such as "40 min · after lessons 2 and 4". */
function demandsOf({ minutes, needs }: Entry): string {
  const numbers = pages.flatMap(({ slug }, index) => (needs.includes(slug) ? [String(index + 1)] : []));
  const after = `after lesson${numbers.length > 1 ? "s" : ""} ${new Intl.ListFormat("en-GB").format(numbers)}`;
  return [minutes && `${minutes} min`, numbers.length > 0 && after].filter(Boolean).join(" · ");
}

export default function Contents() {
  const search = useKeptStore("search", {});
  const queryNow = () => search.settings.value.query ?? "";
  const query = queryNow();
  const loadSearch = async () => {
    const { Results } = await import("./search/Results");
    return { default: () => <Results query={queryNow()} /> };
  };
  useKeptPlace();
  const part = (title: string | null) => (
    <section key={title}>
      <h2>{title ?? "For reference"}</h2>
      <ul class="lessons">
        {pages.map(
          (page, index) =>
            page.part === title && (
              <li key={page.slug}>
                <a href={`#/learn/${page.slug}`}>
                  <span class="lesson-number">{page.part ? index + 1 : "→"}</span>
                  <strong>{page.title}</strong>
                  <span class="count" data-progress>
                    {progressOf(page)}
                  </span>
                  <span class="about">{page.summary}</span>
                  {page.minutes && <span class="demands">{demandsOf(page)}</span>}
                </a>
              </li>
            ),
        )}
        {title === null && (
          <li>
            <a href="#/learn/glossary">
              <span class="lesson-number">→</span>
              <strong>Glossary</strong>
              <span class="about">Every term of the course, with the lesson that explains it.</span>
            </a>
          </li>
        )}
      </ul>
    </section>
  );
  return (
    <main class="course contents">
      <h1>Machine learning, one idea at a time</h1>
      <p class="lead">
        The course needs algebra, logarithms, derivatives and a little Python. Each lesson states its time,
        and what you should know first. Every figure is computed as you watch, by the same code that you can
        read and run.
      </p>
      <div class="answer">
        <input
          type="search"
          aria-label="Search the course"
          placeholder="Search the course"
          value={query}
          onInput={(event) => search.change({ query: event.currentTarget.value })}
        />
        <a class="button" href="#/learn/homework">
          Set homework
        </a>
        {hasProgress() && (
          <button
            type="button"
            onClick={() =>
              confirm("Forget which lessons and labs you have done? Your code is kept.") && resetProgress()
            }
          >
            Reset progress
          </button>
        )}
      </div>
      {query.trim() ? (
        <Lazy load={loadSearch} />
      ) : (
        <>
          {PARTS.map(part)}
          <LabList />
          {part(null)}
        </>
      )}
    </main>
  );
}
