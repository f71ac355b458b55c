import { engine } from "../engine/client";
import { saving, stemOf } from "../state/downloadResult";
import type { Job } from "../state/query";
import type { Settings } from "../state/store";
import { listProjects } from "./database";
import { usualName } from "./saving";

/** An export is what is left when the browser refuses its storage, so it must not depend on the stored name. */
async function nameOf(settings: Settings): Promise<string> {
  const projects = await listProjects().catch(() => []);
  return projects.find(({ id }) => id === settings.project)?.name ?? usualName(settings);
}

export async function projectFile(settings: Settings, job: Job, name?: string): Promise<BlobPart> {
  return engine.call("export_project", { settings, name: name ?? (await nameOf(settings)) }, job);
}

/** Returns why it could not, or "". */
export const exportProject = (settings: Settings, name: string) =>
  saving(`${stemOf(name)}-project.json`, "application/json", (job) => projectFile(settings, job, name));
