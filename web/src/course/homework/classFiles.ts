/** The files of a class while they are marked. Their code runs only through `runChecks`. */
import { signal } from "@preact/signals";
import { faultOf } from "../../editor/useRun";
import { engine } from "../../engine/client";
import type { LabRun, MarkedFile } from "../../engine/messages";
import { beginTask } from "../../state/query";
import type { Settings } from "../../state/store";
import { checkLab, type LabResult } from "../labs/checkLab";
import { course, LABS } from "./assignment";

export interface HandedFile extends MarkedFile {
  name: string;
  hash: string;
  /** What the checks found, for each lab that has been checked. */
  checked: Record<string, LabResult>;
}

type Named = Pick<HandedFile, "name" | "hash">;

const UNREADABLE = "The browser could not read this. If it is a folder, add the files that are in it.";

export const isSame = (one: Named, other: Named) => one.hash === other.hash && one.name === other.name;

export const hasUncheckedCode = ({ code, checked }: HandedFile) =>
  Object.keys(code).some((slug) => !checked[slug]);

const runOf = ({ functions, fault }: LabResult): LabRun => ({
  passed: functions.filter(({ state }) => state === "passed").map((each) => each.function),
  fault: fault?.message ?? functions.find((each) => each.fault)?.fault,
});

export class ClassFiles {
  readonly files = signal<readonly HandedFile[]>([]);
  /** What is being done, or why it ended early. */
  readonly status = signal("");
  readonly isChecking = signal(false);

  constructor(
    private readonly link: Settings,
    private readonly maxBytes: number,
  ) {}

  add(files: File[]): Promise<void> {
    return this.inTurn(files, "Reading", async (file, signal) => {
      // One byte past the limit is enough for Python to refuse a file of any size.
      const bytes = await file
        .slice(0, this.maxBytes + 1)
        .arrayBuffer()
        .catch(() => undefined);
      const named = { name: file.name, hash: bytes ? await engine.addFile(bytes) : "" };
      const unread = { summary: { student: "", marks: [], problem: UNREADABLE }, answers: {}, code: {} };
      const added = bytes ? await this.marked(named, {}, signal) : { ...named, ...unread, checked: {} };
      if (!this.has(added)) this.files.value = [...this.files.peek(), added];
    });
  }

  remove(file: Named): void {
    this.files.value = this.files.peek().filter((other) => !isSame(other, file));
  }

  /** Each lab of each file gets a Python of its own. `seconds` is the limit for one function. */
  async runChecks(files: readonly HandedFile[], seconds: number): Promise<void> {
    this.isChecking.value = true;
    await this.inTurn(files, "Checking", async (file, signal) => {
      if (!this.has(file)) return;
      const checked: HandedFile["checked"] = {};
      for (const [slug, source] of Object.entries(file.code)) {
        const lab = (await LABS[slug].load()).default;
        checked[slug] = await checkLab(lab, source, { signal, seconds, isolated: true });
      }
      const marked = await this.marked(file, checked, signal);
      this.files.value = this.files.peek().map((other) => (isSame(other, file) ? marked : other));
    });
    this.isChecking.value = false;
  }

  private has(file: Named): boolean {
    return this.files.peek().some((other) => isSame(other, file));
  }

  private async marked({ name, hash }: Named, checked: HandedFile["checked"], signal: AbortSignal) {
    const runs = Object.fromEntries(Object.entries(checked).map(([slug, result]) => [slug, runOf(result)]));
    const marked = await engine.call(
      "mark_submission",
      { link: this.link, course, file: hash, runs },
      { signal },
    );
    return { ...marked, name, hash, checked };
  }

  /** Works through files under the progress bar. What is finished stays, after Stop or a fault of the page's own. */
  private async inTurn<Item extends { name: string }>(
    files: readonly Item[],
    verb: string,
    work: (file: Item, signal: AbortSignal) => Promise<void>,
  ): Promise<void> {
    const controller = new AbortController();
    const task = beginTask(() => controller.abort());
    let done = 0;
    try {
      for (const file of files) {
        controller.signal.throwIfAborted();
        this.status.value = `${verb} file ${done + 1} of ${files.length}: ${file.name}`;
        task.progress(done / files.length);
        await work(file, controller.signal);
        done += 1;
      }
      this.status.value = "";
    } catch (cause) {
      const reason = controller.signal.aborted ? "" : faultOf(cause).message;
      this.status.value = `${verb} stopped after ${done} of ${files.length} files. ${reason}`;
    } finally {
      task.finish();
    }
  }
}
