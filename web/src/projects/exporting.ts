import { engine } from "../engine/client";
import { saving, stemOf } from "../state/downloadResult";
import type { Job } from "../state/query";
import type { Settings } from "../state/store";
import { usualName } from "./saving";
import { storedProject } from "./storedProject";

/** An export is what is left when the browser refuses its storage, so it must not depend on the stored name. */
const nameOf = (settings: Settings) => storedProject.value?.name ?? usualName(settings);

export const projectFile = (settings: Settings, job: Job, name = nameOf(settings)): Promise<BlobPart> =>
  engine.call("export_project", { settings, name }, job);

/** Returns why it could not, or "". */
export const exportProject = (settings: Settings, name: string) =>
  saving(`${stemOf(name)}-project.json`, "application/json", (job) => projectFile(settings, job, name));
