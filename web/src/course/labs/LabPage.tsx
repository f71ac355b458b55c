/** A lab as a part of the course: it records progress, and leads to its lessons, its solution and the next lab. */
import pages from "virtual:course";
import labs from "virtual:labs";
import { linkTo } from "../../state/link";
import { useKeptPlace } from "../../state/returning";
import { noteSolved, wasSolved } from "../progress";
import type { LabResult } from "./checkLab";
import { LabView } from "./LabView";
import { type Lab, labKey } from "./labs";

export function LabPage({ lab }: { lab: Lab }) {
  const key = labKey(lab.slug);
  const position = labs.findIndex(({ slug }) => slug === lab.slug);
  const next = labs[position + 1];
  const lesson = pages.find(({ slug }) => slug === lab.lessons[0]);
  useKeptPlace();
  const record = ({ functions }: LabResult) => {
    for (const [index, { state }] of functions.entries()) if (state === "passed") noteSolved(key, index + 1);
  };
  const header = (
    <header>
      <p class="crumbs">
        <a href="#/learn">Course</a>
        {` · Lab ${position + 1} of ${labs.length} · `}
        <a href={`#/learn/${lesson?.slug}`} title={lesson?.title}>
          Read the lesson
        </a>
      </p>
      <h1>{lab.title}</h1>
    </header>
  );
  const footer = (
    <footer>
      <p class="prose">
        To compare your code with ours,{" "}
        <a href={linkTo("/play", { ...lab.figure.settings, "view.tab": "code" })} data-solution>
          open the textbook version
        </a>
        .
      </p>
      {next && (
        <nav class="neighbours" aria-label="Labs">
          <a href={`#/lab/${next.slug}`} rel="next">
            <small>Next lab</small>
            {next.title}
          </a>
        </nav>
      )}
    </footer>
  );
  return (
    <main class="lab-page">
      <LabView
        lab={lab}
        draftKey={key}
        passedBefore={lab.functions.filter((_, index) => wasSolved(key, index + 1))}
        onChecked={record}
        header={header}
        footer={footer}
      />
    </main>
  );
}
