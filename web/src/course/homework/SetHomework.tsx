/** The teacher's page: pick questions and labs, and get the link. */
import pages from "virtual:course";
import questions from "virtual:course-questions";
import labs from "virtual:labs";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { linkTo } from "../../state/link";
import { useKeptPlace, useKeptState } from "../../state/returning";
import type { Settings } from "../../state/store";
import { Prose } from "../Prose";
import { addressOf, counted, DO_PATH, MARK_PATH, settingsOf } from "./assignment";

function Links({ link }: { link: Settings }) {
  const address = addressOf(DO_PATH, link);
  const [report, setReport] = useState({ address: "", text: "" });
  const copy = async () => {
    const text = await Promise.resolve()
      .then(() => navigator.clipboard.writeText(address))
      .then(
        () => "Copied. Keep it: you need it to mark the files.",
        () => "The browser refused to copy. Select the link, and copy it yourself.",
      );
    setReport({ address, text });
  };
  return (
    <>
      <input
        readOnly
        aria-label="Link for students"
        value={address}
        onFocus={(event) => event.currentTarget.select()}
      />
      <div class="cures">
        <button type="button" class="primary" onClick={copy}>
          Copy link
        </button>
        <a class="button" href={address}>
          Try it
        </a>
        <a class="button" href={linkTo(MARK_PATH, link)}>
          Mark it
        </a>
      </div>
      <p class="hint" role="status">
        {report.address === address && report.text}
      </p>
    </>
  );
}

function usePicks(key: string, all: string[]) {
  const [kept, setKept] = useKeptState<string[]>(key, []);
  const picked = all.filter((id) => kept.includes(id));
  const toggle = (id: string) =>
    setKept(picked.includes(id) ? picked.filter((other) => other !== id) : [...picked, id]);
  const box = (id: string, children: ComponentChildren) => (
    <label key={id} class="homework-pick">
      <input type="checkbox" data-pick={id} checked={picked.includes(id)} onChange={() => toggle(id)} />
      <div>{children}</div>
    </label>
  );
  return { picked, box };
}

export function SetHomework() {
  const [title, setTitle] = useState<string>(history.state?.title ?? "");
  const [, keepTitle] = useKeptState("title", "");
  const asked = usePicks(
    "questions",
    questions.map(({ id }) => id),
  );
  const built = usePicks(
    "labs",
    labs.map(({ slug }) => slug),
  );
  useKeptPlace();
  const isEmpty = asked.picked.length + built.picked.length === 0;
  const lesson = ({ slug, title }: (typeof pages)[number]) => {
    const own = questions.filter((question) => question.lesson === slug);
    const count = own.filter(({ id }) => asked.picked.includes(id)).length;
    return (
      <details key={slug} data-lesson={slug}>
        <summary>
          {title}
          <span class="count">{count > 0 && `${count} picked`}</span>
        </summary>
        {own.map(({ id, ask, exercise }) =>
          asked.box(
            id,
            <>
              <Prose html={ask} />
              <p class="hint">{exercise ? "Each student gets their own numbers" : "Multiple choice"}</p>
            </>,
          ),
        )}
      </details>
    );
  };
  return (
    <main class="course homework homework-set">
      <header>
        <p class="crumbs">
          <a href="#/learn">Course</a> · For teachers
        </p>
        <h1>Set homework</h1>
        <p class="lead">
          Pick questions and labs, and send the link. Each student hands in one file, and you{" "}
          <a href={linkTo(MARK_PATH)}>mark the files here</a>.
        </p>
      </header>
      <div>
        <h2>Questions</h2>
        {pages.filter((page) => page.questions.length > 0).map(lesson)}
        <h2>Labs</h2>
        {labs.map(({ slug, title, functions }) =>
          built.box(
            slug,
            <>
              {title}
              <p class="hint">A point for each of {functions.join(", ")}</p>
            </>,
          ),
        )}
      </div>
      <aside aria-label="The homework">
        <label>
          Title
          <input
            value={title}
            maxLength={100}
            placeholder="Week 3: decision trees"
            onInput={(event) => setTitle(event.currentTarget.value)}
            onChange={() => keepTitle(title)}
          />
        </label>
        <p>
          {counted(asked.picked.length, "question")} and {counted(built.picked.length, "lab")}
        </p>
        {isEmpty || !title.trim() ? (
          <p class="hint">The link appears when there is a title, and a question or a lab.</p>
        ) : (
          <Links link={settingsOf(title, asked.picked, built.picked)} />
        )}
        <p class="hint">A static site cannot prevent cheating: a student can find every answer in it.</p>
      </aside>
    </main>
  );
}
