import { download } from "./download";
import { asEngineError, beginTask, type Job } from "./query";

/** Makes a file under the progress bar and downloads it. Returns why it could not, or "" if it did or was stopped. */
export async function saving(
  name: string,
  type: string,
  make: (job: Job) => Promise<BlobPart>,
): Promise<string> {
  const controller = new AbortController();
  const task = beginTask(() => controller.abort());
  try {
    const content = await make({ signal: controller.signal, onProgress: task.progress });
    if (!controller.signal.aborted) download(name, new Blob([content], { type }));
    return "";
  } catch (cause) {
    return controller.signal.aborted ? "" : asEngineError(cause).message;
  } finally {
    task.finish();
  }
}

/** A file's or a project's name without its ending, in signs that are safe in a command. */
export const stemOf = (name: string) =>
  name
    .replace(/\.[a-z]{2,7}( \(\d+\))?$/i, "")
    .replace(/[^\p{L}\p{N}_]+/gu, "-")
    .replace(/^-|-$/g, "")
    .slice(0, 60) || "data";
