/** The teacher's page for the files of a class: a table of marks, and its CSV. */
import { useLayoutEffect, useState } from "preact/hooks";
import type { Homework } from "../../engine/messages";
import { download } from "../../state/download";
import { stemOf } from "../../state/downloadResult";
import { linkStore, linkTo } from "../../state/link";
import { useQuery } from "../../state/query";
import { useKeptPlace } from "../../state/returning";
import type { Settings } from "../../state/store";
import { FileButton } from "../../ui/FileButton";
import { Trouble } from "../../workspace/shared/Trouble";
import { counted, course, MARK_PATH, SET_PATH } from "./assignment";
import { ClassFiles, hasUncheckedCode } from "./classFiles";
import { MarksTable } from "./MarksTable";
import { Notices, Opened } from "./Opened";

const TIME_LIMITS = [2, 10, 60];

/** By link, so that the marks are still there after a look at a lesson. */
const classes = new Map<string, ClassFiles>();

function classOf(link: Settings, homework: Homework): ClassFiles {
  const key = JSON.stringify(link);
  const own = classes.get(key) ?? new ClassFiles(link, homework.max_file_bytes);
  classes.set(key, own);
  return own;
}

function Crumbs() {
  return (
    <p class="crumbs">
      <a href="#/learn">Course</a> · <a href={linkTo(SET_PATH)}>Homework</a> · Marking
    </p>
  );
}

/** Takes files that are dropped anywhere on the page, and tells whether some are being dragged over it. */
function useDrop(onFiles: (files: File[]) => void): boolean {
  const [isOver, setOver] = useState(false);
  useLayoutEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const receive = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(event.type === "dragover");
      if (event.type === "drop") onFiles([...event.dataTransfer.files]);
    };
    addEventListener("dragover", receive, { signal });
    addEventListener("drop", receive, { signal });
    addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || setOver(false), { signal });
    return () => listening.abort();
  }, []);
  return isOver;
}

function Marking({ link, homework }: { link: Settings; homework: Homework }) {
  const marking = classOf(link, homework);
  const files = marking.files.value;
  const [seconds, setSeconds] = useState(10);
  const isOver = useDrop((dropped) => marking.add(dropped));
  const summaries = files.map(({ name, hash, summary }) => ({ name, hash, summary }));
  const marks = useQuery("class_marks", { link, course, files: summaries });
  const unchecked = files.filter(hasUncheckedCode);
  useKeptPlace();
  const save = () =>
    marks.value &&
    download(
      `${stemOf(`${homework.title}.csv`)}-marks.csv`,
      new Blob([marks.value.csv], { type: "text/csv" }),
    );
  return (
    <main class="course homework homework-marking">
      <Crumbs />
      <h1>{homework.title}</h1>
      <Notices texts={homework.notices} />
      <div class="homework-drop" data-over={isOver}>
        <p>Drop the students’ files on this page. They stay on this device.</p>
        <FileButton handle="data-submissions" multiple onFiles={(chosen) => marking.add(chosen)}>
          Choose files
        </FileButton>
      </div>
      {files.length > 0 && (
        <div class="homework-tools">
          {unchecked.length > 0 && (
            <button
              type="button"
              class="primary"
              disabled={marking.isChecking.value}
              title="Runs each student’s code in a sandbox of its own, with no network and no storage."
              onClick={() => marking.runChecks(unchecked, seconds)}
            >
              Run the code of {counted(unchecked.length, "file")}
            </button>
          )}
          {homework.labs.length > 0 && (
            <label>
              Time limit for a function{" "}
              <select value={seconds} onChange={(event) => setSeconds(Number(event.currentTarget.value))}>
                {TIME_LIMITS.map((limit) => (
                  <option key={limit} value={limit}>
                    {limit} s
                  </option>
                ))}
              </select>
            </label>
          )}
          <button
            type="button"
            class={unchecked.length > 0 ? undefined : "primary"}
            disabled={marks.isStale || !marks.value}
            onClick={save}
          >
            Download CSV
          </button>
        </div>
      )}
      <p class="homework-status" role="status">
        {marking.status.value}
      </p>
      <Trouble query={marks} />
      {marks.value && files.length > 0 && (
        <MarksTable homework={homework} rows={marks.value.rows} marking={marking} seconds={seconds} />
      )}
      <p class="hint">
        A static site cannot prevent cheating: a student can find every answer in it. The marks are not
        stored, so download the CSV before you close the page.
      </p>
    </main>
  );
}

function AskForLink() {
  const open = (event: SubmitEvent & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    const pasted = String(new FormData(event.currentTarget).get("link")).trim();
    location.hash = `${MARK_PATH}?${pasted.slice(pasted.lastIndexOf("?") + 1)}`;
  };
  return (
    <main class="course homework">
      <Crumbs />
      <h1>Mark homework</h1>
      <p class="lead">
        Paste the link that you sent to the students. It says which questions and labs to mark.
      </p>
      <form class="answer" onSubmit={open}>
        <input name="link" aria-label="Link of the homework" placeholder="Link of the homework" required />
        <button type="submit" class="primary">
          Open
        </button>
      </form>
    </main>
  );
}

export default function MarkingPage() {
  const link = linkStore.settings.value;
  if (Object.keys(link).length === 0) return <AskForLink />;
  return <Opened link={link}>{(homework) => <Marking link={link} homework={homework} />}</Opened>;
}
