/** The student's page: a name, then the questions and labs, and the file to hand in. */
import { useLayoutEffect, useState } from "preact/hooks";
import { storedDraft } from "../../editor/drafts";
import { engine } from "../../engine/client";
import type { Homework, HomeworkSheet } from "../../engine/messages";
import { saving, stemOf } from "../../state/downloadResult";
import { linkTo } from "../../state/link";
import { useQuery } from "../../state/query";
import { useKeptPlace, useKeptState } from "../../state/returning";
import type { Settings } from "../../state/store";
import { Lazy } from "../../ui/Lazy";
import { Trouble } from "../../workspace/shared/Trouble";
import { AnswerForm } from "../AnswerForm";
import { counted, course, DO_PATH, LABS } from "./assignment";
import { Notices, Opened } from "./Opened";
import { OwnQuestion } from "./OwnQuestion";

interface Props {
  link: Settings;
  homework: Homework;
  sheet: HomeworkSheet;
}

/** The stored text under each of these keys, where there is one. */
const stored = (keys: [id: string, key: string][]): Record<string, string> =>
  Object.fromEntries(
    keys.map(([id, key]) => [id, storedDraft(key)]).filter(([, text]) => text !== undefined),
  );

function HandIn({ link, homework, sheet }: Props) {
  const [outcome, setOutcome] = useState<{ fault: string; reminders?: string[] }>();
  const name = `${stemOf(`${homework.title}.json`)}-${stemOf(`${sheet.student}.json`)}.json`;
  const handIn = async () => {
    const answers = stored(Object.entries(sheet.questions).map(([id, own]) => [id, own.draft_key]));
    const code = stored(Object.entries(sheet.lab_draft_keys));
    let reminders: string[] | undefined;
    const fault = await saving(name, "application/json", async (job) => {
      const handed = await engine.call(
        "hand_in",
        { link, course, student: sheet.student, answers, code },
        job,
      );
      reminders = handed.reminders;
      return handed.file;
    });
    setOutcome({ fault, reminders });
  };
  return (
    <section class="homework-end">
      <button type="button" class="primary" onClick={handIn}>
        Download my submission
      </button>
      <p class="hint">Send that file to your teacher. If you change anything later, download it again.</p>
      <div role="status">
        {outcome?.reminders && <p class="message">Downloaded {name}.</p>}
        <Notices texts={outcome?.reminders ?? []} />
      </div>
      {outcome?.fault && (
        <p class="message fault" role="alert">
          {outcome.fault}
        </p>
      )}
    </section>
  );
}

function Sheet(props: Props & { onLeave(): void }) {
  const { link, homework, sheet, onLeave } = props;
  // The file is made from the stored work, so the page must show what another tab has stored.
  const [revision, setRevision] = useState(0);
  useLayoutEffect(() => {
    const reread = () => setRevision((count) => count + 1);
    addEventListener("storage", reread);
    return () => removeEventListener("storage", reread);
  }, []);
  useKeptPlace();
  return (
    <main class="course homework">
      <h1>{homework.title}</h1>
      <p class="homework-student">
        <span>
          <strong>{sheet.student}</strong> · {counted(homework.points, "point")} · Your work is saved in this
          browser.
        </span>
        <button type="button" onClick={onLeave}>
          Change name
        </button>
      </p>
      <Notices texts={homework.notices} />
      {homework.questions.map((item) => (
        <OwnQuestion key={`${item.id}/${revision}`} item={item} own={sheet.questions[item.id]} />
      ))}
      {homework.labs.map(({ id, label, points }) => (
        <div key={id} class="question" data-item={id}>
          <h3>
            {label} · {counted(points, "point")}
          </h3>
          <div class="prose">
            <p>
              <strong>{LABS[id].title}.</strong> {LABS[id].summary}
            </p>
          </div>
          <a class="button" href={linkTo(DO_PATH, { ...link, lab: id })}>
            {storedDraft(sheet.lab_draft_keys[id]) === undefined ? "Start the lab" : "Continue the lab"}
          </a>
        </div>
      ))}
      <HandIn {...props} />
    </main>
  );
}

function OwnLab({ link, homework, sheet, slug }: Props & { slug: string }) {
  useKeptPlace();
  const back = linkTo(DO_PATH, link);
  const load = async () => {
    const [{ LabView }, { default: lab }] = await Promise.all([import("../labs/LabView"), LABS[slug].load()]);
    const header = (
      <header>
        <p class="crumbs">
          <a href={back}>{homework.title}</a> · {sheet.student}
        </p>
        <h1>{lab.title}</h1>
      </header>
    );
    const footer = (
      <a class="button" href={back}>
        Back to the homework
      </a>
    );
    const draftKey = sheet.lab_draft_keys[slug];
    return { default: () => <LabView lab={lab} draftKey={draftKey} header={header} footer={footer} /> };
  };
  return (
    <main class="lab-page">
      <Lazy load={load} />
    </main>
  );
}

function Work({ link, homework, openLab }: Omit<Props, "sheet"> & { openLab?: string }) {
  const [student, setStudent] = useKeptState<string | undefined>("student", undefined);
  // A lab is another entry of the history, which needs the name too for a reload.
  useLayoutEffect(() => setStudent(student), [openLab]);
  const query = useQuery("homework_sheet", student === undefined ? undefined : { link, course, student });
  const sheet = query.isStale ? undefined : query.value;
  if (sheet && homework.labs.some(({ id }) => id === openLab))
    return <OwnLab key={openLab} link={link} homework={homework} sheet={sheet} slug={String(openLab)} />;
  if (sheet)
    return <Sheet link={link} homework={homework} sheet={sheet} onLeave={() => setStudent(undefined)} />;
  return (
    <main class="course homework">
      <h1>{homework.title}</h1>
      <p class="lead">
        Type your name or id, as your teacher asked. Your numbers come from it, so type the same each time.
      </p>
      <AnswerForm label="Your name or id" start={student} action="Start" onSubmit={setStudent} />
      <Trouble query={query} />
    </main>
  );
}

export function StudentPage({ link, openLab }: { link: Settings; openLab?: string }) {
  return (
    <Opened link={link}>{(homework) => <Work link={link} homework={homework} openLab={openLab} />}</Opened>
  );
}
