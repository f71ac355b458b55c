/** Reads a table or a project file, and only then puts it in place of the work on screen. */
import { batch } from "@preact/signals";
import { EngineError, engine } from "../../../engine/client";
import { beginProject, projectStore } from "../../../projects/projects";
import { known, remark } from "../../../projects/status";
import { linkStore } from "../../../state/link";
import { type Attempt, endAttempt, lateArrivals, MOST_BYTES } from "../../../state/openAttempt";
import type { Job } from "../../../state/query";
import { groupOf, only, type Settings, unsetting } from "../../../state/store";
import type { Setup } from "../../shared/setup";
import { choosingFile } from "./changes";

/** As pyml/workbench/calls/project_file.py has it. */
const MOST_PROJECT_BYTES = 150_000_000;

const refusal = (message: string) => new EngineError({ kind: "input", message });
const isReading = (key: string) => groupOf(key) === "read";

/** The attempts whose choices have been started off with those of the link, which failed. */
const tried = new WeakSet<Attempt["choices"]>();

function unreadable(): never {
  throw refusal(
    "The browser could not read it. It may be a folder, or have moved or changed. Open it again.",
  );
}

export async function open(attempt: Attempt, setup: () => Setup, job: Job): Promise<void> {
  const [file, ...others] = attempt.files;
  if (others.length > 0)
    throw refusal(`It came as one of ${attempt.files.length} files. Open one at a time.`);
  const head = await file.slice(0, 100).text().catch(unreadable);
  const isProject = /\.json$/i.test(file.name) || /^\s*\{\s*"format":\s*"pyml-/.test(head);
  const limit = isProject ? MOST_PROJECT_BYTES : MOST_BYTES;
  if (file.size > limit) {
    const size = `${Math.ceil(file.size / 1e6).toLocaleString("en")} MB`;
    throw refusal(`It has ${size}, and the limit is ${limit / 1e6} MB. Keep fewer rows or columns.`);
  }
  const wanted = await missingFile();
  const hash = await engine.addFile(await file.arrayBuffer().catch(unreadable));
  const isAnswer = wanted && (attempt.isAskedFor || hash === wanted.hash || file.name === wanted.name);
  const named = { data: "file", "data.file": hash, "data.name": file.name };
  try {
    if (isProject) await openProject(hash, job);
    else if (isAnswer) await carryOn(named, attempt, job);
    else await openTable({ ...named, ...attempt.choices.settings.peek() }, setup, job);
  } catch (cause) {
    // Until it has been read, the link's file counts as missing, so that the next try carries on too.
    if (hash === wanted?.hash) engine.dropFile(hash);
    throw cause;
  } finally {
    if (hash !== linkStore.settings.peek()["data.file"]) engine.dropFile(hash);
  }
}

/** The file that the link names, if this device does not have it. */
async function missingFile(): Promise<{ hash: string; name?: string } | undefined> {
  const { data, "data.file": hash, "data.name": name } = linkStore.settings.peek();
  return data === "file" && hash && !(await engine.findFile(hash)) ? { hash, name } : undefined;
}

async function openTable(named: Settings, setup: () => Setup, job: Job): Promise<void> {
  await engine.call("describe", { settings: named }, job);
  endAttempt();
  projectStore.change(choosingFile(linkStore.settings.peek(), setup(), named));
}

/** Keeps the link's settings. Where its ways of reading do not suit the file, the user can change them. */
async function carryOn(named: Settings, { choices }: Attempt, job: Job): Promise<void> {
  const link = linkStore.settings.peek();
  const isFirstTry = !tried.has(choices);
  const reading = isFirstTry ? only(link, isReading) : choices.settings.peek();
  await engine.call("describe", { settings: { ...named, ...reading } }, job).catch((cause) => {
    if (isFirstTry && !job.signal.aborted) {
      tried.add(choices);
      choices.change(reading);
    }
    throw cause;
  });
  const isSame = named["data.file"] === link["data.file"];
  if (link.project) known.set(link.project, {});
  batch(() => {
    endAttempt();
    const changes = { ...unsetting(link, isReading), ...named, ...reading };
    projectStore.change(isSame ? changes : { ...changes, project: null });
    lateArrivals.value++;
    if (isSame) return;
    remark.value = `This is not the same “${link["data.name"] ?? "file"}” that the link was made with: its content differs. The link's settings are in use, and the results may differ.`;
  });
}

async function openProject(file: string, job: Job): Promise<void> {
  const project = await engine.call("import_project", { file }, job);
  if (project.data) await engine.addFile(project.data);
  job.signal.throwIfAborted();
  batch(() => {
    endAttempt();
    beginProject(project.settings, project.name);
    lateArrivals.value++;
  });
}
