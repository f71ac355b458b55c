import { saveFault, writesInProgress } from "../../projects/status";
import { storedProject } from "../../projects/storedProject";
import { useStore } from "../../state/store";

/** The name of the project or else of the file, and whether the browser holds the work. */
export function ProjectName() {
  const { project, "data.name": file } = useStore().settings.value;
  const stored = project ? storedProject.value : undefined;
  const name = stored?.name ?? file;
  if (!name) return null;
  const isSaved = stored?.name !== undefined && saveFault.value?.id !== project;
  const isKnown = stored && (isSaved || writesInProgress.value === 0);
  return (
    <p class="file-name" data-project-name>
      <strong title={file}>{name}</strong>
      {isKnown && <span class="hint">{isSaved ? "Saved in Projects" : "Not saved"}</span>}
    </p>
  );
}
