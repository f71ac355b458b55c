import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { modelNamed } from "../state/catalog";
import { linkStore } from "../state/link";
import {
  deleteProject,
  MOST_LETTERS_IN_A_NAME,
  type Project,
  renameProject,
  type Unreadable,
} from "./database";
import { exportProject } from "./exporting";
import { saveAgain, show } from "./projects";
import { drawingLeft, known, saveFault } from "./status";

interface Props {
  project: Project | Unreadable;
  act(action: () => Promise<unknown>): void;
  onOpen(): void;
}

function summaryOf({ settings, saved }: Project): string {
  const target = settings["data.target"] && `predicts ${settings["data.target"]}`;
  const time = new Date(saved).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return [modelNamed(settings.model)?.name, target, time].filter(Boolean).join(" · ");
}

export function ProjectRow({ project, act, onOpen }: Props) {
  const [mode, setMode] = useState<"listed" | "renaming" | "deleting">();
  const row = useRef<HTMLLIElement>(null);
  const { id, name } = project;
  const isCurrent = id === linkStore.settings.value.project;
  // The button that was pressed is gone, and the focus with it.
  useLayoutEffect(() => {
    const next = mode === "deleting" ? "button:last-child" : "input, button";
    if (mode) row.current?.querySelector<HTMLElement>(next)?.focus();
  }, [mode]);
  const button = (label: string, onClick: () => void, look = "quiet") => (
    <button key={label} type="button" class={look} aria-label={`${label}: ${name}`} onClick={onClick}>
      {label}
    </button>
  );
  const cancel = button("Cancel", () => setMode("listed"), "");

  const open = ({ settings }: Project) => {
    known.set(id, { base: settings });
    show({ ...settings, project: id });
    onOpen();
  };
  const rename = (event: SubmitEvent) => {
    event.preventDefault();
    const typed = row.current?.querySelector("input")?.value.trim();
    if (typed) act(() => renameProject(id, typed));
    setMode("listed");
  };
  const remove = async () => {
    row.current?.closest("dialog")?.querySelector("button")?.focus();
    await deleteProject(id);
    known.delete(id);
    if (drawingLeft.peek()?.project === id) drawingLeft.value = undefined;
    if (isCurrent) show({});
    else if (saveFault.peek()) saveAgain();
  };

  return (
    <li ref={row} data-project={id} aria-current={isCurrent || undefined}>
      {mode === "renaming" ? (
        <form onSubmit={rename}>
          <input
            type="text"
            aria-label="Name"
            defaultValue={name}
            maxLength={MOST_LETTERS_IN_A_NAME}
            required
          />
          <button type="submit" class="primary">
            Save
          </button>
          {cancel}
        </form>
      ) : mode === "deleting" ? (
        <>
          <p>
            Delete <strong>{name}</strong> from this browser? This cannot be undone.
          </p>
          <div class="cures">
            {button("Delete for good", () => act(remove), "")}
            {/* It takes the place of Delete, so that a double click deletes nothing. */}
            {cancel}
          </div>
        </>
      ) : (
        <>
          <p>
            <strong>{name}</strong>
            <span class="hint">
              {isCurrent && "On screen · "}
              {"fault" in project ? `Cannot be opened. ${project.fault}` : summaryOf(project)}
            </span>
          </p>
          <div class="cures">
            {"settings" in project && [
              button("Open", () => open(project), ""),
              button("Rename", () => setMode("renaming")),
              button("Export", () => act(() => exportProject(project.settings, name))),
            ]}
            {button("Delete", () => setMode("deleting"))}
          </div>
        </>
      )}
    </li>
  );
}
