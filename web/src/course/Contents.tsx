import pages from "virtual:course";
import { useState } from "preact/hooks";
import { useKeptPlace } from "../state/returning";
import { LabList } from "./labs/LabList";
import type { Entry } from "./lessons";
import { hasProgress, resetProgress, solvedIn, wasOpened } from "./progress";
import { Results } from "./Search";

const PARTS = [...new Set(pages.map((page) => page.part))].filter(Boolean);

function progressOf({ slug, questions }: Entry): string {
  const solved = Math.min(solvedIn(slug), questions);
  if (solved > 0) return solved === questions ? "✓ Done" : `${solved} of ${questions} right`;
  return wasOpened(slug) ? "Opened" : "";
}

export default function Contents() {
  const [query, setQuery] = useState("");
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
                </a>
              </li>
            ),
        )}
      </ul>
    </section>
  );
  return (
    <main class="course contents">
      <h1>Machine learning, one idea at a time</h1>
      <p class="lead">
        Each lesson takes about ten minutes, and needs school algebra and a little Python. Every figure is
        computed as you watch, by the same code that you can read and run.
      </p>
      <div class="answer">
        <input
          type="search"
          aria-label="Search the course"
          placeholder="Search the course"
          value={query}
          onInput={(event) => setQuery(event.currentTarget.value)}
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
        <Results query={query} />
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
