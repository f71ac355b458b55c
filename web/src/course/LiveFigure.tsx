/** A lesson's figure. It has its full size at once, and computes when it comes into view. */
import { signal } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { linkTo } from "../state/link";
import { unsetting, useStore } from "../state/store";
import { FitProvider } from "../workspace/shared/fit";
import type { UserCode } from "../workspace/shared/userCode";
import type { FigureBlock } from "./lessons";
import { OwnPanels } from "./OwnPanels";
import { WorkspacePanels } from "./WorkspacePanels";

/** Printing needs every figure, seen or not. */
export const wakeAll = signal(false);

/** With `code`, a figure of the workspace's pieces draws that in place of the library's model. */
export function LiveFigure({ figure, code }: { figure: FigureBlock; code?: UserCode }) {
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
  const isAwake = wasSeen || wakeAll.value;
  const settings = store.settings.value;
  const isUntouched = JSON.stringify(settings) === JSON.stringify(figure.settings);
  const reset = () => store.change({ ...unsetting(settings, () => true), ...figure.settings });
  return (
    <div
      ref={root}
      class="live"
      data-figure={"name" in figure ? figure.name : "workspace"}
      data-awake={isAwake}
    >
      {"name" in figure ? (
        <OwnPanels figure={figure} isAwake={isAwake} />
      ) : (
        <FitProvider isPaused={!isAwake} code={code}>
          <WorkspacePanels figure={figure} />
        </FitProvider>
      )}
      <div class="live-actions">
        <button type="button" class="quiet" aria-disabled={isUntouched} onClick={reset}>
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
