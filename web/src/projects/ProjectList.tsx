/** The projects on this device. */
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { holdUntil } from "../state/activity";
import { linkStore } from "../state/link";
import { openFiles } from "../state/openAttempt";
import { FileButton } from "../ui/FileButton";
import { Icon } from "../ui/Icon";
import { listProjects, type Project, type Unreadable } from "./database";
import { Persistence } from "./Persistence";
import { ProjectRow } from "./ProjectRow";
import { beginProject } from "./projects";
import { explained } from "./saving";
import { isListOpen } from "./status";
import { storedProject } from "./storedProject";
import "./projects.css";

export default function ProjectList() {
  const dialog = useRef<HTMLDialogElement>(null);
  const [projects, setProjects] = useState<(Project | Unreadable)[]>();
  const [fault, setFault] = useState("");
  const settings = linkStore.settings.value;
  const close = () => dialog.current?.close();
  /** An action may give a reason why it failed. Afterwards the list is read again: another tab may have changed it. */
  const act = (action: () => Promise<unknown>) => {
    const acting = async () => {
      const outcome = await action();
      setFault(typeof outcome === "string" ? outcome : "");
      setProjects(await listProjects());
    };
    holdUntil(acting().catch((cause) => setFault(explained(cause))));
  };
  useLayoutEffect(() => {
    const refresh = () => act(async () => {});
    dialog.current?.showModal();
    refresh();
    addEventListener("focus", refresh);
    return () => removeEventListener("focus", refresh);
  }, []);
  const keep = () => {
    beginProject(settings, storedProject.peek()?.name);
    close();
  };
  const take = (files: File[]) => {
    openFiles(files);
    close();
  };
  const onClose = () => {
    isListOpen.value = false;
  };
  return (
    <dialog ref={dialog} class="projects" aria-labelledby="projects-title" onClose={onClose}>
      <div class="card-top">
        <h2 id="projects-title">Projects</h2>
        <button type="button" class="quiet" aria-label="Close" onClick={close}>
          <Icon name="remove" />
        </button>
      </div>
      <p class="about">
        Work on a file or a drawing saves itself in this browser, with its settings and compared runs.
        Clearing the site's data deletes it, so export what you must keep.
      </p>
      {fault && (
        <p class="message fault" role="alert">
          {fault}
        </p>
      )}
      {projects?.length === 0 && (
        <p class="message">
          There are none yet. Open a file, drop one on the page, paste cells, or draw points.
        </p>
      )}
      <ul>
        {projects?.map((project) => (
          <ProjectRow key={project.id} project={project} act={act} onOpen={close} />
        ))}
      </ul>
      {!!projects?.length && <Persistence />}
      <div class="cures">
        <FileButton handle="data-import" onFiles={take}>
          Import a project
        </FileButton>
        <button type="button" onClick={keep}>
          {projects?.some(({ id }) => id === settings.project)
            ? "Continue in a copy"
            : "Save this screen as a project"}
        </button>
      </div>
    </dialog>
  );
}
