/** The labs on the contents page. */
import labs from "virtual:labs";
import { solvedIn } from "../progress";
import { type LabEntry, labKey } from "./labs";

function progressOf({ slug, functions }: LabEntry): string {
  const solved = solvedIn(labKey(slug));
  return solved >= functions.length ? "✓ Done" : solved > 0 ? `${solved} of ${functions.length} pass` : "";
}

export function LabList() {
  return (
    <section data-labs>
      <h2>Labs: write the algorithms yourself</h2>
      <ul class="lessons">
        {labs.map((lab, index) => (
          <li key={lab.slug}>
            <a href={`#/lab/${lab.slug}`}>
              <span class="lesson-number">{index + 1}</span>
              <strong>{lab.title}</strong>
              <span class="count" data-progress>
                {progressOf(lab)}
              </span>
              <span class="about">{lab.summary}</span>
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
