import { computed } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { activateUpdate, updateReady } from "../engine/offline";
import { ProjectsButton } from "../projects/ProjectsButton";
import { linkStore, linkTo, path } from "../state/link";
import { saveAndReload } from "../state/reloading";
import { Icon } from "../ui/Icon";
import { toggleTheme } from "./theme";
import { Welcome } from "./Welcome";

/** The address is that of a page of the course. */
export const isLearning = computed(() => /^\/(learn|lab)(\/|$)/.test(path.value));

/** `children` are the actions of the page below. */
export function Header({ children }: { children?: ComponentChildren }) {
  const isPlaying = path.value === "/play";
  // Coming back from the course returns to the work that was left.
  const workspace = useRef("#/play");
  if (isPlaying) workspace.current = linkTo("/play", linkStore.settings.value);
  return (
    <header class="top">
      <a class="brand" href="#/play">
        pyml
      </a>
      <nav aria-label="Site">
        <a href={workspace.current} aria-current={isPlaying ? "page" : undefined}>
          Workspace
        </a>
        <a href="#/learn" aria-current={isLearning.value ? "page" : undefined}>
          Course
        </a>
      </nav>
      <Welcome />
      <p class="privacy">
        <Icon name="lock" /> Your data stays on this device.
      </p>
      <div class="actions">
        {updateReady.value && (
          <button
            type="button"
            title="A new release is ready. This saves your work and reloads the page."
            onClick={() => activateUpdate().then(saveAndReload)}
          >
            Update
          </button>
        )}
        {isPlaying && <ProjectsButton />}
        {children}
        <button type="button" class="quiet" aria-label="Theme" title="Light or dark" onClick={toggleTheme}>
          <Icon name="theme" />
        </button>
      </div>
    </header>
  );
}
