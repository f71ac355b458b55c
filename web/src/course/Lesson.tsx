import pages from "virtual:course";
import labs from "virtual:labs";
import { useLayoutEffect } from "preact/hooks";
import { linkStore, linkTo } from "../state/link";
import { useKeptPlace } from "../state/returning";
import { Definitions } from "./Definitions";
import type { Entry, LessonText } from "./lessons";
import { Print } from "./Print";
import { note } from "./progress";
import { Step } from "./Step";

const lessons = pages.filter((page) => page.part);
const ABOVE_HEADING_PX = 16;

/** Where the section that a link names begins. Links of the first release give its number. */
function topOf(section: string | undefined): number {
  const steps = [...document.querySelectorAll<HTMLElement>(".step")];
  const step =
    section && (steps.find(({ dataset }) => dataset.section === section) ?? steps[Number(section)]);
  return step ? step.offsetTop - ABOVE_HEADING_PX : 0;
}

function Prerequisites({ entry, hasOptional }: { entry: Entry; hasOptional: boolean }) {
  const needed = lessons.filter(({ slug }) => entry.needs.includes(slug));
  return (
    <dl class="prerequisites">
      <dt>Time</dt>
      <dd>
        About {entry.minutes} minutes{hasOptional && ", without the optional sections"}
      </dd>
      {needed.length > 0 && <dt>Read first</dt>}
      {needed.length > 0 && (
        <dd>
          {needed.map(({ slug, title }, index) => [
            index > 0 && " · ",
            <a key={slug} href={`#/learn/${slug}`}>
              {title}
            </a>,
          ])}
        </dd>
      )}
      {entry.maths && <dt>Maths</dt>}
      {entry.maths && <dd>{entry.maths}</dd>}
    </dl>
  );
}

function Ending({ entry }: { entry: Entry }) {
  const position = lessons.indexOf(entry);
  const workspace = entry.workspace ?? {};
  const lab = labs.find(({ slug }) => slug === entry.lab);
  const neighbour = (page: Entry | undefined, rel: string, label: string) =>
    page && (
      <a href={`#/learn/${page.slug}`} rel={rel}>
        <small>{label}</small>
        {page.title}
      </a>
    );
  return (
    <footer class="passage">
      <h2>Practise</h2>
      <div class="prose">
        {lab ? (
          <p>
            <strong>Lab:</strong> <a href={`#/lab/${lab.slug}`}>{lab.title}</a>. {lab.summary}
          </p>
        ) : (
          <p>
            <a href={linkTo("/play", { ...workspace, "view.tab": "code" })} data-textbook>
              Read the code of this lesson’s model
            </a>
            .{entry.has_textbook && " It is a short textbook version, which you can change and run."}
          </p>
        )}
        <p>
          <a href={linkTo("/play", workspace)} data-workspace>
            Open this lesson’s model in the workspace
          </a>
          , where you can change every setting and use your own data.
        </p>
      </div>
      <nav class="neighbours" aria-label="Lessons">
        {neighbour(lessons[position - 1], "prev", "Previous")}
        {neighbour(lessons[position + 1] ?? pages.find((page) => !page.part), "next", "Next")}
      </nav>
    </footer>
  );
}

export function Lesson({ entry, sections, terms }: { entry: Entry } & LessonText) {
  const address = linkStore.settings.value;
  useLayoutEffect(() => {
    if (entry.part) note(entry.slug);
  }, []);
  useKeptPlace(() => topOf(address.section), address);
  return (
    <main class={entry.part ? "course lesson" : "course lesson reference"}>
      <header class="passage">
        <div class="crumbs">
          <p>
            <a href="#/learn">Course</a>
            {entry.part && ` · ${entry.part} · Lesson ${lessons.indexOf(entry) + 1} of ${lessons.length}`}
          </p>
          <a class="button quiet" href="#/learn/glossary">
            Glossary
          </a>
          <Print />
        </div>
        <h1>{entry.title}</h1>
        <p class="lead">{entry.summary}</p>
        {entry.minutes && (
          <Prerequisites entry={entry} hasOptional={sections.some(({ optional }) => optional)} />
        )}
      </header>
      {sections.map(({ anchor }, index) => (
        <Step key={anchor} slug={entry.slug} sections={sections} index={index} />
      ))}
      {entry.part && <Ending entry={entry} />}
      <Definitions terms={terms} />
    </main>
  );
}
