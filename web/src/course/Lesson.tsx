import pages from "virtual:course";
import { useLayoutEffect } from "preact/hooks";
import { holdBriefly, isBusy } from "../state/activity";
import { linkStore, linkTo } from "../state/link";
import { useKeptPlace, useKeptStore } from "../state/returning";
import { StoreContext } from "../state/store";
import { CodeSample } from "./CodeSample";
import { LiveFigure, wakeAll } from "./LiveFigure";
import { LabsOf } from "./labs/LabList";
import type { Block, Entry, Section } from "./lessons";
import { Derivation, Prose } from "./Prose";
import { noteOpened } from "./progress";
import { Question } from "./Question";

const lessons = pages.filter((page) => page.part);

/** One idea: text in the reading column, and its figure beside it. On a phone the figure keeps its place in the text. */
function Step({
  section,
  index,
  slug,
  questions,
  samples,
}: {
  section: Section;
  index: number;
  slug: string;
  questions: Block[];
  samples: Block[];
}) {
  const figure = section.blocks.find((block) => block.type === "figure");
  const store = useKeptStore(`figure.${index}`, figure?.settings ?? {});
  const draw = (block: Block) => {
    const number = questions.indexOf(block) + 1;
    if (block.type === "text") return <Prose html={block.text} />;
    if (block.type === "code")
      return <CodeSample name={`lesson/${slug}/${samples.indexOf(block) + 1}`} source={block.source} />;
    if (block.type === "question") return <Question question={block} slug={slug} number={number} />;
    if (block.type === "figure") return null;
    return <Derivation {...block} />;
  };
  const cut = figure ? section.blocks.indexOf(figure) : section.blocks.length;
  return (
    <StoreContext.Provider value={store}>
      <section class="step" id={`section-${index}`}>
        <div class="passage">
          {section.title && <h2>{section.title}</h2>}
          {section.blocks.slice(0, cut).map(draw)}
        </div>
        {figure && <LiveFigure figure={figure} />}
        <div class="passage">{section.blocks.slice(cut).map(draw)}</div>
      </section>
    </StoreContext.Provider>
  );
}

/** Paper has no scrolling and no clicking, so every figure is drawn and every derivation opened first. */
function printWhenDrawn(): void {
  holdBriefly();
  wakeAll.value = true;
  for (const derivation of document.querySelectorAll<HTMLDetailsElement>(".derivation"))
    derivation.open = true;
  const stopWaiting = isBusy.subscribe((busy) => {
    if (busy) return;
    stopWaiting();
    wakeAll.value = false;
    print();
  });
}

export function Lesson({ entry, sections }: { entry: Entry; sections: Section[] }) {
  const position = lessons.indexOf(entry);
  const questions = sections.flatMap(({ blocks }) => blocks).filter((block) => block.type === "question");
  const samples = sections.flatMap(({ blocks }) => blocks).filter((block) => block.type === "code");
  useLayoutEffect(() => {
    if (entry.part) noteOpened(entry.slug);
  }, []);
  useKeptPlace(() => document.getElementById(`section-${linkStore.settings.peek().section}`)?.offsetTop ?? 0);
  const neighbour = (page: Entry | undefined, rel: string, label: string) =>
    page && (
      <a href={`#/learn/${page.slug}`} rel={rel}>
        <small>{label}</small>
        {page.title}
      </a>
    );
  return (
    <main class={entry.part ? "course lesson" : "course lesson reference"}>
      <header class="passage">
        <p class="crumbs">
          <a href="#/learn">Course</a>
          {entry.part && ` · ${entry.part} · Lesson ${position + 1} of ${lessons.length}`}
          <button type="button" class="quiet" onClick={printWhenDrawn}>
            Print
          </button>
        </p>
        <h1>{entry.title}</h1>
        <p class="lead">{entry.summary}</p>
      </header>
      {sections.map((section, index) => (
        <Step
          key={section.title}
          section={section}
          index={index}
          slug={entry.slug}
          questions={questions}
          samples={samples}
        />
      ))}
      {entry.workspace && (
        <footer class="passage">
          <LabsOf lesson={entry.slug} />
          <p class="prose">
            <a href={linkTo("/play", entry.workspace)} data-workspace>
              Open this lesson’s model in the workspace
            </a>
            , where every control is free and you can give it your own data.
          </p>
          <nav class="neighbours" aria-label="Lessons">
            {neighbour(lessons[position - 1], "prev", "Previous")}
            {neighbour(lessons[position + 1] ?? pages.find((page) => !page.part), "next", "Next")}
          </nav>
        </footer>
      )}
    </main>
  );
}
