/** A lesson's figure. It has its full size at once, and computes when it comes into view. */
import { signal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { linkTo } from "../state/link";
import { type Settings, type Store, unsetting, useStore } from "../state/store";
import { Icon } from "../ui/Icon";
import { FitProvider } from "../workspace/shared/fit";
import type { UserCode } from "../workspace/shared/userCode";
import type { Dock } from "./dock";
import type { FigureBlock } from "./lessons";
import { OwnPanels } from "./OwnPanels";
import { WorkspacePanels } from "./WorkspacePanels";

/** Printing needs every figure, seen or not. */
export const wakeAll = signal(false);

/** Returns a figure to its starting settings, and then applies `changes`. */
export function restart(store: Store, figure: FigureBlock, changes: Settings = {}): void {
  store.change({ ...unsetting(store.settings.peek(), () => true), ...figure.settings, ...changes });
}

interface Props {
  figure: FigureBlock;
  /** A figure of the workspace's pieces draws this in place of the library's model. */
  code?: UserCode;
  dock?: Dock;
}

export function LiveFigure({ figure, code, dock }: Props) {
  const store = useStore();
  const root = useRef<HTMLDivElement>(null);
  const [wasSeen, setSeen] = useState(false);
  useLayoutEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && setSeen(true),
      {
        rootMargin: "200px",
      },
    );
    if (root.current) observer.observe(root.current);
    return () => observer.disconnect();
  }, []);
  const isAwake = wasSeen || wakeAll.value || !!dock;
  const settings = store.settings.value;
  const isUntouched = JSON.stringify(settings) === JSON.stringify(figure.settings);
  return (
    <div
      ref={root}
      class="live"
      data-figure={"name" in figure ? figure.name : "workspace"}
      data-awake={isAwake}
      data-dock={dock?.edge}
      style={dock && { "--room": `${dock.room}px` }}
    >
      {dock && (
        <button type="button" class="quiet undock" aria-label="Close the figure" onClick={dock.close}>
          <Icon name="remove" />
        </button>
      )}
      {"name" in figure ? (
        <OwnPanels figure={figure} isAwake={isAwake} />
      ) : (
        <FitProvider isPaused={!isAwake} code={code}>
          <WorkspacePanels figure={figure} />
        </FitProvider>
      )}
      <div class="live-actions">
        <button
          type="button"
          class="quiet"
          aria-disabled={isUntouched}
          onClick={() => restart(store, figure)}
        >
          Reset
        </button>
        {!("name" in figure) && (
          <a class="button quiet" href={linkTo("/play", settings)}>
            Open in the workspace
          </a>
        )}
      </div>
    </div>
  );
}
